#include "report/text/baseline.h"

#include <fmt/format.h>

#include <cmath>

#include "compare/sensitivity.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

std::string loss_text(double loss) {
  return fmt::format("{:.0f}%", std::ceil(loss * 100 - 1e-9));
}

}  // namespace

void write_baseline(Page& page, const compare::Runs& runs) {
  const auto sensitivity = compare::sensitivity_of(runs);
  if (!sensitivity) return;
  const std::string& label = runs.front()->label;
  page.heading(label.empty() ? "As a baseline" : "The baseline " + label);
  page.paragraph(
      fmt::format("It has {} from {}. Against as many after an update, the smallest loss "
                  "that it could show is about:",
                  text::counted(sensitivity->runs, "run"),
                  sensitivity->boots == 0 ? "an unknown number of boots"
                                          : text::counted(sensitivity->boots, "boot")),
      2);
  // The cases come in order of their loss, so those that round alike are next to each other.
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  for (const auto& [name, loss] : sensitivity->cases) {
    const std::string size = loss ? loss_text(*loss) : "too noisy";
    if (groups.empty() || groups.back().first != size) groups.push_back({size, {}});
    groups.back().second.push_back(name);
  }
  Table table{{{"Loss", true}, {"In"}}};
  for (const auto& [size, names] : groups) table.rows.push_back({size, text::join(names, ", ")});
  page.table(table);
  page.paragraph(
      "To see smaller losses, measure in more boots before you update. You cannot go back for "
      "them.",
      2);
}

}  // namespace mitibench::report
