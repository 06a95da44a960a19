#pragma once

#include <optional>
#include <span>
#include <vector>

namespace mitibench::stats {

/// Of at least one value.
double mean(std::span<const double> values);
/// The sample variance; 0 for fewer than two values.
double variance(std::span<const double> values);
/// Of the values that are not NaN; nothing if there are none.
std::optional<double> median(std::vector<double> values);

struct Interval {
  double low = 0;
  double high = 0;
};

/// The variance of an estimate, with the degrees of freedom that it is known on.
struct Variance {
  double value = 0;
  double df = 0;  ///< 0 if nothing was measured or assumed

  /// The variance of the estimate times `factor`.
  [[nodiscard]] Variance scaled(double factor) const { return {value * factor * factor, df}; }
};

/// The variance of the sum of two independent estimates, on Welch and Satterthwaite's degrees of
/// freedom.
Variance operator+(const Variance& a, const Variance& b);

/// Where some values lie, and how well that is known.
struct Location {
  double centre = 0;
  Variance error;     ///< of the centre
  double spread = 0;  ///< the variance of one value
};

/// The mean of the values, of which there is at least one, without the share `trim` at each end.
/// Its error is Tukey and McLaughlin's, from the winsorised variance.
Location trimmed_mean(std::vector<double> values, double trim);

/// The median of at least one value. A few values far above the rest do not set its error.
Location median_location(std::vector<double> values);

/// The t that Student's distribution exceeds, on either side, with probability `alpha`.
double t_critical(double alpha, double degrees_of_freedom);

}  // namespace mitibench::stats
