#include "report/words/power.h"

#include <fmt/format.h>

#include <cmath>

#include "text/strings.h"

namespace mitibench::report {
namespace {

bool is_draw(const compare::Row& row) {
  return row.item().workload == model::kPowerDraw;
}

}  // namespace

stats::Change shown_change(const compare::Row& row) {
  stats::Change lead = row.lead();
  if (!model::is_power(row.item()) || !is_draw(row)) return lead;
  const auto in_watts = [](double change) { return 1 / (1 + change) - 1; };
  lead.change = in_watts(lead.change);
  if (lead.interval) lead.interval = {in_watts(lead.interval->high), in_watts(lead.interval->low)};
  return lead;
}

std::string power_in_words(const compare::Row& row) {
  const double change = shown_change(row).change;
  return fmt::format("{:.0f}% {} {}", std::abs(change) * 100, change < 0 ? "less" : "more",
                     is_draw(row) ? "power" : "work for each joule");
}

std::string power_sentence(const compare::Section& section) {
  std::vector<std::string> parts;
  for (const compare::Row& row : section.rows) {
    if (model::is_power(row.item()) && row.lead().moved())
      parts.push_back((is_draw(row) ? "draws " : "does ") + power_in_words(row));
  }
  return parts.empty() ? "" : fmt::format("Under sustained load the CPU {}.", text::listed(parts));
}

std::string power_in_brief(const compare::Section& section) {
  for (const compare::Row& row : section.rows) {
    if (model::is_power(row.item()) && is_draw(row) && row.lead().moved())
      return row.lead().change > 0 ? ", and draws less power" : ", and draws more power";
  }
  return "";
}

}  // namespace mitibench::report
