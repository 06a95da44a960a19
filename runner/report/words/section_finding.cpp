// The finding of one side against another.
#include "report/words/section_finding.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compare/attribution.h"
#include "compare/gate.h"
#include "report/tables/comparison_tables.h"
#include "report/words/causes.h"
#include "report/words/controls.h"
#include "report/words/fact_titles.h"
#include "report/words/names.h"
#include "report/words/power.h"
#include "report/words/remarks.h"
#include "report/words/subject.h"
#include "report/words/validity.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

/// Stalls have no verdict, since they leave the usual speed as it was, but they cost time.
std::string stalls_sentence(const compare::Section& section) {
  std::vector<std::string> titles;
  for (const compare::Row& row : section.rows) {
    if (row.stalls && row.stalls->are_proved_worse() && !section.cpu_time_differs())
      titles.push_back(quoted_title(row));
  }
  return titles.empty() ? "" : fmt::format("There are more stalls in {}.", text::listed(titles, 3));
}

Sentences moved_sentences(const Subject& subject, const MovementWords& words,
                          const std::string& place) {
  if (!words.moved()) {
    return {fmt::format("No change in speed is proved for {} against {}{}.", subject.name,
                        subject.against, place)};
  }
  if (!words.applications.empty()) {
    return {fmt::format("{} {}{}{}, {}.", subject.cause.empty() ? "In" : "With", subject.name,
                        subject.cause.empty() ? " against " + subject.against : "", place,
                        words.applications),
            worst_cases_sentence(words)};
  }
  if (!subject.cause.empty())
    return {fmt::format("{} made {}{}.", capitalised(subject.cause), words.proved, place)};
  return {fmt::format("{} ran {} than {}{}.", capitalised(subject.name), words.proved,
                      subject.against, place)};
}

/// A mean can hide the one machine that lost.
std::string slower_machines_sentence(const compare::Comparison& comparison,
                                     const compare::Section& mean) {
  std::vector<std::string> names;
  for (const compare::Section& own : comparison.sections) {
    if (own.machines > 1 || own.side != mean.side || own.is_in_doubt() ||
        std::ranges::count(own.rows, stats::Verdict::slower, &compare::Row::verdict) == 0)
      continue;
    names.push_back(machine_title(comparison, own.machine));
  }
  if (names.empty() || names.size() == mean.machines) return "";
  return fmt::format("That is the mean of {} machines. Taken singly, only {} {} a slower test.",
                     mean.machines, text::listed(names, 4), names.size() == 1 ? "has" : "have");
}

std::string unexercised_sentence(const compare::Section& section) {
  const model::BootSwitch* boot_switch = compare::unexercised_switch(section);
  if (boot_switch == nullptr) return "";
  return fmt::format(
      "This stage was not exercised: no compared case runs what it switches off, so these "
      "figures do not show what that costs. It takes a case of {}.",
      text::join(text::words(boot_switch->workloads), " or "));
}

Sentences gaps_in(const compare::Section& section) {
  Sentences sentences;
  if (section.rows.empty()) return {"These sides have no case in common."};
  if (std::ranges::count(section.rows, compare::Basis::none, &compare::Row::basis) ==
      std::ssize(section.rows))
    sentences.emplace_back("There is only one figure a side, which cannot prove a change.");
  if (std::ranges::all_of(section.rows, &compare::Row::control))
    sentences.emplace_back("Only the controls were measured on both sides.");
  if (section.short_rows > 0) {
    sentences.push_back(fmt::format("Some trials or runs of {} are missing.",
                                    text::counted(section.short_rows, "test")));
  }
  return sentences;
}

/// What differs besides the subject and the conditions, which have been told of already.
std::string differences_sentence(const compare::Section& section, const Subject& subject) {
  std::vector<compare::Difference> differences = section.differences;
  std::erase_if(differences, [](const compare::Difference& one) {
    return one.is_condition || !one.before || !one.after;
  });
  if (!subject.is_quoted) {
    if (section.differences.size() > differences.size() && subject.confounders.size() == 1 &&
        section.is_in_doubt())
      return "";
    return subject.confounders.empty()
               ? ""
               : fmt::format("What else differed: {}.", text::listed(subject.confounders, 4));
  }
  std::vector<std::string> causes = causes_of(differences);
  if (causes.empty()) {
    for (const compare::Difference& one : differences) causes.push_back(fact_title(one.key));
  }
  return causes.empty() ? "" : fmt::format("What differed: {}.", text::listed(causes, 4));
}

