#include "history/history.h"

#include <algorithm>

#include "figures/validity.h"
#include "history/shifts.h"
#include "history/slides.h"
#include "text/parallel.h"

namespace mitibench::history {
namespace {

/// The chances that a history names a slide, or a shift, that is not there.
constexpr double kSlideAlpha = 0.025;
constexpr double kShiftAlpha = 0.01;

/// By machine and version.
using AllShifts = std::map<std::pair<std::string, std::string>, Shifts>;

AllShifts shifts_in(const std::map<std::string, std::vector<compare::Side>>& machines,
                    const compare::Judging& judging) {
  AllShifts all;
  std::vector<std::pair<const compare::Side*, Shifts*>> searches;
  std::size_t tests = 1;
  for (const auto& [machine, versions] : machines) {
    for (const compare::Side& version : versions) {
      searches.emplace_back(&version, &all[{machine, version.name}]);
      tests += shift_tests(version);
    }
  }
  text::in_parallel(searches.size(), [&](std::size_t i) {
    *searches[i].second =
        find_shifts(*searches[i].first, judging, kShiftAlpha / static_cast<double>(tests));
  });
  return all;
}

/// A step is taken between the runs next to it, so that a shift is not blamed on a version.
void leave_shifts_out(compare::Pairings& pairings, const AllShifts& shifts) {
  for (std::vector<compare::Pairing>& group : pairings.groups) {
    compare::Pairing& step = group.front();
    const auto before = shifts.find({step.machine, step.against});
    const auto after = shifts.find({step.machine, step.side});
    if (before == shifts.end() || after == shifts.end()) continue;
    step.before = before->second.parts.back();
    step.after = after->second.parts.front();
  }
}

/// Adds a machine's periods, as lists in which each follows from the one before it. There are
/// several if the machine took each version through several settings.
void add_periods(const std::string& machine, const std::vector<compare::Side>& versions,
                 const AllShifts& shifts, const std::vector<compare::Section>& steps,
                 std::vector<std::vector<Period>>& all) {
  std::map<std::string, std::size_t> list_ending_in;
  for (const compare::Side& version : versions) {
    const auto found = std::ranges::find_if(steps, [&](const compare::Section& section) {
      return section.machine == machine && section.side == version.name;
    });
    const compare::Section* step = found == steps.end() ? nullptr : &*found;
    const auto earlier = list_ending_in.extract(step == nullptr ? version.name : step->against);
    const std::size_t index = earlier ? earlier.mapped() : all.size();
    if (!earlier) all.emplace_back();
    if (!earlier && step != nullptr) all.back().push_back({step->against, step->before});
    list_ending_in[version.name] = index;
    const Shifts& own = shifts.at({machine, version.name});
    all[index].push_back({version.name, own.parts.front(), step});
    for (std::size_t i = 0; i < own.sections.size(); ++i)
      all[index].push_back({version.name, own.parts[i + 1], &own.sections[i]});
  }
}

}  // namespace

compare::Comparison history_of(std::vector<compare::Side> versions, const compare::Judging& judging,
                               std::vector<model::Warning> warnings) {
  if (!judging.takes_every_step()) {
    compare::Comparison comparison =
        compare::compare_sides(std::move(versions), judging, std::move(warnings));
    comparison.is_history = true;
    return comparison;
  }
  compare::Comparison comparison{.sides = std::move(versions),
                                 .judging = judging,
                                 .warnings = std::move(warnings),
                                 .is_history = true};
  for (compare::Side& side : comparison.sides) compare::drop_copies(side);
  auto machines = compare::sides_by_machine(comparison.sides);
  for (auto& [machine, own] : machines) {
    for (compare::Side& version : own) version.runs = figures::runs_that_count(version.runs);
  }
  AllShifts shifts = shifts_in(machines, judging);
  compare::Pairings pairings = compare::pair_sides(comparison.sides, judging);
  leave_shifts_out(pairings, shifts);
  compare::judge_pairings(std::move(pairings), comparison);

  std::vector<std::vector<Period>> periods;
  for (const auto& [machine, own] : machines)
    add_periods(machine, own, shifts, comparison.sections, periods);
  comparison.trends = find_slides(periods, judging, kSlideAlpha);
  for (const auto& [machine, own] : machines) {
    for (const compare::Side& version : own) {
      for (compare::Section& section : shifts.at({machine, version.name}).sections)
        comparison.trends.push_back({compare::Trend::Kind::shift, std::move(section)});
    }
  }
  return comparison;
}

}  // namespace mitibench::history
