#include "figures/sustained.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "figures/figure.h"
#include "stats/statistics.h"

namespace mitibench::figures {
namespace {

/// A drop is at least this share of the speed, and this many standard deviations of a step.
constexpr double kLeastDrop = 0.03;
constexpr double kDropDeviations = 2;

/// The sum of squared distances from the mean.
double squared_error(std::span<const double> level) {
  return stats::variance(level) * (static_cast<double>(level.size()) - 1);
}

}  // namespace

std::optional<std::size_t> step_of_drop(const model::Timeline& timeline) {
  const std::span steps(timeline.ops);
  std::size_t split = 0;
  double least_error = HUGE_VAL;
  // Each level needs two steps, so that one slow step at the end is no drop.
  for (std::size_t at = 2; at + 2 <= steps.size(); ++at) {
    const double error = squared_error(steps.first(at)) + squared_error(steps.subspan(at));
    if (error >= least_error) continue;
    least_error = error;
    split = at;
  }
  if (split == 0) return std::nullopt;
  const double burst = stats::mean(steps.first(split));
  const double fall = burst - stats::mean(steps.subspan(split));
  const double deviation = std::sqrt(least_error / static_cast<double>(steps.size() - 2));
  if (fall <= std::max(kLeastDrop * burst, kDropDeviations * deviation)) return std::nullopt;
  return split;
}

std::optional<Sustained> sustained_of(const model::Series& series) {
  const auto plateau_ns = value_of(series);
  if (!series.timeline || !plateau_ns) return std::nullopt;
  const model::Timeline& timeline = *series.timeline;
  const auto drop = step_of_drop(timeline);
  const std::size_t burst_steps = drop.value_or(std::max<std::size_t>(timeline.ops.size() / 10, 1));
  Sustained found{timeline.duration_ns(),
                  timeline.step_ns / stats::mean(std::span(timeline.ops).first(burst_steps)),
                  *plateau_ns};
  // A drop that came too late to lower the plateau is left to the warning that the run gave.
  if (drop && found.change() < -kLeastDrop)
    found.drop_after_ns = static_cast<double>(*drop) * timeline.step_ns;
  return found;
}

SustainedSide sustained_of(const std::vector<SeriesRef>& side) {
  std::size_t runs = 0;
  std::vector<double> changes;
  std::vector<double> times;
  for (const SeriesRef& seen : side) {
    const auto run = sustained_of(*seen.series);
    runs += run ? 1 : 0;
    if (!run || !run->drop_after_ns) continue;
    changes.push_back(run->change());
    times.push_back(*run->drop_after_ns);
  }
  return {runs, times.size(), stats::median(changes).value_or(0), stats::median(times).value_or(0)};
}

}  // namespace mitibench::figures
