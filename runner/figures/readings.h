// What one run's trials say of a case. Each function gives one logarithm for each trial that
// counts, or their location, and more is always slower.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "figures/series_ref.h"
#include "stats/statistics.h"

namespace mitibench::figures {

/// A sample is absurd if it is this many times its run's median, or that much smaller, and fewer
/// than half of the run's samples are so. A counter that wrapped round gives such samples.
inline constexpr double kAbsurdFactor = 100;

/// The logarithm of a figure, with its sign set so that more is slower.
double log_time(const model::Case& item, double value);

/// The places of the samples that are not absurd.
std::vector<std::size_t> sound_trials(const model::Series& series);

/// The whole trials, without the absurd ones.
std::vector<double> whole_trials(const SeriesRef& seen);

/// Each whole trial over the one of `other` in the same round.
std::vector<double> ratios_by_round(const SeriesRef& seen, const SeriesRef& other);

/// A metric that is a time, such as a percentile, in the trials that have it.
std::vector<double> metric_trials(const SeriesRef& seen, const std::string& metric);

/// The means of the trials that had their core alone, and were not in a slow state.
struct Counted {
  stats::Location cycles;    ///< for one operation
  stats::Location cycle_ns;  ///< the length of a cycle
  stats::Location time;      ///< the two together
  /// The mean of the cycles with the stalls and the slow trials, over `cycles`.
  stats::Location stalls;
  std::size_t trials = 0;
};

/// Nothing if too few trials reached the run's level.
std::optional<Counted> counted_trials(const SeriesRef& seen);

/// The mean of the whole trials, over their median.
stats::Location stalls_in_whole_trials(const SeriesRef& seen);

}  // namespace mitibench::figures
