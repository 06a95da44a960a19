#include "compare/step.h"

#include <algorithm>

#include "compare/rows.h"
#include "figures/validity.h"

namespace mitibench::compare {

MatchedStep match_step(Pairing pairing, const Judging& judging) {
  pairing.before = figures::runs_that_count(pairing.before);
  pairing.after = figures::runs_that_count(pairing.after);
  MatchedStep step{{pairing, 1, differences_in(pairing)}};
  step.matches = match_cases(pairing, step.unmatched);
  std::erase_if(step.matches, [&](const Match& match) {
    return !judging.covers(match.before.front().item()) &&
           !judging.covers(match.after.front().item());
  });
  std::erase_if(step.unmatched, [&](const Unmatched& gap) { return !judging.covers(*gap.item); });
  Section& section = step.section;
  for (const Unmatched& gap : step.unmatched)
    ++(gap.in_part ? section.short_rows : section.uncompared);
  section.same_run = have_a_run_in_common(pairing.before, pairing.after);
  section.is_spoiled = std::ranges::any_of(pairing.before, figures::is_spoiled) ||
                       std::ranges::any_of(pairing.after, figures::is_spoiled);
  section.unrecorded = unrecorded_in(pairing);
  const auto boot_before = firmware_boot_ns(pairing.before);
  const auto boot_after = firmware_boot_ns(pairing.after);
  if (boot_before && boot_after) section.firmware_boot_ns = Figures{*boot_before, *boot_after};
  return step;
}

Section judge_step(MatchedStep step, const Judging& judging, double alpha) {
  step.section.rows = judge_rows(step.matches, step.section, judging, alpha);
  for (Row& row : step.section.rows) {
    if (!step.section.is_spoiled && !row.marks.contains(std::string(model::kDisturbed))) continue;
    row.spoil();
    row.tail.reset();
    row.fell_with_control = false;
  }
  return std::move(step.section);
}

}  // namespace mitibench::compare
