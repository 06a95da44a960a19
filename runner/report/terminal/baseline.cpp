#include "report/terminal/baseline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compare/sensitivity.h"
#include "figures/metrics.h"
#include "figures/series_ref.h"
#include "figures/validity.h"
#include "report/words/figures.h"
#include "report/words/validity.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

std::string loss_text(std::optional<double> loss) {
  return loss ? fmt::format("{:.0f}%", std::ceil(*loss * 100 - 1e-9)) : "too noisy";
}

bool is_spoiled(const compare::Runs& runs) {
  return figures::validity_of(runs).grade == figures::Grade::spoiled;
}

void write_opening(Page& page, const compare::Sensitivity& sensitivity, const std::string& label) {
  page.heading(label.empty() ? "As a baseline" : "The baseline " + label);
  page.paragraph(
      fmt::format("It has {} from {}. Against as many after an update, the smallest loss "
                  "that it could show is about:",
                  text::counted(sensitivity.runs, "run"),
                  sensitivity.boots == 0 ? "an unknown number of boots"
                                         : text::counted(sensitivity.boots, "boot")),
      2);
}

/// The case in the run that has its median figure; nothing if no run measured it.
std::optional<figures::SeriesRef> median_of(const compare::Runs& runs, const std::string& name) {
  std::vector<figures::SeriesRef> all;
  for (const model::Run* run : runs) {
    const auto found = std::ranges::find_if(run->series, [&](const model::Series& series) {
      return run->case_of(series).name == name && !series.samples.empty();
    });
    if (found != run->series.end()) all.push_back({run, &*found});
  }
  if (all.empty()) return std::nullopt;
  std::ranges::sort(all, {}, [](const auto& one) { return figures::value_of(*one.series); });
  return all[all.size() / 2];
}

constexpr const char* kMoreBoots =
    "To see smaller losses, measure in more boots before you update. You cannot go back for them.";

}  // namespace

void write_baseline_in_full(Page& page, const compare::Runs& runs) {
  const auto sensitivity = compare::sensitivity_of(runs);
  if (!sensitivity || is_spoiled(runs)) return;
  write_opening(page, *sensitivity, runs.front()->label);
  Table table{{{"Test"}, {"Speed", true}, {"Smallest loss", true}}};
  for (const model::Case& item : runs.front()->cases) {
    const auto seen = median_of(runs, item.name);
    if (!seen) continue;
    const auto loss =
        std::ranges::find(sensitivity->cases, item.name, &compare::SmallestLoss::case_name);
    table.rows.push_back({item.title_or_name(), show_speed(*seen->run, *seen->series),
                          loss == sensitivity->cases.end() ? "" : loss_text(loss->loss)});
  }
  page.table(table);
  page.gap();
  page.paragraph(grade_sentence(runs) + ' ' + kMoreBoots, 2);
  std::vector<model::Warning> warnings;
  for (const model::Run* run : runs) {
    for (const model::Warning& warning : run->warnings) {
      if (std::ranges::count(warnings, warning.code, &model::Warning::code) == 0)
        warnings.push_back(warning);
    }
  }
  page.warnings(warnings);
}

void write_baseline(Page& page, const compare::Runs& runs) {
  const auto sensitivity = compare::sensitivity_of(runs);
  if (!sensitivity || is_spoiled(runs)) return;
  write_opening(page, *sensitivity, runs.front()->label);
  // The cases come in order of their loss, so those that round alike are next to each other.
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  for (const auto& [name, loss] : sensitivity->cases) {
    const std::string size = loss_text(loss);
    if (groups.empty() || groups.back().first != size) groups.push_back({size, {}});
    groups.back().second.push_back(median_of(runs, name).value().item().short_name());
  }
  Table table{{{"Loss", true}, {"In"}}};
  for (const auto& [size, names] : groups) table.rows.push_back({size, text::join(names, ", ")});
  page.table(table);
  page.paragraph(kMoreBoots, 2);
}

}  // namespace mitibench::report
