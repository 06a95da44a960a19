#include "model/slices.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "text/strings.h"

namespace mitibench::model {
namespace {

constexpr double kTight = 0.01;
constexpr double kNearLevel = 0.02;
constexpr std::size_t kFewestAlone = 8;
/// Sharing a core makes no work take this many times as long, so such a slice was stalled.
constexpr double kStalled = 3;

/// Five significant digits are enough, and keep a result small.
double rounded(double value) {
  return text::parse_real(fmt::format("{:.5g}", value)).value_or(0);
}

double quantile_of(std::vector<double> values, double fraction) {
  const auto place =
      values.begin() + std::lround(fraction * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

double mean_of_all(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double wide_cycles(const SliceTicks& slice) {
  return slice.wide / slice.narrow;
}

/// Which slices lie between witnesses that are on the level, and that agree on the clock.
std::vector<bool> slices_alone(std::span<const SliceTicks> slices, double level) {
  std::vector<bool> alone(slices.size());
  for (std::size_t i = 0; i + 1 < slices.size(); ++i) {
    alone[i] = is_on_level(wide_cycles(slices[i]), level) &&
               is_on_level(wide_cycles(slices[i + 1]), level) &&
               std::abs(slices[i + 1].narrow / slices[i].narrow - 1) < kTight;
  }
  return alone;
}

}  // namespace

double lowest_level(std::span<const double> sorted, std::size_t count) {
  for (auto first = sorted.begin(); first != sorted.end(); ++first) {
    const auto end = std::upper_bound(first, sorted.end(), *first * (1 + kTight));
    if (end - first >= static_cast<std::ptrdiff_t>(count)) return first[(end - first) / 2];
  }
  return 0;
}

bool is_on_level(double cycles, double level) {
  return std::abs(cycles - level) < kNearLevel * level;
}

std::optional<Cycles> count_cycles(std::span<const SliceTicks> slices, double tick_ns) {
  std::vector<double> ratios;
  std::vector<double> all_ticks;
  for (const SliceTicks& slice : slices) {
    if (!(slice.narrow > 0 && slice.work > 0)) return std::nullopt;
    ratios.push_back(wide_cycles(slice));
    all_ticks.push_back(slice.work);
  }
  std::ranges::sort(ratios);
  double level = lowest_level(ratios, std::max(kFewestAlone, slices.size() / 50));
  std::vector<bool> counts = slices_alone(slices, level);
  if (static_cast<std::size_t>(std::ranges::count(counts, true)) < kFewestAlone) {
    level = 0;
    counts.assign(slices.size(), true);
  }

  std::vector<double> cycles;
  std::vector<double> cycle_ticks;
  for (std::size_t i = 0; i < slices.size(); ++i) {
    if (!counts[i]) continue;
    cycle_ticks.push_back(
        std::midpoint(slices[i].narrow, slices[std::min(i + 1, slices.size() - 1)].narrow));
    cycles.push_back(slices[i].work / cycle_ticks.back());
  }
  const double reading = quantile_of(cycles, 0.25);
  const double cycle = quantile_of(cycle_ticks, 0.5);

  // A stall may disturb the witnesses beside it, so every slice is searched for one.
  const double stalled = kStalled * reading;
  std::erase_if(cycles, [&](double count) { return count > stalled; });
  const double usual = mean_of_all(cycles);
  std::vector<double> with_stalls = all_ticks;
  for (double& ticks : with_stalls) ticks = ticks / cycle > stalled ? ticks / cycle : usual;
  return Cycles{slices.size(), rounded(level), rounded(cycle * tick_ns),
                rounded(reading * cycle / mean_of_all(all_ticks)),
                rounded(mean_of_all(with_stalls) / reading)};
}

}  // namespace mitibench::model
