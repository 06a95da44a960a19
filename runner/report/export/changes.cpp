// Exports CSV with a line for each row of a comparison.
#include <fmt/format.h>

#include "compare/grouping.h"
#include "report/export/formats.h"
#include "report/tables/comparison_tables.h"
#include "text/csv.h"
#include "text/strings.h"

namespace mitibench::report {

std::string export_changes(const compare::Comparison& comparison, Detail /*detail*/) {
  std::string csv =
      "machine,side,against,case,title,change,low,high,verdict,variant,verdict_from,before,after,"
      "unit,board,remarks\n";
  for (const compare::Section& section : comparison.sections) {
    for (const compare::Row& row : section.rows) {
      const stats::Change lead = row.lead();
      const std::set<std::string> remarks = row.remarks();
      const compare::Figures figures = row.lead_figures();
      const auto cell = [](const std::string& words) { return text::csv_text(words); };
      csv += fmt::format(
          "{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", cell(row.machine), cell(row.side),
          cell(row.against), cell(row.item().name), cell(titled_item(row).title_or_name()),
          lead.change,
          lead.interval ? fmt::format("{},{}", lead.interval->low, lead.interval->high) : ",",
          to_text(row.verdict), cell(row.variant().name), to_text(row.verdict_from), figures.before,
          figures.after, cell(row.item().unit),
          section.machines > 1
              ? ""
              : cell(compare::group_value(*section.after.front(), "board").value_or("")),
          text::join({remarks.begin(), remarks.end()}, " "));
    }
  }
  return csv;
}

}  // namespace mitibench::report
