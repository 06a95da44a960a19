#include "report/terminal/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compare/gate.h"
#include "compare/grouping.h"
#include "report/tables/comparison_tables.h"
#include "report/words/causes.h"
#include "report/words/controls.h"
#include "report/words/names.h"
#include "report/words/power.h"
#include "report/words/remarks.h"
#include "report/words/validity.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

using RowList = std::vector<const compare::Row*>;

constexpr const char* kControlsColumn = "controls";
constexpr std::size_t kMostNamed = 4;

std::string column_of(const compare::Row& row) {
  return row.control ? kControlsColumn : row.family();
}

/// The steps of single machines, with those of one machine together.
std::vector<const compare::Section*> steps_of(const compare::Comparison& comparison) {
  std::vector<const compare::Section*> steps;
  for (const compare::Section& section : comparison.sections) {
    if (section.machines == 1) steps.push_back(&section);
  }
  std::ranges::stable_sort(steps, {}, &compare::Section::machine);
  return steps;
}

bool is_in_slide(const compare::Comparison& comparison, const compare::Section& step,
                 const std::string& column) {
  const auto time_of = [](const compare::Runs& runs) {
    return std::tie(runs.front()->started, runs.front()->created_us);
  };
  return std::ranges::any_of(comparison.trends, [&](const compare::Trend& trend) {
    const compare::Section& slide = trend.section;
    return trend.kind == compare::Trend::Kind::slide && slide.machine == step.machine &&
           time_of(slide.before) <= time_of(step.before) &&
           time_of(step.after) <= time_of(slide.after) &&
           std::ranges::count(slide.rows, column, column_of) > 0;
  });
}

/// The largest change either way that the step's rows leave open, in one column or in all of them.
double bound_of(const compare::Section& step, const std::string& column = "") {
  double bound = 0;
  for (const compare::Row& row : step.rows) {
    if (column.empty() ? row.control || model::is_power(row.item()) : column_of(row) != column)
      continue;
    const auto loss = compare::largest_possible_loss(row);
    bound = loss ? std::max({bound, *loss, row.lead().interval.value().high}) : HUGE_VAL;
  }
  return bound;
}

/// "On Z790-A, BIOS 1.2 and 1.4 changed no test by more than 2%."; empty if no step is like that.
std::string quiet_steps_sentence(const compare::Comparison& comparison,
                                 const std::vector<const compare::Section*>& steps) {
  std::vector<std::string> versions;
  double bound = 0;
  for (const compare::Section* step : steps) {
    const auto slides = [&](const compare::Row& row) {
      return is_in_slide(comparison, *step, column_of(row));
    };
    if (std::ranges::any_of(step->rows, slides) || step->is_in_doubt() || step->uncompared > 0 ||
        std::ranges::any_of(step->rows, is_noteworthy) || bound_of(*step) >= kLargeChange ||
        bound_of(*step) == 0)
      continue;
    versions.push_back(versions.empty() ? side_title(comparison, step->side) : step->side);
    bound = std::max(bound, bound_of(*step));
  }
  if (versions.empty()) return "";
  return fmt::format("On {}, {} {}changed no test by more than {:.0f}%.",
                     machine_title(comparison, steps.front()->machine), text::listed(versions, 8),
                     versions.size() > 1 ? "each " : "", std::floor(bound * 100) + 1);
}

std::string grid_cell(const compare::Comparison& comparison, const compare::Section& step,
                      const std::string& column) {
  if (step.is_spoiled) return "spoiled";
  std::vector<double> proved;
  std::vector<double> unproved;
  bool measured = false;
  for (const compare::Row& row : step.rows) {
    if (column_of(row) != column) continue;
    measured = true;
    if (row.verdict != stats::Verdict::equivalent)
      (row.lead().moved() ? proved : unproved).push_back(row.lead().change);
  }
  if (!proved.empty()) {
    const auto [least, most] = std::ranges::minmax(proved);
    if (least < 0 && most > 0) return text::format_change(least) + '\n' + text::format_change(most);
    return text::format_change(least < 0 ? least : most);
  }
  if (!measured) return "none";
  if (!unproved.empty() && std::ranges::min(unproved) <= -kLargeChange)
    return text::format_change(std::ranges::min(unproved)) + '?';
  if (is_in_slide(comparison, step, column)) return "slide";
  if (unproved.empty()) return "=";
  const double bound = bound_of(step, column);
  return bound < kLargeChange ? fmt::format("<{:.0f}%", std::floor(bound * 100) + 1) : "?";
}

