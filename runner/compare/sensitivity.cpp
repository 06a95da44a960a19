#include "compare/sensitivity.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "compare/comparison.h"
#include "figures/validity.h"

namespace mitibench::compare {
namespace {

/// A change is found four times in five if it exceeds the half-width by 0.84 standard errors, and
/// the half-width is about three of them.
constexpr double kPowerFactor = 1.3;
/// The few boots of a baseline may agree by luck, where those after the update will not.
constexpr double kPowerFactorForBoots = 1.6;

std::optional<double> smallest_loss(const Row& row) {
  const double width = row.lead().half_width();
  if (2 * width > std::log(10)) return std::nullopt;
  return std::max(
      -std::expm1(-(row.basis == Basis::boots ? kPowerFactorForBoots : kPowerFactor) * width),
      stats::kDefaultMargin);
}

}  // namespace

std::optional<Sensitivity> sensitivity_of(const Runs& runs) {
  const Runs baseline = figures::runs_that_count(runs);
  const auto belongs = [&](const model::Run* run) {
    return run->complete && !run->imported && run->machine == baseline.front()->machine &&
           run->label == baseline.front()->label;
  };
  // Nobody makes a baseline this large by hand, and it would be slow to compare.
  constexpr std::size_t kMostRuns = 100;
  if (baseline.empty() || baseline.size() > kMostRuns || !std::ranges::all_of(baseline, belongs))
    return std::nullopt;
  std::deque<model::Run> copies;
  std::vector<Side> sides{{"before"}, {"after"}};
  for (Side& side : sides) {
    for (const model::Run* run : baseline) {
      model::Run& copy = copies.emplace_back(*run);
      copy.id += side.name;
      copy.boot += side.name;
      copy.created_us = std::ssize(copies);
      side.runs.push_back(&copy);
    }
  }
  const Comparison comparison = compare_sides(std::move(sides), {});
  Sensitivity result{baseline.size(), Side{"", baseline}.boots()};
  std::set<std::string> seen;
  for (const Row& row : comparison.sections.at(0).rows) {
    if (!row.control && seen.insert(row.item().name).second)
      result.cases.push_back({row.item().name, smallest_loss(row)});
  }
  if (result.cases.empty()) return std::nullopt;
  std::ranges::stable_sort(result.cases, {},
                           [](const SmallestLoss& one) { return one.loss.value_or(1); });
  return result;
}

}  // namespace mitibench::compare
