#include "model/run_builder.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/titles.h"
#include "text/error.h"

namespace mitibench::model {

RunBuilder::RunBuilder(Run header) : run_(std::move(header)) {
  add_titles(run_.cases);
  for (std::size_t c = 0; c < run_.cases.size(); ++c) {
    const Case& item = run_.cases[c];
    if (!case_indexes_.emplace(item.name, c).second) {
      throw text::InputError(fmt::format("the case '{}' is listed twice", item.name));
    }
    for (std::size_t v = 0; v < run_.variants.size(); ++v) {
      if (std::ranges::count(item.variants, run_.variants[v].name) > 0) {
        run_.series.push_back({c, v, run_.state.tag});
      }
    }
  }
}

void RunBuilder::set_evidence(Evidence evidence, State state) {
  run_.evidence = std::move(evidence);
  run_.state = std::move(state);
  for (Series& series : run_.series) {
    if (series.samples.empty()) series.tag = run_.state.tag;
  }
}

void RunBuilder::add_trial(const Trial& trial) {
  Series& series = series_of(trial);
  if (trial.status == Status::ok) {
    const double value = trial.value();
    if (!trial.round || !(value >= 1e-30 && value <= 1e30)) {
      throw text::InputError("a trial marked ok has no round or no positive figure");
    }
    if (!series.samples.empty() && series.samples.back().round >= *trial.round) {
      throw text::InputError("a trial is repeated or out of order");
    }
    if (series.samples.empty() && !trial.tag.empty()) series.tag = trial.tag;
  }
  series.add(trial);
  if (trial.cycles) add_level(trial.cycles->level);
}

void RunBuilder::add_price_trial(const PriceTrial& trial) {
  run_.price_trials.push_back(trial);
  add_level(trial.level);
}

void RunBuilder::add_level(double level) {
  constexpr std::size_t kFewestTrials = 3;
  if (level <= 0) return;
  levels_.insert(std::ranges::upper_bound(levels_, level), level);
  run_.level = lowest_level(levels_, kFewestTrials);
}

void RunBuilder::add_warning(const Warning& warning, const std::string& case_name) {
  const auto found = case_indexes_.find(case_name);
  if (found != case_indexes_.end()) run_.cases[found->second].marks.insert(warning.code);
  add_once(run_.warnings, warning);
}

Run RunBuilder::take() && {
  run_.cases.shrink_to_fit();
  run_.series.shrink_to_fit();
  run_.price_trials.shrink_to_fit();
  for (Series& series : run_.series) {
    series.samples.shrink_to_fit();
    series.ops.shrink_to_fit();
    for (auto& [name, column] : series.metrics) column.shrink_to_fit();
  }
  return std::move(run_);
}

Series& RunBuilder::series_of(const Trial& trial) {
  const auto item = case_indexes_.find(trial.case_name);
  const auto variant = std::ranges::find(run_.variants, trial.variant, &Variant::name);
  const Series* series = item == case_indexes_.end()
                             ? nullptr
                             : run_.find(item->second, variant - run_.variants.begin());
  if (series == nullptr) {
    throw text::InputError(
        fmt::format("the header does not list '{}' under '{}'", trial.case_name, trial.variant));
  }
  return run_.series[series - run_.series.data()];
}

}  // namespace mitibench::model
