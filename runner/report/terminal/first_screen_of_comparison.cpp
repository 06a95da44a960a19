#include "report/terminal/first_screen.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "report/tables/comparison_tables.h"
#include "report/tables/decision_table.h"
#include "report/terminal/gate.h"
#include "report/words/finding.h"
#include "report/words/power.h"
#include "report/words/remarks.h"
#include "report/words/validity.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

constexpr std::size_t kMostBriefRows = 12;
constexpr std::size_t kMostBriefNotes = 3;

/// The finding, the grade or the next step says what these warnings would.
constexpr auto kToldElsewhere = std::to_array<std::string_view>(
    {"guest", "emulated", "not_nvme", "not_watched", "state_unknown", "single_boot", "single_run",
     "single_figure", "control_moved", "several_changes", "imprecise", "never_calm", "some_load",
     "background_load", "disk_load", "steal_time", "battery", "power_saving"});

/// What moved comes first, with the applications at its head. A later variant is there only if it
/// has news.
std::vector<const compare::Row*> rows_in_brief(const compare::Section& section) {
  std::vector<const compare::Row*> rows;
  std::map<std::string, bool> first_has_news;
  for (const compare::Row& row : section.rows) {
    const auto [first, added] = first_has_news.emplace(row.item().name, row.lead().moved());
    if (added || (row.lead().moved() && !first->second)) rows.push_back(&row);
  }
  std::ranges::stable_sort(rows, {}, [](const compare::Row* row) {
    return std::tuple(!row->lead().moved(), !is_noteworthy(*row), row->family() != "app",
                      row->control, is_noteworthy(*row) ? row->lead().change : 0);
  });
  return rows;
}

Table brief_table(const compare::Section& section, std::span<const compare::Row* const> rows) {
  Table table{{{"Test"}, {"Before", true}, {"After", true}, {"Change", true}, {"", true}}};
  for (const compare::Row* row : rows) {
    const auto [before, after] = readings_of(section, *row);
    const stats::Change lead = shown_change(*row);
    std::string change = change_in_words(*row);
    std::string doubt =
        lead.useful_interval()
            ? fmt::format(
                  "±{:.0f}%",
                  std::max(std::ceil(lead.half_width() * (1 + lead.change) * 100 - 1e-6), 1.0))
            : "";
    if (row->verdict == stats::Verdict::equivalent) change = "unchanged";
    if (row->verdict == stats::Verdict::inconclusive)
      change = section.is_spoiled ? "no verdict" : fmt::format("{}?", change);
    table.rows.push_back({row_title(*row), before.text, after.text, change, doubt});
  }
  return without_blanks(std::move(table));
}

std::string sides_sentence(const compare::Comparison& comparison) {
  std::vector<std::string> parts;
  for (const compare::Side& side : comparison.sides) {
    parts.push_back(
        fmt::format("{} of {}{}", text::counted(side.run_count(), "run"), side.name,
                    side.boots() == 0 ? "" : " in " + text::counted(side.boots(), "boot")));
  }
  const compare::Section& section = comparison.sections.front();
  compare::Runs runs = section.before;
  runs.insert(runs.end(), section.after.begin(), section.after.end());
  return fmt::format("From {}.{}", text::listed(parts),
                     section.is_spoiled ? "" : ' ' + grade_sentence(runs));
}

}  // namespace

bool fits_first_screen(const compare::Comparison& comparison) {
  return comparison.sections.size() == 1 && comparison.sides.size() == 2 && !comparison.is_history;
}

void write_first_screen(TextPage& page, const compare::Comparison& comparison) {
  const compare::Section& section = comparison.sections.front();
  const Finding finding = finding_of(comparison);
  page.paragraph(finding.text());
  if (const std::string outcome = gate_line(comparison); !outcome.empty()) page.paragraph(outcome);
  const std::vector<const compare::Row*> rows = rows_in_brief(section);
  page.table_if_any(
      brief_table(section, std::span(rows).first(std::min(rows.size(), kMostBriefRows))));
  page.gap();
  page.paragraph(sides_sentence(comparison));
  Sentences notes = finding.remarks;
  for (const model::Warning& warning : comparison.warnings) {
    if (std::ranges::count(kToldElsewhere, warning.code) == 0) notes.push_back(warning.message);
  }
  const std::size_t shown = std::min(notes.size(), kMostBriefNotes);
  for (const std::string& note : std::span(notes).first(shown)) page.item(note);
  if (!finding.next_step.empty())
    page.paragraph("A ? marks what is not proved. " + finding.next_step);
  page.paragraph(fmt::format(
      "--all shows {}{}every interval, and what differs.",
      rows.size() > kMostBriefRows ? text::counted(rows.size() - kMostBriefRows, "more test") + ", "
                                   : "",
      notes.size() > shown ? text::counted(notes.size() - shown, "more note") + ", " : ""));
  write_decision(page, comparison);
  write_gate(page, comparison, Detail::what_moved);
}

}  // namespace mitibench::report
