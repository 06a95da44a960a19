// Pools the metrics of many trials.
#pragma once

#include "figures/figure.h"
#include "figures/series_ref.h"
#include "model/run.h"

namespace mitibench::figures {

/// Each metric of one run's trials, pooled as its row in the metric table says.
model::Metrics metrics_of(const model::Series& series);

/// Each metric over a side's runs, normally as their median. Rates and CPU times follow from
/// `figure`, the side's time for one operation, so that they never disagree with it.
model::Metrics metrics_of(const std::vector<SeriesRef>& side, double figure);

}  // namespace mitibench::figures
