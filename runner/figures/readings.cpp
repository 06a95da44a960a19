#include "figures/readings.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "figures/figure.h"
#include "stats/thresholds.h"

namespace mitibench::figures {
namespace {

/// The logarithms of one trial's cycles for an operation, and of the length of its cycles.
struct Reading {
  double cycles = 0;
  double clock = 0;
};

/// How far the mean time lies above the usual one. A mean is used because stalls may be rare.
stats::Location excess_over(double usual, std::vector<double> logs) {
  for (double& log : logs) log = std::exp(log - usual);
  const stats::Location mean = stats::trimmed_mean(std::move(logs), 0);
  return {std::log(mean.centre), mean.error.scaled(1 / mean.centre)};
}

}  // namespace

double log_time(const model::Case& item, double value) {
  return item.higher_is_better ? -std::log(value) : std::log(value);
}

std::vector<std::size_t> sound_trials(const model::Series& series) {
  const double usual = value_of(series).value_or(0);
  std::vector<std::size_t> all(series.samples.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::size_t> sound = all;
  const std::size_t absurd = std::erase_if(sound, [&](std::size_t i) {
    return series.samples[i].value > usual * kAbsurdFactor ||
           series.samples[i].value < usual / kAbsurdFactor;
  });
  return absurd * 2 < all.size() ? sound : all;
}

std::vector<double> whole_trials(const SeriesRef& seen) {
  std::vector<double> logs;
  for (const std::size_t i : sound_trials(*seen.series))
    logs.push_back(log_time(seen.item(), seen.series->samples[i].value));
  return logs;
}

std::vector<double> ratios_by_round(const SeriesRef& seen, const SeriesRef& other) {
  const std::vector<std::size_t> theirs = sound_trials(*other.series);
  const auto round_of = [&](std::size_t i) { return other.series->samples[i].round; };
  std::vector<double> logs;
  for (const std::size_t i : sound_trials(*seen.series)) {
    const model::Sample& sample = seen.series->samples[i];
    const auto found = std::ranges::lower_bound(theirs, sample.round, {}, round_of);
    if (found == theirs.end() || round_of(*found) != sample.round) continue;
    logs.push_back(log_time(seen.item(), sample.value) -
                   log_time(other.item(), other.series->samples[*found].value));
  }
  return logs;
}

std::vector<double> metric_trials(const SeriesRef& seen, const std::string& metric) {
  std::vector<double> logs;
  const auto column = seen.series->metrics.find(metric);
  if (column == seen.series->metrics.end()) return logs;
  for (const double time : column->second) {
    if (time > 0) logs.push_back(std::log(time));
  }
  return logs;
}

std::optional<Counted> counted_trials(const SeriesRef& seen) {
  std::vector<Reading> readings;
  std::vector<double> with_stalls;
  for (const model::Sample& sample : seen.series->samples) {
    if (!model::is_on_level(sample.level, seen.run->level)) continue;
    const double clock = std::log(double{sample.cycle_ns});
    readings.push_back({std::log(double{sample.undisturbed_ns}) - clock, clock});
    with_stalls.push_back(readings.back().cycles + std::log(double{sample.stall_factor}));
  }
  const std::size_t fewest = stats::kThresholds.fewest_readings;
  if (readings.size() < fewest) return std::nullopt;
  std::ranges::sort(readings, {}, &Reading::cycles);
  // The fastest few may be lucky, so the usual state reaches at least from the third.
  const double slowest =
      readings[std::max(readings.size() / 10, fewest - 1)].cycles + stats::kThresholds.slow_state;
  std::erase_if(readings, [&](const Reading& reading) { return reading.cycles > slowest; });

  const auto mean_of = [&](const auto& part) {
    std::vector<double> logs(readings.size());
    std::ranges::transform(readings, logs.begin(), part);
    return stats::trimmed_mean(std::move(logs), 0);
  };
  Counted counted{.cycles = mean_of(&Reading::cycles),
                  .cycle_ns = mean_of(&Reading::clock),
                  .time = mean_of([](const Reading& one) { return one.cycles + one.clock; }),
                  .trials = readings.size()};
  counted.stalls = excess_over(counted.cycles.centre, std::move(with_stalls));
  return counted;
}

stats::Location stalls_in_whole_trials(const SeriesRef& seen) {
  const std::vector<double> logs = whole_trials(seen);
  return excess_over(stats::median(logs).value_or(0), logs);
}

}  // namespace mitibench::figures
