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

std::string power_in_words(const compare::Row& row) {
  // A row's change is positive where it is for the better, which for watts is downwards.
  const double change = is_draw(row) ? 1 / (1 + row.lead().change) - 1 : row.lead().change;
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
