#include "stats/moderated_t.h"

#include <algorithm>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <cmath>
#include <vector>

namespace mitibench::stats {
namespace {

/// The degrees of freedom, up to `most`, of a variance whose logarithm has the variance `excess`.
double df_for_excess(double excess, double most) {
  double low = 0;
  double high = most;
  for (int step = 0; step < 16; ++step) {
    const double middle = (low + high) / 2;
    (boost::math::trigamma(middle / 2) > excess ? low : high) = middle;
  }
  return low;
}

}  // namespace

Variance variance_between(std::span<const double> before, std::span<const double> after) {
  const auto of_mean = [](std::span<const double> own, std::span<const double> other) {
    const auto count = static_cast<double>(own.size());
    return Variance{variance(own.size() > 1 ? own : other) / count, count - 1};
  };
  const Variance a = of_mean(before, after);
  const Variance b = of_mean(after, before);
  // With equal counts Student's test stands up to unequal variances, and it has more degrees of
  // freedom than Welch's.
  if (a.df == b.df || a.df == 0 || b.df == 0) return {a.value + b.value, a.df + b.df};
  return a + b;
}

Prior prior_of(std::span<const Difference> rows, const Thresholds& thresholds) {
  // A smaller ratio is luck, and its logarithm would swamp the others.
  constexpr double kLeastRatio = 0.05;
  std::vector<double> logs;
  std::vector<double> chance;
  std::vector<double> dfs;
  for (const Difference& row : rows) {
    if (row.between.df == 0 || row.expected.value <= 0) continue;
    // A row that repeats far more closely than its least half-width says nothing of the noisy ones.
    if (10 * std::sqrt(std::max(row.between.value, row.expected.value)) < row.least_half_width)
      continue;
    const double half_df = row.between.df / 2;
    logs.push_back(std::log(std::max(row.between.value / row.expected.value, kLeastRatio)) -
                   boost::math::digamma(half_df) + std::log(half_df));
    chance.push_back(boost::math::trigamma(half_df));
    dfs.push_back(row.between.df);
  }
  if (logs.size() < 2) return {};
  // The prior is itself an estimate, so it counts for at most a quarter of the other rows.
  const double most =
      std::min(thresholds.most_borrowed_df, mean(dfs) * static_cast<double>(logs.size() - 1) / 4);
  return {std::max(std::exp(mean(logs)), 1.0), df_for_excess(variance(logs) - mean(chance), most)};
}

std::optional<double> half_width(const Difference& difference, double alpha, const Prior& prior) {
  Variance total = difference.expected;
  if (const Variance& own = difference.between; own.df > 0) {
    const double moderated =
        (own.df * own.value + prior.df * prior.ratio * total.value) / (own.df + prior.df);
    total = {std::max({moderated, own.value, total.value}), own.df + prior.df};
  }
  if (total.df == 0) return std::nullopt;
  if (difference.allowance.df > 0) total = total + difference.allowance;
  return std::max(t_critical(alpha, total.df) * std::sqrt(total.value),
                  difference.least_half_width);
}

}  // namespace mitibench::stats
