// A case's figures in one run.
#pragma once

#include <optional>

#include "figures/series_ref.h"

namespace mitibench::figures {

/// A figure, with its 95% interval and the number of trials that it rests on. The interval covers
/// the noise within this run, and not that between runs or boots.
struct Figure {
  double value = 0;
  double low = 0;
  double high = 0;
  std::size_t trials = 0;
};

/// The median of the good trials.
std::optional<double> value_of(const model::Series& series);

/// The same with its interval, if there are enough trials for one.
std::optional<Figure> median_of(const SeriesRef& seen);

/// The core cycles for one operation while the core was not shared.
std::optional<Figure> cycles_of(const SeriesRef& seen);

/// The same as a time, at the run's own clock. For a result of release 0.2, it is from the floors
/// that were stored.
std::optional<Figure> undisturbed_of(const SeriesRef& seen);

}  // namespace mitibench::figures
