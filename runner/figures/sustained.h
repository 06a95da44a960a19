// Reads from a sustained case's timeline whether its speed dropped, and when.
#pragma once

#include <optional>
#include <vector>

#include "figures/series_ref.h"

namespace mitibench::figures {

/// The figures are times for one operation.
struct Sustained {
  double duration_ns = 0;
  double burst_ns = 0;    ///< before the drop, or in the first tenth if there was none
  double plateau_ns = 0;  ///< the case's value
  std::optional<double> drop_after_ns;

  /// The change in speed from the burst to the plateau.
  [[nodiscard]] double change() const { return burst_ns / plateau_ns - 1; }
};

/// The step at which the speed dropped: the split of the timeline into two levels that leaves the
/// least squared error, if the second level is clearly lower.
std::optional<std::size_t> step_of_drop(const model::Timeline& timeline);

/// Nothing if the series has no timeline.
std::optional<Sustained> sustained_of(const model::Series& series);

/// A side's runs of a sustained case.
struct SustainedSide {
  std::size_t runs = 0;
  std::size_t drops = 0;  ///< the runs in which the speed dropped
  double change = 0;      ///< the median over those runs, as is the next
  double drop_after_ns = 0;
};

SustainedSide sustained_of(const std::vector<SeriesRef>& side);

}  // namespace mitibench::figures
