// The finding of a whole comparison, from those of its sections.
#include "report/words/finding.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "compare/attribution.h"
#include "model/power.h"
#include "report/tables/comparison_tables.h"
#include "report/words/names.h"
#include "report/words/power.h"
#include "report/words/section_finding.h"
#include "report/words/subject.h"
#include "report/words/validity.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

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
  return parts.empty() ? "" : fmt::format("{} could not be compared.", text::listed(parts));
}

/// The largest proved loss, or else the largest proved gain. Losses sort after gains.
std::optional<std::pair<bool, double>> worst_change(const compare::Section& section) {
  std::optional<std::pair<bool, double>> worst;
  for (const compare::Row& row : section.rows) {
    const std::optional own = std::pair(row.lead().change < 0, std::abs(row.lead().change));
    if (row.lead().moved() && !model::is_power(row.item())) worst = std::max(worst, own);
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
    return !section.is_in_doubt() && words_for(comparison, section).in_brief == brief &&
           std::abs(size_of(section) - size_of(mean)) <= std::max(0.2 * size_of(mean), 0.01);
  });
}

/// The largest loss that is not proved, if it is larger than every loss that is.
std::string unproved_loss_sentence(const compare::Comparison& comparison) {
  const compare::Section* worst = nullptr;
  const compare::Row* lowest = nullptr;
  for (const compare::Section& section : comparison.sections) {
    for (const compare::Row& row : section.rows) {
      if (section.machines > 1 || section.is_spoiled || model::is_power(row.item()) ||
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
  return fmt::format("For {} against {}{}, the figures show {}, but that is not proved.",
                     subject.name, subject.against, on_machines(worst->after), words.unproved);
}

/// "Speed changed in 2 of 4 BIOS updates".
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

/// How many of the sections have no verdict, or no known cause.
Sentences counts_of_doubts(const std::vector<compare::Section>& sections) {
  const auto spoiled = std::ranges::count(sections, true, &compare::Section::is_spoiled);
  const auto unlike = std::ranges::count_if(sections, &compare::Section::is_in_doubt) - spoiled;
  return {spoiled == 0 ? ""
                       : fmt::format("{} of them {} no verdict, because a side is spoiled.",
                                     spoiled, spoiled == 1 ? "has" : "have"),
          unlike == 0 ? "" : fmt::format("In {} of them the conditions differ.", unlike)};
}

std::string trend_in_brief(const compare::Comparison& comparison, const compare::Trend& trend) {
  const compare::Section& section = trend.section;
  const std::string span =
      trend.kind == compare::Trend::Kind::shift
          ? "Within " + side_title(comparison, section.side)
          : fmt::format("From {} to {}", side_title(comparison, section.against), section.side);
  return after_doubts(section, fmt::format("{}, {} became {}.", span,
                                           machines_in_words(section.after), trend_words(section)));
}

/// Machines may share their versions, so it counts each machine's steps, and not the versions.
Finding many_changes(const compare::Comparison& comparison) {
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
  const bool are_updates =
      (noun == "BIOS" || noun == "microcode" || noun == "kernel") && !is_one_change(comparison);
  const std::string kind = are_updates ? noun + " update" : "comparison";
  const std::string place = on_machines(every_run(comparison));
  const std::string count =
      steps == 0 ? "There is only one version" + place
                 : count_of_changes(comparison, moved, text::counted(steps, kind)) + place;
  Finding finding{moved > 0 && are_updates
                      ? fmt::format("What each {} did to the speed{}", kind, place)
                      : count};
  add(finding.moved, {count + '.'});
  add(finding.moved, counts_of_doubts(comparison.sections));
  if (worst != nullptr) {
    Finding own = finding_of(comparison, *worst);
    if (moved > 1 && worst_change(*worst) > std::pair(true, 0.0))
      own.moved.front().insert(0, "The largest loss: ");
    for (const Sentences* part : {&own.doubts, &own.moved, &own.context}) add(finding.moved, *part);
  }
  std::size_t power_steps = 0;
  for (const compare::Section& section : comparison.sections) {
    const std::string power = power_sentence(section);
    if (section.machines > 1 || &section == worst || power.empty() || ++power_steps > 2) continue;
    add(finding.moved,
        {after_doubts(section, fmt::format("With {}{}, u{}", subject_of(comparison, section).name,
                                           on_machines(section.after), power.substr(1)))});
  }
  for (const compare::Trend& trend :
       std::span(comparison.trends).first(std::min<std::size_t>(comparison.trends.size(), 2)))
    add(finding.moved, {trend_in_brief(comparison, trend)});
  add(finding.unknown, {unproved_loss_sentence(comparison)});
  return finding;
}

Finding attribution_finding(const compare::Comparison& comparison,
                            const compare::Section& all_off) {
  Finding finding = finding_of(comparison, all_off);
  finding.title = "What each mitigation costs" + on_machines(all_off.after);
  const std::vector<compare::Attribution> all = compare::attribute(comparison);
  if (const auto [attribution, share] = compare::largest_share(all); share != nullptr) {
    finding.moved.push_back(fmt::format(
        "The largest single saving was in “{}”: {}, or {:.0f}% of its time, from turning off {}.",
        row_title(*attribution->row), text::format_duration(share->cost_ns),
        share->cost_ns / attribution->before_ns * 100, share_title(*share)));
  }
  return finding;
}

}  // namespace

std::string Finding::text() const {
  Sentences all;
  for (const Sentences* part : {&doubts, &moved, &unmoved, &unknown, &context}) add(all, *part);
  return text::join(all, " ");
}

Sentences Finding::sentences() const {
  Sentences all;
  for (const Sentences* part : {&doubts, &moved, &unmoved, &unknown, &context, &remarks})
    add(all, *part);
  return all;
}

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

Finding finding_of(const compare::Comparison& comparison) {
  const std::vector<compare::Section>& sections = comparison.sections;
  const auto all_off = std::ranges::find(sections, compare::kAllOff, &compare::Section::side);
  const bool one_story =
      is_one_change(comparison) && comparison.trends.empty() &&
      (sections.size() == 1 || (sections.front().machines > 1 && machines_agree(comparison)));
  Finding finding;
  if (all_off != sections.end() && !all_off->is_in_doubt() &&
      !compare::attribute(comparison).empty()) {
    finding = attribution_finding(comparison, *all_off);
  } else if (sections.empty() && !comparison.is_history) {
    finding = {.title = "Nothing could be compared", .unknown = {"There is no result."}};
  } else {
    finding = one_story ? finding_of(comparison, sections.front()) : many_changes(comparison);
  }
  if (!comparison.is_history || !sections.empty())
    add(finding.unknown, {uncompared_sentence(comparison)});
  return finding;
}

}  // namespace mitibench::report
