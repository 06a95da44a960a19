#include "compare/comparison.h"

#include <algorithm>
#include <functional>
#include <span>

#include "compare/fleet.h"
#include "compare/step.h"
#include "text/parallel.h"

namespace mitibench::compare {
namespace {

/// The rows that a group will have, with those of its summary if it has several machines.
std::size_t count_rows(std::span<const MatchedStep> machines) {
  std::size_t all = 0;
  std::size_t most = 0;
  for (const MatchedStep& machine : machines) {
    all += machine.matches.size();
    most = std::max(most, machine.matches.size());
  }
  return all + (machines.size() > 1 ? most : 0);
}

/// A fault in a run that is not compared is no concern of the candidate's.
void keep_compared_runs(Comparison& comparison) {
  std::set<std::pair<std::string, const model::Run*>> compared;
  for (const Section& section : comparison.sections) {
    for (const model::Run* run : section.before) compared.emplace(section.against, run);
    for (const model::Run* run : section.after) compared.emplace(section.side, run);
  }
  for (Side& side : comparison.sides) {
    std::erase_if(side.runs, [&](const model::Run* run) {
      return !compared.contains({side.name, run});
    });
    side.named = true;
  }
  std::erase_if(comparison.sides, [](const Side& side) { return side.runs.empty(); });
}

}  // namespace

bool Comparison::is_fleet() const {
  const auto is_elsewhere = [&](const auto& item) {
    return !sections.empty() && item.machine != sections.front().machine;
  };
  return std::ranges::any_of(sections, is_elsewhere) ||
         std::ranges::any_of(unmatched, is_elsewhere);
}

void judge_pairings(Pairings pairings, Comparison& comparison) {
  const Judging& judging = comparison.judging;
  for (const Side& side : comparison.sides) {
    for (const model::Run* run : side.runs) comparison.machines.emplace(run->machine, run);
  }
  std::vector<const Pairing*> all;
  for (const std::vector<Pairing>& group : pairings.groups) {
    for (const Pairing& pairing : group) all.push_back(&pairing);
  }
  std::vector<MatchedStep> steps(all.size());
  text::in_parallel(all.size(), [&](std::size_t i) { steps[i] = match_step(*all[i], judging); });
  for (MatchedStep& step : steps)
    std::ranges::move(step.unmatched, std::back_inserter(comparison.unmatched));
  std::ranges::move(pairings.missing, std::back_inserter(comparison.unmatched));

  std::size_t rows = 0;
  std::size_t start = 0;
  for (const std::vector<Pairing>& group : pairings.groups) {
    rows += count_rows(std::span(steps).subspan(start, group.size()));
    start += group.size();
  }
  // Bonferroni's correction gives all the intervals together 95% confidence.
  const double alpha =
      stats::kThresholds.alpha / static_cast<double>(std::max<std::size_t>(rows, 1));
  std::vector<Section> sections(all.size());
  text::in_parallel(all.size(), [&](std::size_t i) {
    sections[i] = judge_step(std::move(steps[i]), judging, alpha);
  });

  start = 0;
  for (const std::vector<Pairing>& group : pairings.groups) {
    const std::span machines = std::span(sections).subspan(start, group.size());
    start += group.size();
    const auto doubted =
        std::stable_partition(machines.begin(), machines.end(), std::not_fn(&Section::is_in_doubt));
    if (const std::span sound(machines.begin(), doubted); sound.size() > 1)
      comparison.sections.push_back(summarise_machines(sound));
    std::ranges::move(machines, std::back_inserter(comparison.sections));
  }
}

Comparison compare_sides(std::vector<Side> sides, const Judging& judging,
                         std::vector<model::Warning> warnings) {
  Comparison comparison{
      .sides = std::move(sides), .judging = judging, .warnings = std::move(warnings)};
  std::set<std::string> names;
  for (Side& side : comparison.sides) {
    drop_copies(side);
    // Sides are told apart by their names.
    while (!names.insert(side.name).second) side.name += '\'';
  }
  judge_pairings(pair_sides(comparison.sides, judging), comparison);
  if (!judging.candidate.empty() && !comparison.sections.empty()) keep_compared_runs(comparison);
  return comparison;
}

}  // namespace mitibench::compare
