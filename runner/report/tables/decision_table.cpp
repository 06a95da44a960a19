#include "report/tables/decision_table.h"

#include <fmt/format.h>

#include <cmath>

#include "compare/attribution.h"
#include "compare/decision.h"
#include "report/tables/comparison_tables.h"
#include "report/words/names.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

/// Each proved change, and then the most that the other rows may lose.
std::string cost_cell(const compare::Tradeoff& tradeoff) {
  if (tradeoff.section->is_in_doubt())
    return "Unknown: a side is spoiled, or the conditions differ.";
  if (tradeoff.rows.empty()) return "Unknown: no application was measured.";
  std::vector<std::string> sentences;
  std::vector<std::string> unknown;
  std::size_t bounded = 0;
  double most = 0;
  for (const compare::Row* row : tradeoff.rows) {
    const stats::Change lead = row->lead();
    const auto interval = lead.useful_interval();
    if (lead.moved()) {
      const double loss = compare::loss_for(lead.change);
      sentences.push_back(fmt::format("{} is {:.1f}% {}.", row_title(*row), std::abs(loss) * 100,
                                      loss > 0 ? "slower" : "faster"));
    } else if (interval && row->vetoes.empty()) {
      ++bounded;
      most = std::max(most, compare::loss_for(interval->high));
    } else {
      unknown.push_back(row_title(*row));
    }
  }
  if (bounded > 0) {
    sentences.push_back(fmt::format(
        "{}; at most {:.0f}%.", sentences.empty() ? "None is proved" : "No other loss is proved",
        std::max(std::ceil(most * 100), 1.0)));
  }
  if (!unknown.empty()) sentences.push_back(fmt::format("Unknown for {}.", text::listed(unknown)));
  return text::join(sentences, " ");
}

std::string exposure_cell(const model::Exposure& exposure) {
  std::vector<std::string> parts = model::names_of(exposure.opens_here);
  for (const std::string& name : exposure.not_understood)
    parts.push_back("attacks through " + name);
  return parts.empty() ? "none that is known for this CPU" : text::join(parts, ", ");
}

}  // namespace

void write_decision(Page& page, const compare::Comparison& comparison) {
  Table table{
      {{"Protection against"}, {"Its cost to applications"}, {"Turning it off would expose"}}};
  std::set<model::Vector> named;
  for (const compare::Tradeoff& tradeoff : compare::tradeoffs_of(comparison)) {
    const compare::Section& section = *tradeoff.section;
    const model::Exposure& exposure = tradeoff.exposure;
    std::string subject =
        text::listed(exposure.lost.empty() ? exposure.not_affected : exposure.lost);
    if (section.side == compare::kAllOff) subject = "Everything";
    subject += fmt::format(" ({})", section.side);
    if (comparison.is_fleet()) subject += " on " + machine_title(comparison, section.machine);
    table.rows.push_back({subject, cost_cell(tradeoff), exposure_cell(exposure)});
    named.insert(exposure.opens_here.begin(), exposure.opens_here.end());
  }
  if (table.rows.empty()) return;
  page.heading("What each protection costs, and what it prevents");
  page.table(table);
  page.gap();
  for (const model::Vector vector : named)
    page.item(fmt::format("{}: {}.", model::names_of({vector}).front(), model::meaning_of(vector)));
  page.paragraph(
      "Whether a cost is worth paying depends on who can run code on the machine, which "
      "no benchmark can tell.",
      2);
}

}  // namespace mitibench::report
