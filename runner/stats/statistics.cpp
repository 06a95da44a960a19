#include "stats/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

namespace mitibench::stats {

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double variance(std::span<const double> values) {
  if (values.size() < 2) return 0;
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return squares / static_cast<double>(values.size() - 1);
}

std::optional<double> median(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

Variance operator+(const Variance& a, const Variance& b) {
  const auto part = [](const Variance& one) {
    return one.df > 0 ? one.value * one.value / one.df : 0;
  };
  const double sum = a.value + b.value;
  const double parts = part(a) + part(b);
  return {sum, parts > 0 ? sum * sum / parts : a.df + b.df};
}

Location trimmed_mean(std::vector<double> values, double trim) {
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  const auto cut = static_cast<std::size_t>(count * trim);
  const std::span kept = std::span(values).subspan(cut, values.size() - 2 * cut);
  for (double& value : values) value = std::clamp(value, kept.front(), kept.back());
  const auto kept_count = static_cast<double>(kept.size());
  const double error =
      kept.size() < 2 ? 0 : variance(values) * (count - 1) / (kept_count * (kept_count - 1));
  return {mean(kept), {error, kept_count - 1}, error * count};
}

Location median_location(std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t count = values.size();
  const double centre = std::midpoint(values[(count - 1) / 2], values[count / 2]);
  if (count >= 5) {
    // The highest tenth is winsorised, to at most two ranges above the others.
    const double highest_kept = values[count - 1 - std::max<std::size_t>(count / 10, 1)];
    const double cap = highest_kept + 2 * (highest_kept - values.front());
    for (double& value : values) value = std::min(value, cap);
  }
  // A median of normal values varies pi / 2 times as much as their mean.
  const double spread = variance(values);
  const auto size = static_cast<double>(count);
  return {centre, {spread / size * std::numbers::pi / 2, size - 1}, spread};
}

double t_critical(double alpha, double degrees_of_freedom) {
  namespace math = boost::math;
  using InDoubles = math::policies::policy<math::policies::promote_double<false>>;
  const math::students_t_distribution<double, InDoubles> distribution(degrees_of_freedom);
  return math::quantile(math::complement(distribution, alpha / 2));
}

}  // namespace mitibench::stats