std::string title_for(const compare::Section& section, const Subject& subject,
                      const MovementWords& words) {
  const std::string name = capitalised(subject.name);
  const std::string place = on_machines(section.after);
  const std::string sides = fmt::format("{} against {}{}", name, subject.against, place);
  if (section.is_spoiled) return sides + ": no verdict, because a side is spoiled";
  if (section.is_in_doubt()) return sides + ": the conditions differ";
  if (words.moved())
    return fmt::format("{}{} is {}{}", name, place, words.in_brief, power_in_brief(section));
  if (!words.unproved.empty()) {
    return fmt::format("{}{} may be {} than {}, but that is not proved", name, place,
                       words.unproved_loss ? "slower" : "faster", subject.against);
  }
  const bool all_equivalent = std::ranges::all_of(section.rows, [](const compare::Row& row) {
    return row.control || model::is_power(row.item()) || row.verdict == stats::Verdict::equivalent;
  });
  if (all_equivalent && words.undecided.empty() && !section.rows.empty() &&
      section.uncompared == 0 && stalls_sentence(section).empty() && !machine_speed_moved(section))
    return fmt::format("{}{} is as fast as {}{}", name, place, subject.against,
                       power_in_brief(section));
  return sides + ": no change in speed is proved";
}

}  // namespace

void add(Sentences& sentences, const Sentences& more) {
  std::ranges::copy_if(more, std::back_inserter(sentences),
                       [](const std::string& sentence) { return !sentence.empty(); });
}

MovementWords words_for(const compare::Comparison& comparison, const compare::Section& section) {
  std::vector<Movement> movements;
  std::set<std::string> seen;
  for (const compare::Row& row : section.rows) {
    const bool first = seen.insert(row.item().name).second;
    // A host's clock and the power are no kinds of work, and have sentences of their own.
    if ((is_hosts_clock(row) && section.rows.size() > 1) || model::is_power(row.item())) continue;
    movements.push_back({&titled_item(row), first ? "" : row.variant().name, row.lead(), row.margin,
                         compare::largest_possible_loss(row)});
  }
  std::vector<const model::Case*> uncompared;
  for (const compare::Unmatched& gap : comparison.unmatched) {
    const bool here =
        gap.side == section.side && (section.machines > 1 || gap.machine == section.machine);
    if (here && gap.item != nullptr && !gap.excused && !seen.contains(gap.case_name))
      uncompared.push_back(gap.item);
  }
  return movement_words(movements, uncompared);
}

std::string on_machines(const compare::Runs& runs) {
  const std::string names = machines_in_words(runs);
  return names.empty() ? "" : " on " + names;
}

Finding finding_of(const compare::Comparison& comparison, const compare::Section& section) {
  const Subject subject = subject_of(comparison, section);
  const MovementWords words = words_for(comparison, section);
  Finding finding{.title = title_for(section, subject, words),
                  .doubts = doubts_about(section),
                  .later = subject.is_quoted ? section.side : subject.name,
                  .earlier = subject.is_quoted ? section.against : subject.against_in_full};
  if (section.is_spoiled) {
    if (section.cpu_time_differs()) add(finding.remarks, {control_finding(section)});
    return finding;
  }
  if (section.same_run)
    finding.doubts.emplace_back("The same run is on both sides, so their agreement shows nothing.");
  add(finding.doubts, {unexercised_sentence(section)});
  add(finding.moved, moved_sentences(subject, words, on_machines(section.after)));
  add(finding.moved, {power_sentence(section), stalls_sentence(section)});
  if (section.machines > 1) add(finding.moved, {slower_machines_sentence(comparison, section)});
  add(finding.unmoved, {unchanged_sentence(words)});
  add(finding.unknown, unknown_sentences(words));
  add(finding.unknown, gaps_in(section));
  const std::string clock = clock_sentence(section);
  const std::string control = control_finding(section);
  // The clock's own sentence says more than a control can.
  add(finding.context, {clock.empty() ? control : clock, differences_sentence(section, subject)});
  if (!clock.empty()) add(finding.remarks, {control});
  add(finding.remarks, explanations(section));
  finding.next_step = section_advice(section);
  return finding;
}

}  // namespace mitibench::report
