// What platform.stall saw: the moments in which its CPU was taken away.
#pragma once

#include <optional>

#include "figures/series_ref.h"
#include "model/metric.h"

namespace mitibench::figures {

struct Interruptions {
  double per_s = 0;
  double share = 0;  ///< of the time
  double longest_ns = 0;
};

/// Nothing if the case does not count interruptions.
std::optional<Interruptions> interruptions_in(const model::Metrics& metrics);

/// Whether both sides count interruptions, and one lost clearly more time to them, had a far longer
/// one, or had long ones far more often. `before` and `after` are the sides' metrics.
bool interruptions_differ(const std::vector<SeriesRef>& one, const std::vector<SeriesRef>& other,
                          const model::Metrics& before, const model::Metrics& after);

}  // namespace mitibench::figures
