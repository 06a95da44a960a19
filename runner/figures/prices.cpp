#include "figures/prices.h"

#include <algorithm>
#include <cmath>

#include "figures/figure.h"
#include "stats/moderated_t.h"

namespace mitibench::figures {
namespace {

constexpr std::size_t kFewestPairs = 6;

Price price_of(const model::ActiveMechanism& mechanism, const model::Run& run,
               const std::string& core_kind) {
  Price price{.mechanism = mechanism, .core_kind = core_kind};
  if (mechanism.obstacle) return price;
  const model::Mechanism row = mechanism.row();
  std::vector<model::PriceTrial> trials;
  for (const model::PriceTrial& trial : run.price_trials) {
    if (trial.workload != row.workload || trial.core_kind != core_kind) continue;
    price.failure = trial.reason;
    trials.push_back(trial);
  }
  if (trials.size() < kFewestPairs || !price.failure.empty()) {
    price.mechanism.obstacle =
        run.priced ? model::NoPrice::not_measured : model::NoPrice::not_asked;
    return price;
  }
  // A machine whose cores are always shared pays the price of a shared core.
  const auto was_shared = [&](const model::PriceTrial& trial) {
    return !model::is_on_level(trial.level, run.level);
  };
  if (trials.size() - std::ranges::count_if(trials, was_shared) >= kFewestPairs)
    std::erase_if(trials, was_shared);
  std::vector<double> cycles;
  std::vector<double> times_ns;
  for (const model::PriceTrial& trial : trials) {
    cycles.push_back(trial.mitigated_cycles - trial.plain_cycles);
    times_ns.push_back(cycles.back() * trial.cycle_ns);
  }
  const stats::Location time = stats::median_location(times_ns);
  const double width =
      stats::half_width({.expected = time.error}, stats::kThresholds.alpha).value();
  PriceFigures figures{time.centre, stats::median(cycles).value_or(0), time.centre - width,
                       time.centre + width};
  // The system call was timed on the fastest kind of core.
  const double call_ns =
      core_kind == "efficiency" ? HUGE_VAL : null_system_call_ns(run).value_or(HUGE_VAL);
  // A copy that takes longer than a whole system call is not what the kernel runs in each.
  if (row.once_per_system_call && figures.low_ns > 0 && figures.ns < call_ns) {
    figures.calls_per_s_for_one_percent = 0.01 * 1e9 / figures.ns;
    if (std::isfinite(call_ns)) figures.share_of_system_call = figures.ns / call_ns;
  }
  price.figures = figures;
  return price;
}

}  // namespace

std::vector<Price> prices_of(const model::Run& run) {
  std::vector<Price> prices;
  for (const model::ActiveMechanism& mechanism : model::active_mechanisms(run.state)) {
    std::set<std::string, std::greater<>> kinds;
    for (const model::PriceTrial& trial : run.price_trials) {
      if (!mechanism.obstacle && trial.workload == mechanism.row().workload)
        kinds.insert(trial.core_kind);
    }
    if (kinds.empty()) kinds.emplace();
    for (const std::string& kind : kinds) prices.push_back(price_of(mechanism, run, kind));
  }
  return prices;
}

std::optional<double> null_system_call_ns(const model::Run& run) {
  if (run.imported || run.state.is("platform.emulated")) return std::nullopt;
  for (const model::Series& series : run.series) {
    const model::Case& item = run.case_of(series);
    if (item.workload != "syscall.null" || item.threads != 1 ||
        !run.variant_of(series).mitigate.empty())
      continue;
    const auto undisturbed = undisturbed_of({&run, &series});
    return undisturbed ? undisturbed->value : value_of(series);
  }
  return std::nullopt;
}

}  // namespace mitibench::figures
