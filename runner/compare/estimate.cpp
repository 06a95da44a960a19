#include "compare/estimate.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "text/strings.h"

namespace mitibench::compare {
namespace {

/// The unit that a run belongs to. Runs whose boot is unknown count as one boot.
std::string_view unit_of(const Observation& observation, Basis basis) {
  return basis == Basis::machines ? observation.run->machine : observation.boot;
}

std::set<std::string_view> units_in(const Observations& side, Basis basis) {
  std::set<std::string_view> units;
  for (const Observation& observation : side) units.insert(unit_of(observation, basis));
  return units;
}

Basis most_repeated(const Observations& side) {
  for (const Basis basis : {Basis::machines, Basis::boots}) {
    const std::set<std::string_view> units = units_in(side, basis);
    if (units.size() - units.count("") > 1) return basis;
  }
  if (side.size() > 1) return Basis::runs;
  return side.front().location.error.df > 0 ? Basis::trials : Basis::none;
}

/// The figure of each unit, which is the mean of its runs.
std::vector<double> figures_by_unit(const Observations& side, Basis basis) {
  std::map<std::string_view, std::vector<double>> groups;
  std::vector<double> units;
  for (const Observation& one : side)
    (basis >= Basis::boots ? groups[unit_of(one, basis)] : units).push_back(one.location.centre);
  for (const auto& [unit, centres] : groups) units.push_back(stats::mean(centres));
  return units;
}

/// The variance of a difference between the means of so many units, if each has this noise.
stats::Variance assumed_variance(double noise, std::size_t before, std::size_t after) {
  return {noise * noise * (1 / static_cast<double>(before) + 1 / static_cast<double>(after)),
          stats::kThresholds.assumed_df};
}

/// The variance of the side's mean that its trials imply.
stats::Variance from_trials(const Observations& side) {
  stats::Variance sum;
  for (const Observation& one : side) sum = sum + one.location.error;
  return sum.scaled(1 / static_cast<double>(side.size()));
}

double mean_spread(const Observations& side) {
  double sum = 0;
  for (const Observation& one : side) sum += one.location.spread;
  return sum / static_cast<double>(side.size());
}

/// Runs in one boot share its memory layout, so they say nothing of how boots differ. If the other
/// side has several boots, and they differ by more than is assumed, their spread is used.
stats::Variance boot_allowance(const Observations& before, const Observations& after,
                               double noise) {
  const std::set<std::string_view> unknown{""};
  const auto a = units_in(before, Basis::boots);
  const auto b = units_in(after, Basis::boots);
  if (a == b || a == unknown || b == unknown) return {};
  const stats::Variance seen = stats::variance_between(figures_by_unit(before, Basis::boots),
                                                       figures_by_unit(after, Basis::boots));
  stats::Variance allowance = assumed_variance(noise, a.size(), b.size());
  allowance.value = std::max(allowance.value, seen.value);
  return allowance;
}

/// With all the runs in order of time, how often a run is of another side than the one before.
std::size_t turns_between(const Observations& a, const Observations& b) {
  std::vector<std::pair<std::int64_t, bool>> order;
  for (const auto* side : {&a, &b}) {
    for (const Observation& one : *side) order.emplace_back(one.run->created_us, side == &b);
  }
  std::ranges::sort(order);
  std::size_t turns = 0;
  for (std::size_t i = 1; i < order.size(); ++i)
    turns += order[i].second != order[i - 1].second ? 1 : 0;
  return turns;
}

/// How much of a drift the units leave unsampled. Runs in a row sample none of it. Boots take
/// longer, and if the sides took turns, it fell on both alike.
double share_of_drift(const Observations& before, const Observations& after, Basis basis,
                      std::size_t units_before, std::size_t units_after) {
  if (basis < Basis::boots) return 1;
  if (basis == Basis::machines || turns_between(before, after) + 1 >= units_before + units_after)
    return 0;
  return std::sqrt(2 / static_cast<double>(std::min(units_before, units_after)));
}

}  // namespace

std::string_view to_text(Basis basis) {
  constexpr std::array kBases{"none", "trials", "runs", "boots", "machines"};
  return kBases.at(static_cast<std::size_t>(basis));
}

Estimate estimate(const Observations& before, const Observations& after,
                  const Assumptions& assumed) {
  const Basis basis = std::min(most_repeated(before), most_repeated(after));
  const std::vector<double> a = figures_by_unit(before, basis);
  const std::vector<double> b = figures_by_unit(after, basis);
  Estimate result{{.before = stats::mean(a), .after = stats::mean(b)}, basis};
  if (basis == Basis::none) return result;

  result.between = stats::variance_between(a, b);
  result.expected = from_trials(before) + from_trials(after);
  // Single figures that were rounded can agree exactly, which does not show that they are exact.
  constexpr double kNoSpread = 1e-20;
  const bool shows_run_noise =
      basis >= Basis::runs && (result.expected.df > 0 || result.between.value > kNoSpread);
  result.expected =
      result.expected +
      assumed_variance(shows_run_noise ? stats::kThresholds.least_run_noise : assumed.run_noise,
                       before.size(), after.size());
  if (basis < Basis::boots) result.allowance = boot_allowance(before, after, assumed.boot_noise);
  const double drift = assumed.drift * std::sqrt(mean_spread(before) + mean_spread(after)) *
                       share_of_drift(before, after, basis, a.size(), b.size());
  result.least_half_width = std::max(assumed.least_half_width, drift);
  return result;
}

double boot_noise_of(const model::Case& item, const model::State& machine) {
  const stats::Thresholds& usual = stats::kThresholds;
  // A guest is often given a socket for each CPU, whatever its host has.
  if (!machine.is("platform.guest") &&
      text::parse_integer(machine.text("cpu.sockets").value_or("")).value_or(1) > 1)
    return usual.several_sockets_boot_noise;
  const auto server = item.params.find("server");
  if (server != item.params.end() && !model::to_text(server->second).empty())
    return usual.server_boot_noise;
  const std::string family = item.family();
  if (family == "cpu") return usual.cpu_boot_noise;
  if (family == "memory") return usual.memory_boot_noise;
  return family == "storage" ? usual.drive_boot_noise : usual.other_boot_noise;
}

}  // namespace mitibench::compare
