#include "report/terminal/comparison.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/tables/comparison_tables.h"
#include "report/tables/decision_table.h"
#include "report/tables/metric_tables.h"
#include "report/terminal/gate.h"
#include "report/terminal/history.h"
#include "report/words/finding.h"
#include "report/words/remarks.h"

namespace mitibench::report {
namespace {

bool is_long(const compare::Comparison& comparison) {
  constexpr std::size_t kMostRows = 40;
  constexpr std::size_t kMostSections = 3;
  std::size_t rows = 0;
  for (const compare::Section& section : comparison.sections) rows += section.rows.size();
  return rows > kMostRows || comparison.sections.size() > kMostSections ||
         !comparison.judging.candidate.empty();
}

/// The only section's finding has been told already, at the top.
void write_finding(Page& page, const compare::Comparison& comparison,
                   const compare::Section& section) {
  const Finding finding = finding_of(comparison, section);
  if (comparison.sections.size() > 1) page.paragraph(finding.text(), 2);
  for (const std::string& remark : finding.remarks) page.paragraph(remark, 2);
}

void write_every_row(Page& page, const compare::Comparison& comparison) {
  page.heading("Sides");
  page.table(sides_table(comparison));
  for (const compare::Section& section : comparison.sections) {
    page.heading(section_title(comparison, section));
    write_finding(page, comparison, section);
    page.table_if_any(differences_table(section));
    page.table_if_any(rows_table(section, true));
    page.table_if_any(rows_table(section, false));
    page.table_if_any(storage_table(section));
    page.table_if_any(counters_table(section));
    page.table_if_any(families_table(section));
    page.table_if_any(unrecorded_table(section));
    page.gap();
    for (const std::string& note : section_notes(section)) page.paragraph(note, 2);
    if (const std::string advice = section_advice(section); !advice.empty())
      page.paragraph(advice, 2);
  }
}

Table overview_table(const compare::Comparison& comparison) {
  Table table{{{"Comparison"},
               {"Slower", true},
               {"Faster", true},
               {"Equivalent", true},
               {"Inconclusive", true},
               {"Not compared", true}}};
  for (const compare::Section& section : comparison.sections) {
    auto& cells = table.rows.emplace_back(1, section_title(comparison, section));
    for (const auto verdict : {stats::Verdict::slower, stats::Verdict::faster,
                               stats::Verdict::equivalent, stats::Verdict::inconclusive}) {
      cells.push_back(
          std::to_string(std::ranges::count(section.rows, verdict, &compare::Row::verdict)));
    }
    cells.push_back(section.uncompared == 0 ? "-" : std::to_string(section.uncompared));
  }
  return without_blanks(std::move(table));
}

/// The limits keep this short enough for a comment on a pull request.
void write_what_moved(Page& page, const compare::Comparison& comparison) {
  constexpr std::size_t kMostSections = 12;
  constexpr std::size_t kMostRows = 25;
  page.heading("Overview");
  if (comparison.sections.empty()) {
    page.paragraph("Nothing could be compared.", 2);
    return;
  }
  page.table(overview_table(comparison));
  std::size_t sections = 0;
  bool cut = false;
  for (const compare::Section& section : comparison.sections) {
    compare::Section moved = section;
    std::erase_if(moved.rows, [](const compare::Row& row) { return !is_noteworthy(row); });
    if (moved.rows.empty()) continue;
    cut = cut || ++sections > kMostSections || moved.rows.size() > kMostRows;
    if (sections > kMostSections) break;
    std::ranges::stable_sort(moved.rows, {}, [](const compare::Row& row) {
      return std::pair(!row.lead().moved(), row.lead().change);
    });
    moved.rows.resize(std::min(moved.rows.size(), kMostRows));
    page.heading(section_title(comparison, section));
    write_finding(page, comparison, section);
    page.table_if_any(differences_table(section));
    page.table_if_any(rows_table(moved, true));
    page.table_if_any(rows_table(moved, false));
  }
  page.gap();
  page.paragraph(fmt::format(
      "Only {}the rows that moved, or may have moved far, are shown. --all prints every row.",
      cut ? "some of " : ""));
}

}  // namespace

void write_comparison(Page& page, const compare::Comparison& comparison, Detail detail) {
  page.paragraph(finding_of(comparison).text());
  // A reader of a pull request or a long log looks for the outcome first.
  if (const std::string outcome = gate_line(comparison); !outcome.empty()) page.paragraph(outcome);
  if (comparison.is_history) write_history(page, comparison);
  if (comparison.is_history && detail == Detail::what_moved) {
    page.warnings(history_warnings(comparison));
  } else {
    const bool brief = detail == Detail::what_moved && is_long(comparison);
    brief ? write_what_moved(page, comparison) : write_every_row(page, comparison);
    page.table_if_any(attribution_table(comparison));
    page.table_if_any(unmatched_table(comparison));
    page.warnings(comparison.warnings);
    page.gap();
    page.paragraph(judging_line(comparison));
    write_decision(page, comparison);
  }
  write_gate(page, comparison, detail);
}

}  // namespace mitibench::report
