#include "import/imported.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mitigations/decode.h"
#include "model/result_lines.h"
#include "model/run_builder.h"
#include "model/side_order.h"
#include "text/digest.h"
#include "text/error.h"
#include "text/home.h"

namespace mitibench::importers {
namespace {

constexpr const char* kImportedVariant = "default";

}  // namespace

void Imported::add(model::Case item, model::Trial trial) {
  item.name = text::hide_home(item.name, home_);
  item.workload = text::hide_home(item.workload, home_);
  trial.reason = text::hide_home(trial.reason, home_);
  if (item.name.empty()) throw text::InputError(": a row has no name");
  constexpr std::size_t kMostBytes = std::size_t{32} << 20;
  const auto [entry, added] = index_and_rounds_.try_emplace(item.name, cases_.size(), 0);
  if (added) cases_.push_back(item);
  if (cases_.size() > kMostCases || trial_lines_.size() > kMostBytes) {
    throw text::InputError(": it is over the limit of 20,000 cases or 32 MiB of trials; split it");
  }
  auto& [index, rounds] = entry->second;
  if (cases_[index].unit != item.unit) {
    throw text::InputError(
        fmt::format(": '{}' is given in both {} and {}; use one unit or two names", item.name,
                    cases_[index].unit, item.unit));
  }
  if (cases_[index].higher_is_better != item.higher_is_better)
    throw text::InputError(fmt::format(": '{}' is given with both directions; use one", item.name));
  if (trial.status == model::Status::ok && !(trial.value() >= 1e-30 && trial.value() <= 1e30)) {
    trial.status = model::Status::failed;
    trial.reason = "the tool gave no positive figure";
  }
  trial.case_name = item.name;
  trial.variant = kImportedVariant;
  trial.round = rounds++;
  std::erase_if(trial.given_metrics,
                [](const auto& metric) { return !std::isfinite(metric.second); });
  trial_lines_ += model::trial_line(trial);
  trials_.push_back(std::move(trial));
}

void Imported::warn(model::Warning warning, const std::string& case_name) {
  warning.message = text::hide_home(warning.message, home_);
  warnings_.emplace_back(warning, text::hide_home(case_name, home_));
  warning_lines_ += model::warning_line(warning, warnings_.back().second);
}

std::string Imported::digest() const {
  return text::digest(side + model::opening_lines(header({})) + trial_lines_ + model::end_line(),
                      12);
}

model::Run Imported::header(model::Run run) const {
  run.tool = tool;
  run.imported = true;
  run.build = build;
  if (!started.empty()) run.started = started;
  run.variants = {{kImportedVariant, {}}};
  run.cases = cases_;
  for (const auto& [name, entry] : index_and_rounds_)
    run.rounds = std::max(run.rounds, entry.second);
  return run;
}

std::string Imported::as_text(const model::Run& run) const {
  return model::opening_lines(header(run)) + trial_lines_ + warning_lines_ + model::end_line();
}

model::Run Imported::as_run(model::Run run) const {
  run.state = mitigations::decode(run.evidence);
  model::RunBuilder builder(header(std::move(run)));
  for (const model::Trial& trial : trials_) builder.add_trial(trial);
  for (const auto& [warning, case_name] : warnings_) builder.add_warning(warning, case_name);
  builder.mark_complete();
  return std::move(builder).take();
}

Imported& ImportedSides::side(const std::string& name) {
  constexpr std::size_t kMostSides = 100;
  const std::string shown = text::hide_home(name, home_);
  const auto found = std::ranges::find(sides_, shown, &Imported::side);
  if (found != sides_.end()) return *found;
  if (sides_.size() == kMostSides)
    throw text::InputError(": it is over the limit of 100 sides; split it");
  return sides_.emplace_back(shown, home_);
}

std::vector<Imported> ImportedSides::take() && {
  std::vector<Imported> found;
  for (Imported& one : sides_) {
    if (!one.empty()) found.push_back(std::move(one));
  }
  model::put_earliest_first(found, &Imported::side);
  if (found.size() == 1) found.front().side.clear();
  return found;
}

void check_agreement(Imported& imported, const std::string& case_name, const char* figures,
                     double one, double other, double rounding) {
  if (std::abs(one - other) <= 0.01 * std::abs(one) + rounding) return;
  imported.warn({"figures_disagree",
                 fmt::format("The file's {} do not agree, and the first is used.", figures),
                 "Check whether the file was edited, or comes from another tool."},
                case_name);
}

model::Case named_case(const std::string& name, const std::string& unit, bool higher_is_better) {
  return {.name = name,
          .workload = name,
          .variants = {kImportedVariant},
          .unit = unit,
          .higher_is_better = higher_is_better,
          .control = name == model::kClock || name == model::kInteger,
          .device_bound = name.starts_with("storage.")};
}

}  // namespace mitibench::importers