/// "a (-9.0%) and b (-4.1%)", the largest first. A case is named once, under its first variant.
std::string cases_with(const compare::Section& section, stats::Verdict verdict, RowNamer name_of) {
  RowList rows;
  std::set<std::string> seen;
  for (const compare::Row& row : section.rows) {
    if (row.verdict == verdict && !model::is_power(row.item()) &&
        seen.insert(row.item().name).second)
      rows.push_back(&row);
  }
  std::ranges::stable_sort(rows, {},
                           [](const compare::Row* row) { return -std::abs(row->lead().change); });
  std::vector<std::string> names;
  for (const compare::Row* row : rows)
    names.push_back(fmt::format("{} ({})", name_of(*row), text::format_change(row->lead().change)));
  return text::listed(names, kMostNamed);
}

/// "slower in a (-9.0%), and faster in b (+3.1%)"; empty if nothing moved.
std::string movements(const compare::Section& section, RowNamer name_of) {
  std::vector<std::string> parts;
  for (const auto verdict : {stats::Verdict::slower, stats::Verdict::faster}) {
    if (const std::string cases = cases_with(section, verdict, name_of); !cases.empty())
      parts.push_back(fmt::format("{} in {}", to_text(verdict), cases));
  }
  return text::join(parts, ", and ");
}

/// A loss that comes as stalls or in a tail has no verdict, but it matters.
std::string uneven_cases(const compare::Section& section, RowNamer name_of) {
  std::set<std::string> names;
  for (const compare::Row& row : section.rows) {
    const bool longer_tail = row.tail && row.tail->after_ns > row.tail->before_ns;
    const bool more_stalls = row.stalls && row.stalls->are_proved_worse();
    if (!row.lead().moved() && (more_stalls || longer_tail || row.interruptions_differ))
      names.insert(name_of(row));
  }
  return text::listed({names.begin(), names.end()}, kMostNamed);
}

/// What differs between the sides, other than what they are named after.
std::string other_changes_sentence(const compare::Comparison& comparison,
                                   const compare::Section& section) {
  std::vector<std::string> changes;
  for (const std::string& cause : causes_of(section.differences)) {
    if (cause == "the " + side_noun(comparison) && section.side != section.against) continue;
    std::vector<compare::Difference> own = section.differences;
    std::erase_if(own, [&](const compare::Difference& one) { return cause_of(one) != cause; });
    const std::vector<std::string> cells = difference_cells(section, own.front());
    const bool is_setting = own.front().key.starts_with(model::kBiosSetting);
    changes.push_back(own.size() > 1 ? cause
                                     : fmt::format("{} (from {} to {})",
                                                   is_setting ? "the " + cells[0] : cause, cells[1],
                                                   cells[2]));
  }
  for (const compare::Difference& one : section.differences) {
    if (!one.key.starts_with(compare::kMetaPrefix) || one.key == comparison.sides.front().key)
      continue;
    changes.push_back(fmt::format("{} (from {} to {})", one.key.substr(compare::kMetaPrefix.size()),
                                  one.before.value_or(""), one.after.value_or("")));
  }
  std::string sentence = changes.empty() ? "No other change was recorded."
                                         : "Also changed: " + text::listed(changes) + '.';
  if (machine_speed_moved(section)) sentence += " The machine's own speed moved too.";
  return sentence;
}

std::string missing_sentence(const compare::Comparison& comparison) {
  std::vector<std::string> places;
  for (const compare::Unmatched& gap : comparison.unmatched) {
    const std::string place =
        gap.side + (comparison.is_fleet() ? " on " + machine_title(comparison, gap.machine) : "");
    if (std::ranges::count(places, place) == 0) places.push_back(place);
  }
  if (places.empty() || comparison.sections.empty()) return "";
  return fmt::format("Some cases could not be compared in {}; --all says why.",
                     text::listed(places, kMostNamed));
}

}  // namespace

Table history_grid(const compare::Comparison& comparison) {
  const std::vector<const compare::Section*> steps = steps_of(comparison);
  std::set<std::pair<bool, std::string>> columns;
  for (const compare::Section* step : steps) {
    for (const compare::Row& row : step->rows) {
      if (!model::is_power(row.item())) columns.emplace(row.control, column_of(row));
    }
  }
  const std::string noun = side_noun(comparison);
  Table table{{{"Machine"}, {noun.empty() ? "Version" : noun}, {"Against"}}};
  for (const auto& [control, name] : columns) table.columns.push_back({name, true});
  const compare::Section* previous = nullptr;
  for (const compare::Section* step : steps) {
    const bool first = previous == nullptr || previous->machine != step->machine;
    auto& cells = table.rows.emplace_back(std::vector{
        first ? machine_title(comparison, step->machine) : "", step->side, step->against});
    for (const auto& [control, name] : columns) cells.push_back(grid_cell(comparison, *step, name));
    previous = step;
  }
  return table;
}

