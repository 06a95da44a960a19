#include "figures/slimming.h"

#include <algorithm>

#include "figures/metrics.h"

namespace mitibench::figures {
namespace {

/// Unlike clear(), this gives the memory back.
template <typename Container>
void release(Container& container) {
  Container().swap(container);
}

void slim_series(model::Series& series) {
  series.pooled_metrics = metrics_of(series);
  // Tails are judged trial by trial, and interruptions from their histogram and the trials' times.
  std::erase_if(series.metrics, [](const auto& column) {
    return !column.first.ends_with(model::kP99.suffix) &&
           !column.first.ends_with(model::kP999.suffix);
  });
  series.histograms.erase(std::string(model::kLatency));
  if (series.histograms.empty()) release(series.ops);
  release(series.tag);
}

}  // namespace

void slim(model::Run& run) {
  release(run.evidence.values);
  release(run.profile_json);
  release(run.price_trials);
  release(run.state.actions);
  std::erase_if(run.state.facts,
                [](const model::Fact& fact) { return !model::is_known(fact.value); });
  run.state.facts.shrink_to_fit();
  for (auto& [name, mitigation] : run.state.mitigations) {
    release(mitigation.cves);
    release(mitigation.running);
  }
  for (model::Case& item : run.cases) {
    release(item.variants);
    release(item.details);
  }
  for (model::Series& series : run.series) slim_series(series);
}

}  // namespace mitibench::figures
