#include "figures/figure.h"

#include <cmath>

#include "figures/readings.h"
#include "stats/moderated_t.h"

namespace mitibench::figures {
namespace {

std::optional<Figure> figure_from(const stats::Location& logs, std::size_t trials) {
  if (trials < stats::kThresholds.fewest_readings) return std::nullopt;
  const double width =
      stats::half_width({.expected = logs.error}, stats::kThresholds.alpha).value();
  return Figure{std::exp(logs.centre), std::exp(logs.centre - width), std::exp(logs.centre + width),
                trials};
}

}  // namespace

std::optional<double> value_of(const model::Series& series) {
  std::vector<double> values;
  values.reserve(series.samples.size());
  for (const model::Sample& sample : series.samples) values.push_back(sample.value);
  return stats::median(std::move(values));
}

std::optional<Figure> median_of(const SeriesRef& seen) {
  const std::vector<double> logs = whole_trials(seen);
  if (logs.empty()) return std::nullopt;
  stats::Location location = stats::median_location(logs);
  if (seen.item().higher_is_better) location.centre = -location.centre;
  return figure_from(location, logs.size());
}

std::optional<Figure> cycles_of(const SeriesRef& seen) {
  const auto counted = counted_trials(seen);
  return counted ? figure_from(counted->cycles, counted->trials) : std::nullopt;
}

std::optional<Figure> undisturbed_of(const SeriesRef& seen) {
  if (const auto counted = counted_trials(seen)) return figure_from(counted->time, counted->trials);
  std::vector<double> floors;
  for (const model::Sample& sample : seen.series->samples) {
    if (sample.cycle_ns == 0 && sample.undisturbed_ns > 0)
      floors.push_back(std::log(double{sample.undisturbed_ns}));
  }
  return floors.empty() ? std::nullopt : figure_from(stats::median_location(floors), floors.size());
}

}  // namespace mitibench::figures
