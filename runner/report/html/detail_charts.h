// Charts of what lies behind the figures: every trial, and percentiles.
#pragma once

#include "compare/comparison.h"
#include "report/html/svg.h"

namespace mitibench::report {

/// One chart for each case, with a point for each trial.
std::vector<Drawing> trials_charts(const compare::Comparison& comparison);
std::vector<Drawing> trials_charts(const model::Run& run);
/// Charts of the latency of storage cases, and of each of a plugin's own histograms.
std::vector<Drawing> percentile_charts(const compare::Comparison& comparison);
std::vector<Drawing> percentile_charts(const model::Run& run);

}  // namespace mitibench::report