std::string step_sentence(const compare::Comparison& comparison, const compare::Section& step,
                          RowNamer name_of) {
  const std::string moved = movements(step, name_of);
  const std::string uneven = uneven_cases(step, name_of);
  const std::string power = power_sentence(step);
  if (moved.empty() && uneven.empty() && power.empty()) return "";
  std::string sentence = fmt::format("On {}, {} ", machine_title(comparison, step.machine),
                                     side_title(comparison, step.side));
  if (!moved.empty()) sentence += fmt::format("is {}, against {}. ", moved, step.against);
  if (!uneven.empty()) {
    sentence += fmt::format("{}differs from {} in the stalls or slowest operations of {}. ",
                            moved.empty() ? "" : "It also ", step.against, uneven);
  }
  if (moved.empty() && uneven.empty()) {
    const double bound = bound_of(step);
    sentence +=
        bound > 0 && bound < kLargeChange
            ? fmt::format("changed no speed by more than {:.0f}%. ", std::floor(bound * 100) + 1)
            : "has no proved change in speed. ";
  }
  if (!power.empty()) sentence += power + ' ';
  return after_doubts(step, sentence + other_changes_sentence(comparison, step));
}

std::string trend_sentence(const compare::Comparison& comparison, const compare::Trend& trend,
                           RowNamer name_of) {
  const compare::Section& section = trend.section;
  const std::string machine = machine_title(comparison, section.machine);
  const std::string later = side_title(comparison, section.side);
  const model::Run& first = *section.after.front();
  std::string finding;
  if (trend.kind == compare::Trend::Kind::slide) {
    finding = fmt::format("On {}, {} steps from {} to {} add up to a slide: it is {}.", machine,
                          trend.steps, side_title(comparison, section.against), section.side,
                          movements(section, name_of));
  } else if (trend.kind == compare::Trend::Kind::gap) {
    finding =
        fmt::format("On {}, {} is {}, against {}. A version between them lacks those figures.",
                    machine, later, movements(section, name_of), section.against);
  } else {
    finding = fmt::format("On {}, the speed shifted within {}: from the run {} on, it is {}.",
                          machine, later, first.started.empty() ? first.id : "of " + first.started,
                          movements(section, name_of));
  }
  return after_doubts(section, finding + ' ' + other_changes_sentence(comparison, section));
}

std::vector<std::string> history_sentences(const compare::Comparison& comparison,
                                           RowNamer name_of) {
  std::multimap<std::string, std::string> by_machine;
  for (const compare::Section* step : steps_of(comparison))
    by_machine.emplace(step->machine, step_sentence(comparison, *step, name_of));
  for (const compare::Trend& trend : comparison.trends)
    by_machine.emplace(trend.section.machine, trend_sentence(comparison, trend, name_of));
  std::map<std::string, std::vector<const compare::Section*>> steps;
  for (const compare::Section* step : steps_of(comparison)) steps[step->machine].push_back(step);
  for (const auto& [machine, own] : steps)
    by_machine.emplace(machine, quiet_steps_sentence(comparison, own));
  std::vector<std::string> sentences;
  for (auto& [machine, sentence] : by_machine) {
    if (!sentence.empty()) sentences.push_back(std::move(sentence));
  }
  return sentences;
}

void write_history(Page& page, const compare::Comparison& comparison) {
  page.heading("History: the largest proved change in speed in each family");
  if (comparison.sections.empty()) {
    page.paragraph("No machine has two versions, so there is no step to judge.", 2);
  } else {
    page.table(history_grid(comparison));
    page.paragraph(
        fmt::format("Negative is slower. = is unchanged within {:g}%, <5% is a change of less than "
                    "that, ? is not proved either way, none is not compared.",
                    comparison.judging.margin * 100),
        2);
  }
  page.heading("What mattered");
  const std::vector<std::string> sentences = history_sentences(comparison, row_name);
  if (sentences.empty()) page.paragraph("No change is proved.", 2);
  for (const std::string& sentence : sentences) page.item(sentence);
  if (!comparison.judging.takes_every_step())
    page.paragraph("Slides and shifts were not looked for, since that takes every step.", 2);
  if (const std::string missing = missing_sentence(comparison); !missing.empty())
    page.paragraph(missing, 2);
}

std::vector<model::Warning> history_warnings(const compare::Comparison& comparison) {
  std::set<std::string> seen{"several_changes", "control_moved"};
  std::vector<model::Warning> warnings = comparison.warnings;
  std::erase_if(warnings,
                [&](const model::Warning& warning) { return !seen.insert(warning.code).second; });
  return warnings;
}

}  // namespace mitibench::report
