#include "report/tables/comparison_tables.h"
#include "figures/validity.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compare/attribution.h"
#include "compare/grouping.h"
#include "report/terminal/state.h"
#include "report/words/controls.h"
#include "report/words/fact_titles.h"
#include "report/words/gaps.h"
#include "report/words/movements.h"
#include "report/words/names.h"
#include "report/words/power.h"
#include "text/strings.h"
#include "text/units.h"
#include "text/version.h"

namespace mitibench::report {
namespace {

/// The change that leads, with its interval on a second line.
std::string lead_cell(const compare::Row& row) {
  const stats::Change lead = shown_change(row);
  const std::string change = text::format_change(lead.change);
  if (!lead.useful_interval()) return change + (lead.interval ? "\ntoo noisy" : "");
  return fmt::format("{}\n{}..{}", change,
                     text::replace_all(text::format_change(lead.interval->low), "%", ""),
                     text::replace_all(text::format_change(lead.interval->high), "%", ""));
}

/// Cycles can agree so closely that their difference is only rounding.
std::string show_cost(double cost_ns, double before_ns) {
  if (std::abs(cost_ns) < std::max(before_ns / 2000, 0.001)) return "0 ns";
  return (cost_ns > 0 ? "+" : "") + text::format_duration(cost_ns);
}

std::string source_of(const compare::Row& row) {
  return std::string(to_text(row.verdict_from));
}

/// The changes that explain the one that leads, one to a line.
std::string other_changes(const compare::Row& row) {
  if (model::is_power(row.item())) return "-";
  std::vector<std::string> lines;
  const auto add = [&](const char* name, double change) {
    lines.push_back(fmt::format("{} {}", name, text::format_change(change)));
  };
  if (row.per_cycle && has_clock_part(row)) {
    add("clock", row.from_clock());
    add("per cycle", row.per_cycle->change);
  }
  if (row.verdict_from != figures::Statistic::observed) add("observed", row.observed.change);
  if (row.verdict_from == figures::Statistic::observed && row.net) add("net", row.net->change);
  return lines.empty() ? "-" : text::join(lines, "\n");
}

}  // namespace

std::string section_title(const compare::Comparison& comparison, const compare::Section& section) {
  std::string title = fmt::format("{} against {}", section.side, section.against);
  if (section.machines > 1) return fmt::format("{}, across {} machines", title, section.machines);
  if (!comparison.is_fleet()) return title;
  return fmt::format("{}, on {}", title, machine_title(comparison, section.machine));
}

bool has_intervals(const compare::Section& section) {
  return std::ranges::any_of(
      section.rows, [](const compare::Row& row) { return row.lead().interval.has_value(); });
}

std::string judging_line(const compare::Comparison& comparison) {
  const compare::Judging& judging = comparison.judging;
  const auto is_controlled = [](const compare::Section& section) {
    return std::ranges::any_of(section.rows, &compare::Row::control);
  };
  const bool has_own_margins = std::ranges::any_of(
      judging.rules, [](const compare::CaseRule& rule) { return rule.margin.has_value(); });
  const std::string limits = fmt::format(
      " Intervals are 95% for all rows together. The margin is {:g}%{}{}.", judging.margin * 100,
      has_own_margins ? ", except where the policy sets another" : "",
      std::ranges::any_of(comparison.sections, is_controlled)
          ? ", and the control is " + judging.control
          : "");
  return fmt::format("Changes are in speed, so negative is worse.{} Computed by {}.",
                     std::ranges::any_of(comparison.sections, has_intervals) ? limits : "",
                     text::tool_name());
}

std::string distinct_values(const compare::Runs& runs, std::string_view key) {
  std::vector<std::string> values;
  for (const model::Run* run : runs) {
    const std::string value = compare::group_value(*run, key).value_or("unknown");
    if (std::ranges::count(values, value) == 0) values.push_back(value);
  }
  return values.size() > 3 ? fmt::format("{} values", values.size()) : text::join(values, " / ");
}

std::vector<std::string> marks_of(const compare::Runs& runs) {
  std::set<std::string> marks;
  for (const model::Run* run : runs) {
    if (run->state.is("platform.guest")) marks.emplace("guest");
    if (run->state.is("platform.emulated")) marks.emplace("emulated");
    if (!run->complete) marks.emplace("incomplete");
    if (run->imported) marks.emplace("imported");
    if (figures::is_spoiled(run)) marks.emplace("spoiled");
  }
  return {marks.begin(), marks.end()};
}

std::string row_name(const compare::Row& row) {
  std::vector<std::string> notes(row.marks.begin(), row.marks.end());
  if (!row.variant().mitigate.empty()) notes.insert(notes.begin(), row.variant().name);
  const std::string& name = titled_item(row).short_name();
  return notes.empty() ? name : fmt::format("{} ({})", name, text::join(notes, ", "));
}

const model::Case& titled_item(const compare::Row& row) {
  const model::Case& later = row.match.after.back().item();
  return later.title_is_given ? later : row.item();
}

std::string row_title(const compare::Row& row) {
  return marked_title(titled_item(row), row.variant(), row.marks);
}

std::string quoted_title(const compare::Row& row) {
  return "“" + row_title(row) + "”";
}

std::pair<Reading, Reading> readings_of(const compare::Section& section, const compare::Row& row) {
  const auto [before, after] = row.lead_figures();
  // The time of cpu.clock is no clock rate if it includes waiting for a CPU.
  if (row.item().workload == model::kClock && !row.undisturbed && section.cpu_time_differs())
    return {{before, show_figure(before, "ns")}, {after, show_figure(after, "ns")}};
  const bool alike =
      row.metrics_before.contains(model::kMbPerS) == row.metrics_after.contains(model::kMbPerS);
  return {
      reading_of(row.item(), before, alike ? row.metrics_before : model::Metrics(),
                 row.whole.before),
      reading_of(row.item(), after, alike ? row.metrics_after : model::Metrics(), row.whole.after)};
}

std::vector<std::string> difference_cells(const compare::Section& section,
                                          const compare::Difference& difference) {
  const std::string before = difference.before.value_or("not recorded");
  const std::string after = difference.after.value_or("not recorded");
  if (difference.title.empty()) return {fact_title(difference.key), before, after};
  const std::string name = difference.key.substr(compare::kMitigationPrefix.size());
  std::vector cells{difference.title, show_mitigation(section.before, name),
                    show_mitigation(section.after, name)};
  // Where our words are the same for both, the OS's own show what differs.
  return cells[1] == cells[2] ? std::vector{difference.title, before, after} : cells;
}

std::string row_verdict(const compare::Row& row) {
  std::string cell(to_text(row.verdict));
  if (model::is_power(row.item()) && row.lead().moved())
    cell = row.verdict == stats::Verdict::slower ? "worse" : "better";
  for (const std::string& remark : row.remarks())
    cell += '\n' + text::replace_all(remark, "_", " ");
  return row.fell_with_control ? cell + "\nwith control" : cell;
}

std::string change_in_words(const compare::Row& row) {
  return model::is_power(row.item()) ? power_in_words(row) : speed_in_words(row.lead().change);
}

std::string share_title(const compare::Share& share) {
  return share.titles.empty() ? share.stage : text::listed(share.titles, 3);
}

std::string variants_key(const compare::Section& section) {
  std::set<std::string> sentences;
  for (const compare::Row& row : section.rows) {
    if (!row.variant().mitigate.empty())
      sentences.insert(
          fmt::format("“{}” is {}.", row.variant().name, protection_of(row.variant())));
  }
  return text::join({sentences.begin(), sentences.end()}, " ");
}

Table sides_table(const compare::Comparison& comparison) {
  Table table{
      {{"Side"}, {"Runs", true}, {"Boots", true}, {"BIOS"}, {"Microcode"}, {"Tag"}, {"Data"}}};
  for (const compare::Side& side : comparison.sides) {
    const auto marks = marks_of(figures::runs_that_count(side.runs));
    table.rows.push_back(
        {side.name, std::to_string(side.run_count()),
         side.boots() == 0 ? "-" : std::to_string(side.boots()), distinct_values(side.runs, "bios"),
         distinct_values(side.runs, "microcode"), distinct_values(side.runs, "tag"),
         marks.empty() ? "measured" : text::join(marks, ", ")});
  }
  return table;
}

Table differences_table(const compare::Section& section) {
  Table table{{{"What differs"}, {"Before"}, {"After"}}};
  for (const compare::Difference& difference : section.differences) {
    if (difference.before && difference.after)
      table.rows.push_back(difference_cells(section, difference));
  }
  return table;
}

Table unrecorded_table(const compare::Section& section) {
  Table table{{{"Known on one side only"}, {"Before"}, {"After"}}};
  for (const compare::Difference& fact : section.unrecorded)
    table.rows.push_back(difference_cells(section, fact));
  return table;
}

Table rows_table(const compare::Section& section, bool controls) {
  Table table{{{controls ? "Control" : "Case"},
               {"Before", true},
               {"After", true},
               {"Cost", true},
               {"Change", true},
               {"Verdict", true},
               {"From", true},
               {"Also", true}}};
  const bool has_choice = std::ranges::any_of(
      section.rows, [](const compare::Row& row) { return row.net || row.undisturbed; });
  for (const compare::Row& row : section.rows) {
    if (row.control != controls) continue;
    const auto [before, after] = readings_of(section, row);
    table.titles.push_back(row_title(row));
    const compare::Figures figures = row.lead_figures();
    const auto cost = row.cost_ns(figures);
    table.rows.push_back({row_name(row), before.text, after.text,
                          cost && !controls ? show_cost(*cost, figures.before) : "-",
                          lead_cell(row), row_verdict(row), has_choice ? source_of(row) : "-",
                          other_changes(row)});
  }
  return without_blanks(std::move(table));
}

Table results_table(const compare::Section& section, bool first_variants) {
  Table table{{{"Test"},
               {"Change", true, true},
               {"Verdict", true, true},
               {"Before", true},
               {"After", true},
               {"Extra time", true},
               {"Judged on", true, true}}};
  std::vector<const compare::Row*> rows;
  std::set<std::string> seen;
  bool has_choice = false;
  for (const compare::Row& row : section.rows) {
    if (seen.insert(row.item().name).second == first_variants) rows.push_back(&row);
    has_choice = has_choice || row.net || row.undisturbed;
  }
  std::ranges::stable_sort(rows, {}, [](const compare::Row* row) {
    return std::pair(row->lead().moved() ? row->lead().change : HUGE_VAL, row->control);
  });
  for (const compare::Row* row : rows) {
    const stats::Change lead = shown_change(*row);
    const auto [before, after] = readings_of(section, *row);
    const auto cost = row->cost_ns(row->lead_figures());
    const std::string others = other_changes(*row);
    table.titles.push_back(row_title(*row) + (row->control ? " (a control)" : ""));
    table.rows.push_back(
        {row_name(*row),
         change_in_words(*row) + (lead.useful_interval() ? '\n' + show_interval(lead)
                                  : lead.interval        ? "\ntoo noisy"
                                                         : ""),
         row_verdict(*row), before.text, after.text,
         cost && !before.higher_is_better ? show_cost(*cost, row->lead_figures().before) : "-",
         has_choice ? source_of(*row) + (others == "-" ? "" : '\n' + others) : "-"});
  }
  return without_blanks(std::move(table));
}

std::string family_title(const std::string& family) {
  const model::Strings titles{
      {"app", "Applications"},    {"command", "Programs"}, {"controls", "Controls"},
      {"cpu", "CPU work"},        {"memory", "Memory"},    {"platform", "Stalls"},
      {"power", "Power"},         {"storage", "Disk"},     {"switch", "Context switches"},
      {"syscall", "System calls"}};
  return titles.contains(family) ? titles.at(family) : family;
}

Table families_table(const compare::Section& section) {
  Table table{{{"Geometric mean"},
               {"Cases", true},
               {"Change", true},
               {"Interval", true},
               {"Verdict", true}}};
  for (const compare::FamilyMean& mean : section.families())
    table.rows.push_back({mean.family, std::to_string(mean.cases),
                          text::format_change(mean.lead.change),
                          mean.lead.useful_interval() ? show_interval(mean.lead) : "-",
                          std::string(to_text(mean.lead.verdict))});
  return table;
}

Table attribution_table(const compare::Comparison& comparison) {
  Table table{{{"Attribution"},
               {"Stage"},
               {"What changed"},
               {"Time saved", true},
               {"Share", true},
               {"Verdict", true}}};
  const bool fleet = comparison.is_fleet();
  for (const compare::Attribution& found : compare::attribute(comparison)) {
    const std::string place = fleet ? " on " + machine_title(comparison, found.row->machine) : "";
    std::string name = row_name(*found.row) + place;
    const auto add = [&](const std::string& stage, const std::string& changed, double saved_ns,
                         std::string_view verdict) {
      table.rows.push_back(
          {std::exchange(name, ""), stage, changed, text::format_duration(saved_ns),
           fmt::format("{:.1f}%", saved_ns / found.before_ns * 100), std::string(verdict)});
    };
    for (const compare::Share& share : found.shares) {
      const std::string changed =
          text::join(share.titles.empty() ? share.changed : share.titles, ", ");
      if (share.exercised) {
        add(share.stage, changed, share.cost_ns, to_text(share.verdict));
      } else {
        table.rows.push_back(
            {std::exchange(name, ""), share.stage, changed, "-", "-", "not exercised"});
      }
    }
    if (const auto remainder = found.remainder_ns())
      add("remainder", "overlap, and noise", *remainder, "");
    if (found.total_ns) add(compare::kAllOff, "everything", *found.total_ns, "");
    table.titles.resize(table.rows.size(), row_title(*found.row) + place);
  }
  return table;
}

Table unmatched_table(const compare::Comparison& comparison) {
  // One line for each reason, since a variant that cannot run takes every case with it.
  std::map<std::string, std::vector<std::string>> by_reason;
  std::map<std::string, std::set<std::string>> machines;
  const bool fleet = comparison.is_fleet();
  for (const compare::Unmatched& item : comparison.unmatched) {
    std::string name = item.item == nullptr ? "every case" : item.item->short_name();
    if (item.variant != "*" && item.variant != "default")
      name += fmt::format(" ({})", item.variant);
    const std::string reason = reason_of(comparison, item);
    if (fleet && item.case_name != "*" && !item.machine.empty())
      machines[reason].insert(machine_title(comparison, item.machine));
    auto& names = by_reason[reason];
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  Table table{{{"Missing evidence"}, {"Why"}}};
  for (const auto& [reason, names] : by_reason) {
    const auto& where = machines[reason];
    table.rows.push_back(
        {text::join(names, ", "),
         where.empty()
             ? reason
             : fmt::format("on {}: {}", text::listed({where.begin(), where.end()}), reason)});
  }
  return table;
}

}  // namespace mitibench::report
