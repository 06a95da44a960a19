// The one test behind every interval: the moderated t of Smyth (2004), which is Student's t with
// each row's variance steadied by those of the other rows. docs/method.md has the formulas.
#pragma once

#include <optional>
#include <span>

#include "stats/statistics.h"
#include "stats/thresholds.h"

namespace mitibench::stats {

/// A difference between two means, with what is known of its variance.
struct Difference {
  double before = 0;
  double after = 0;
  /// The variance as the units that were repeated show it, if any were.
  Variance between;
  /// The variance that the noise within those units implies. It is never taken to be less.
  Variance expected;
  /// An assumed variance for what no unit sampled, which is added.
  Variance allowance;
  double least_half_width = 0;

  [[nodiscard]] double growth() const { return after - before; }
};

/// The variance of the difference between the means of two lists. A list of one value is taken to
/// vary as the other does.
Variance variance_between(std::span<const double> before, std::span<const double> after);

/// What the rows of a table say together of how far `between` exceeds `expected`.
struct Prior {
  double ratio = 1;
  double df = 0;  ///< It is near 0 if the rows disagree.
};

Prior prior_of(std::span<const Difference> rows, const Thresholds& thresholds = kThresholds);

/// The half-width of an interval that misses with probability `alpha`; nothing if no variance is
/// known.
std::optional<double> half_width(const Difference& difference, double alpha,
                                 const Prior& prior = {});

}  // namespace mitibench::stats
