#include "report/text/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "compare/attribution.h"
#include "report/text/causes.h"
#include "report/text/comparison_words.h"
#include "report/text/controls.h"
#include "report/text/movements.h"
#include "report/text/names.h"
#include "report/text/subject.h"
#include "report/text/validity.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

MovementWords words_for(const compare::Comparison& comparison, const compare::Section& section) {
  std::vector<Movement> movements;
  std::set<std::string> seen;
  for (const compare::Row& row : section.rows) {
    const bool first = seen.insert(row.item().name).second;
    // A host's clock is no kind of work, and has a sentence of its own.
    if (is_hosts_clock(row) && section.rows.size() > 1) continue;
    movements.push_back({&titled_item(row), first ? "" : row.variant().name, row.lead()});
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

/// What else the reader must know before believing the first sentence.
std::string cautions(const compare::Section& section, const Subject& subject) {
  std::string text;
  if (section.same_run) text += " The same run is on both sides, so their agreement shows nothing.";
  if (!section.rows.empty() && std::ranges::count(section.rows, compare::Basis::none,
                                                  &compare::Row::basis) == std::ssize(section.rows))
    text += " There is only one figure a side, which cannot prove a change.";
  if (const std::string clock = clock_sentence(section); !clock.empty()) {
    text += ' ' + clock;
  } else if (machine_speed_moved(section)) {
    text += " The machine's own speed moved, which points to clocks, power or load.";
  }
  const std::vector<std::string> causes =
      subject.is_quoted ? causes_of(section.differences) : subject.confounders;
  if (!causes.empty()) {
    text += fmt::format(" What {}differed: {}.", subject.confounders.empty() ? "" : "else ",
                        text::listed(causes, 4));
  }
  return text;
}

/// Stalls have no verdict, since they leave the usual speed as it was, but they cost time.
std::string stalls_sentence(const compare::Section& section) {
  std::vector<std::string> titles;
  for (const compare::Row& row : section.rows) {
    if (row.stalls && row.stalls->are_proved_worse() && !section.cpu_time_differs())
      titles.push_back(fmt::format("“{}”", row_title(row)));
  }
  return titles.empty() ? ""
                        : fmt::format(" There are more stalls in {}.", text::listed(titles, 3));
}

std::string first_sentence(const compare::Section& section, const Subject& subject,
                           const MovementWords& words) {
  const std::string place = on_machines(section.after);
  if (!words.moved()) {
    return fmt::format("No change in speed is proved for {} against {}{}.", subject.name,
                       subject.against, place);
  }
  if (!words.applications.empty()) {
    return fmt::format("{} {}{}{}, {}.{}", subject.is_cause ? "With" : "In", subject.name,
                       subject.is_cause ? "" : " against " + subject.against, place,
                       words.applications, worst_cases_sentence(words));
  }
  if (subject.is_cause)
    return fmt::format("{} made {}{}.", capitalised(subject.name), words.proved, place);
  return fmt::format("{} ran {} than {}{}.", capitalised(subject.name), words.proved,
                     subject.against, place);
}

/// Cases that have no row at all, as when they failed on one side.
std::string uncompared_sentence(const compare::Comparison& comparison) {
  std::set<std::tuple<std::string, std::string, std::string>> compared;
  for (const compare::Section& section : comparison.sections) {
    for (const compare::Row& row : section.rows)
      compared.emplace(row.side, row.machine, row.item().name);
  }
  std::set<std::string> cases;
  std::set<std::string> machines;
  for (const compare::Unmatched& gap : comparison.unmatched) {
    if (gap.item == nullptr) {
      machines.insert(gap.machine);
    } else if (!gap.excused && !compared.contains({gap.side, gap.machine, gap.case_name})) {
      cases.insert(gap.case_name);
    }
  }
  std::vector<std::string> parts;
  if (!cases.empty()) parts.push_back(text::counted(cases.size(), "test"));
  if (!machines.empty()) parts.push_back(text::counted(machines.size(), "machine"));
  return parts.empty() ? "" : fmt::format(" {} could not be compared.", text::listed(parts));
}

/// The largest proved loss, or else the largest proved gain. Losses sort after gains.
std::optional<std::pair<bool, double>> worst_change(const compare::Section& section) {
  std::optional<std::pair<bool, double>> worst;
  for (const compare::Row& row : section.rows) {
    const std::optional own = std::pair(row.lead().change < 0, std::abs(row.lead().change));
    if (row.lead().moved()) worst = std::max(worst, own);
  }
  return worst;
}

/// Whether the words and the figure for the machines' mean are true of each of them.
bool machines_agree(const compare::Comparison& comparison) {
  const compare::Section& mean = comparison.sections.front();
  const std::string brief = words_for(comparison, mean).in_brief;
  const auto size_of = [](const compare::Section& section) {
    return worst_change(section).value_or(std::pair(false, 0.0)).second;
  };
  return std::ranges::all_of(comparison.sections, [&](const compare::Section& section) {
    return doubts_about(section).empty() && words_for(comparison, section).in_brief == brief &&
           std::abs(size_of(section) - size_of(mean)) <= std::max(0.2 * size_of(mean), 0.01);
  });
}

/// The largest loss that is not proved, if it is larger than every loss that is.
std::string unproved_loss_sentence(const compare::Comparison& comparison) {
  const compare::Section* worst = nullptr;
  const compare::Row* lowest = nullptr;
  for (const compare::Section& section : comparison.sections) {
    for (const compare::Row& row : section.rows) {
      if (section.machines > 1 || section.is_spoiled ||
          (lowest != nullptr && row.lead().change >= lowest->lead().change))
        continue;
      worst = &section;
      lowest = &row;
    }
  }
  if (worst == nullptr || lowest->lead().moved()) return "";
  const MovementWords words = words_for(comparison, *worst);
  if (!words.unproved_loss) return "";
  const Subject subject = subject_of(comparison, *worst);
  return fmt::format(" For {} against {}{}, the figures show {}, but that is not proved.",
                     subject.name, subject.against, on_machines(worst->after), words.unproved);
}

/// "Speed changed in 2 of 4 BIOS versions".
std::string count_of_changes(const compare::Comparison& comparison, std::size_t moved,
                             const std::string& steps) {
  if (moved == 0) return "No change in speed is proved in " + steps;
  const std::string& against = comparison.sections.front().against;
  const bool has_one_baseline =
      comparison.judging.against == compare::Against::first && !is_one_change(comparison) &&
      std::ranges::count(comparison.sections, against, &compare::Section::against) ==
          std::ssize(comparison.sections);
  return fmt::format(
      "Speed {} in {} of {}",
      has_one_baseline ? "differs from " + side_title(comparison, against) : "changed", moved,
      steps);
}

/// "5.1% slower in “Memory latency”", for the row that moved most. A trend holds only the rows that
/// moved, so it cannot speak of a whole family.
std::string trend_words(const compare::Section& section) {
  const compare::Row& row = *std::ranges::max_element(
      section.rows, {}, [](const compare::Row& one) { return std::abs(one.lead().change); });
  return fmt::format("about {:.0f}% {} in “{}”", std::abs(row.lead().change) * 100,
                     to_text(row.verdict), row_title(row));
}

Summary many_changes(const compare::Comparison& comparison) {
  std::size_t steps = 0;
  std::size_t moved = 0;
  const compare::Section* worst = nullptr;
  for (const compare::Section& section : comparison.sections) {
    if (section.machines > 1) continue;
    ++steps;
    if (!worst_change(section)) continue;
    ++moved;
    if (worst == nullptr || worst_change(section) > worst_change(*worst)) worst = &section;
  }
  const std::string noun = side_noun(comparison);
  const std::string kind =
      noun.empty() || is_one_change(comparison) ? "comparison" : noun + " version";
  const std::string place = on_machines(every_run(comparison));
  Summary summary{steps == 0
                      ? "There is only one version" + place
                      : count_of_changes(comparison, moved, text::counted(steps, kind)) + place};
  summary.text = summary.title + '.';
  if (const auto spoiled =
          std::ranges::count(comparison.sections, true, &compare::Section::is_spoiled);
      spoiled > 0) {
    summary.text += fmt::format(" {} of them {} no verdict, because a side is spoiled.", spoiled,
                                spoiled == 1 ? "has" : "have");
  }
  const auto has_other_conditions = [](const compare::Section& section) {
    return section.is_in_doubt() && !section.is_spoiled;
  };
  if (const auto count = std::ranges::count_if(comparison.sections, has_other_conditions);
      count > 0)
    summary.text += fmt::format(" In {} of them the conditions differ.", count);
  if (moved > 0 && kind != "comparison")
    summary.title = fmt::format("What each {} did to the speed{}", kind, place);
  if (worst != nullptr) {
    const Subject subject = subject_of(comparison, *worst);
    summary.text += fmt::format(
        " {}{}{}{}", after_doubts(*worst, ""),
        moved > 1 && worst_change(*worst) > std::pair(true, 0.0) ? "The largest loss: " : "",
        first_sentence(*worst, subject, words_for(comparison, *worst)), cautions(*worst, subject));
  }
  summary.text += unproved_loss_sentence(comparison);
  for (const compare::Trend& trend :
       std::span(comparison.trends).first(std::min<std::size_t>(comparison.trends.size(), 2))) {
    const compare::Section& section = trend.section;
    const std::string span =
        trend.kind == compare::Trend::Kind::shift
            ? "Within " + side_title(comparison, section.side)
            : fmt::format("From {} to {}", side_title(comparison, section.against), section.side);
    summary.text += ' ' + after_doubts(section, fmt::format("{}, {} became {}.", span,
                                                            machines_in_words(section.after),
                                                            trend_words(section)));
  }
  return summary;
}

Summary attribution_summary(const compare::Comparison& comparison,
                            const compare::Section& all_off) {
  const std::string place = on_machines(all_off.after);
  const MovementWords words = words_for(comparison, all_off);
  Summary summary{"What each mitigation costs" + place,
                  words.moved()
                      ? fmt::format("Turning all mitigations off made {}{}.", words.proved, place)
                      : fmt::format("Turning all mitigations off{} made no proved change.", place)};
  if (!words.applications.empty()) {
    summary.text = fmt::format("With all mitigations off{}, {}.{}", place, words.applications,
                               worst_cases_sentence(words));
  }
  const std::vector<compare::Attribution> all = compare::attribute(comparison);
  if (const auto [attribution, share] = compare::largest_share(all); share != nullptr) {
    summary.text += fmt::format(
        " The largest single saving was in “{}”: {}, or {:.0f}% of its time, from turning off {}.",
        row_title(*attribution->row), text::format_duration(share->cost_ns),
        share->cost_ns / attribution->before_ns * 100, share_title(*share));
  }
  summary.text += other_sentences(words);
  return summary;
}

}  // namespace

compare::Runs every_run(const compare::Comparison& comparison) {
  compare::Runs runs;
  for (const compare::Side& side : comparison.sides)
    runs.insert(runs.end(), side.runs.begin(), side.runs.end());
  return runs;
}

bool is_one_change(const compare::Comparison& comparison) {
  return !comparison.sections.empty() &&
         std::ranges::all_of(comparison.sections, [&](const compare::Section& section) {
           return section.side == comparison.sections.front().side &&
                  section.against == comparison.sections.front().against;
         });
}

Summary summary_of(const compare::Comparison& comparison, const compare::Section& section) {
  const Subject subject = subject_of(comparison, section);
  const std::string place = on_machines(section.after);
  const std::string sides =
      fmt::format("{} against {}{}", capitalised(subject.name), subject.against, place);
  const MovementWords words = words_for(comparison, section);
  Summary summary{
      !words.moved() ? sides + ": no change is proved"
                     : fmt::format("{}{} is {}", capitalised(subject.name), place, words.in_brief),
      after_doubts(section, "") + first_sentence(section, subject, words) + other_sentences(words) +
          stalls_sentence(section) + cautions(section, subject),
      subject.is_quoted ? section.side : subject.name,
      subject.is_quoted ? section.against : subject.against_in_full};
  const bool all_equivalent = std::ranges::all_of(section.rows, [](const compare::Row& row) {
    return row.control || row.verdict == stats::Verdict::equivalent;
  });
  if (all_equivalent && !words.moved() && words.unproved.empty() && words.undecided.empty() &&
      !section.rows.empty() && section.uncompared == 0 && stalls_sentence(section).empty() &&
      !machine_speed_moved(section))
    summary.title =
        fmt::format("{}{} is as fast as {}", capitalised(subject.name), place, subject.against);
  if (!words.moved() && !words.unproved.empty()) {
    summary.title =
        fmt::format("{}{} may be {} than {}, but that is not proved", capitalised(subject.name),
                    place, words.unproved_loss ? "slower" : "faster", subject.against);
  }
  if (section.is_spoiled) {
    summary.title = sides + ": no verdict, because a side is spoiled";
    summary.text = text::join(doubts_about(section), " ");
  } else if (!doubts_about(section).empty()) {
    summary.title = sides + ": the conditions differ";
  }
  return summary;
}

Summary summary_of(const compare::Comparison& comparison) {
  const std::vector<compare::Section>& sections = comparison.sections;
  const auto all_off = std::ranges::find(sections, compare::kAllOff, &compare::Section::side);
  const bool one_story =
      is_one_change(comparison) && comparison.trends.empty() &&
      (sections.size() == 1 || (sections.front().machines > 1 && machines_agree(comparison)));
  Summary summary;
  if (all_off != sections.end() && doubts_about(*all_off).empty() &&
      !compare::attribute(comparison).empty()) {
    summary = attribution_summary(comparison, *all_off);
  } else if (sections.empty() && !comparison.is_history) {
    summary = {"Nothing could be compared", "There is no result."};
  } else {
    summary = one_story ? summary_of(comparison, sections.front()) : many_changes(comparison);
  }
  if (!comparison.is_history || !sections.empty()) summary.text += uncompared_sentence(comparison);
  return summary;
}

}  // namespace mitibench::report
