#include "model/run.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include <fmt/ranges.h>

#include "text/digest.h"
#include "text/units.h"

namespace mitibench::model {

void Series::add(const Trial& trial) {
  if (trial.status != Status::ok) {
    errors.push_back({trial.round, trial.status, trial.reason});
    return;
  }
  constexpr double kAbsent = std::numeric_limits<double>::quiet_NaN();
  samples.push_back({trial.value(), trial.round.value_or(0)});
  ops.push_back(trial.ops);
  if (!trial.boot.empty() || !boots.empty()) {
    boots.resize(samples.size());
    boots.back() = trial.boot;
  }
  own_figure = own_figure || trial.has_own_figure();
  sliced = sliced || trial.cycles || trial.relative_floor;
  Sample& sample = samples.back();
  sample.undisturbed_ns =
      static_cast<float>(sample.value * (trial.cycles ? trial.cycles->relative_time
                                                      : trial.relative_floor.value_or(0)));
  if (const auto& cycles = trial.cycles) {
    sample.cycle_ns = static_cast<float>(cycles->cycle_ns);
    sample.level = static_cast<float>(cycles->level);
    sample.stall_factor = static_cast<float>(cycles->stall_factor);
  }
  for (const auto& [name, value] : trial.metrics()) {
    auto& column = metrics[name];
    column.resize(samples.size(), kAbsent);
    column.back() = value;
  }
  for (auto& [name, column] : metrics) column.resize(samples.size(), kAbsent);
  for (const auto& [name, histogram] : trial.histograms) histograms[name].merge(histogram);
}

Status Series::status() const {
  if (std::ranges::count(errors, Status::failed, &TrialError::status) > 0) return Status::failed;
  return samples.empty() ? Status::skipped : Status::ok;
}

std::string Series::reason() const {
  const Status overall = status();
  if (overall == Status::ok) return "";
  const auto first = std::ranges::find(errors, overall, &TrialError::status);
  if (first == errors.end()) return "the run ended before it was measured";
  if (samples.empty()) return first->reason;
  return fmt::format("{} of {} trials failed: {}", errors.size(), errors.size() + samples.size(),
                     first->reason);
}

const Series* Run::find(std::size_t case_index, std::size_t variant_index) const {
  const auto place = [](const Series& s) { return std::pair(s.case_index, s.variant_index); };
  const std::pair wanted(case_index, variant_index);
  const auto found = std::ranges::lower_bound(series, wanted, {}, place);
  return found != series.end() && place(*found) == wanted ? &*found : nullptr;
}

void Run::set_stopping_rule(const StoppingRule& rule) {
  rounds = rule.rounds;
  precisions = rule.precisions;
  max_time_ns = rule.max_time_ns;
  max_rounds = rule.max_rounds;
}

bool Run::has_failure() const {
  return std::ranges::count(series, Status::failed, &Series::status) > 0 ||
         std::ranges::count(warnings, kPluginFailed, &Warning::code) > 0 ||
         std::ranges::count(warnings, kNotSaved, &Warning::code) > 0;
}

std::string Run::identity() const {
  if (!imported) return id;
  // A file without a date of its own is dated when it is imported.
  const bool is_dated = created_us == 0 || started != text::format_time(created_us / 1'000'000);
  std::string all =
      fmt::format("{}\n{}\n{}\n{}\n{}\n", label, machine, tool, is_dated ? started : "", meta);
  for (const Series& one : series) {
    all += fmt::format("{}\n{} {}\n{}", case_of(one).name, case_of(one).unit,
                       case_of(one).higher_is_better, one.errors.size());
    for (const Sample& sample : one.samples) all += fmt::format(" {}", sample.value);
  }
  return text::digest(all, 16);
}

}  // namespace mitibench::model
