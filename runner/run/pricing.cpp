#include "run/pricing.h"

#include <algorithm>
#include <set>

#include "model/mechanism.h"

namespace mitibench::run {
namespace {

constexpr int kFewestPairs = 9;
constexpr int kMostPairs = 21;
/// A loop's trial lasts about 3 ms, so that prices take little of a run's time.
constexpr double kPriceSliceNs = 40e3;
constexpr std::uint64_t kPriceSlices = 50;
constexpr double kPriceTimeoutNs = 10e9;

model::Trial trial_in(const trial::Reply& reply) {
  if (!reply.ok()) throw model::Refusal{reply.trial.status, reply.trial.reason};
  if (!(reply.trial.op_ns() > 0))
    throw model::Refusal{model::Status::failed, "the clock did not advance"};
  return reply.trial;
}

double cycles_for_a_pass(const model::Trial& trial) {
  const model::Cycles& cycles = trial.cycles.value();
  return trial.op_ns() * cycles.relative_time / cycles.cycle_ns;
}

}  // namespace

void Pricer::calibrate() {
  if (!schedule_.profile.prices) return;
  std::set<std::string> workloads;
  for (const model::ActiveMechanism& active : model::active_mechanisms(recorder_.run().state)) {
    if (!active.obstacle) workloads.emplace(active.row().workload);
  }
  for (const std::string& workload : workloads) {
    for (const auto& [kind, cpu] : schedule_.price_cpus) {
      try {
        sequences_.push_back(
            {calibrated(workload, "mitigated", cpu), calibrated(workload, "plain", cpu), kind});
      } catch (const model::Refusal& refusal) {
        recorder_.add(
            model::PriceTrial{.workload = workload, .reason = refusal.reason, .core_kind = kind});
      }
    }
  }
}

void Pricer::add_pairs() {
  if (pairs_made_ == kMostPairs) return;
  ++pairs_made_;
  std::erase_if(sequences_, [&](const Pair& pair) {
    model::PriceTrial trial{.workload = pair.mitigated.workload, .core_kind = pair.core_kind};
    try {
      // Each loop is counted in cycles of its own process, since the clock may move between them.
      const model::Trial mitigated = time(pair.mitigated);
      const model::Trial plain = time(pair.plain);
      trial.mitigated_cycles = cycles_for_a_pass(mitigated);
      trial.plain_cycles = cycles_for_a_pass(plain);
      trial.cycle_ns = mitigated.cycles.value().cycle_ns;
      const double level = mitigated.cycles.value().level;
      if (model::is_on_level(plain.cycles.value().level, level)) trial.level = level;
    } catch (const model::Refusal& refusal) {
      trial.reason = refusal.reason;
    }
    recorder_.add(trial);
    return !trial.reason.empty();
  });
}

void Pricer::finish() {
  while (pairs_made_ < kFewestPairs) add_pairs();
}

trial::Request Pricer::calibrated(const std::string& workload, const char* loop, int cpu) {
  trial::Request request{.step = trial::Step::calibrate,
                         .plugin = schedule_.price_plugin,
                         .workload = workload,
                         .params = {{"loop", loop}},
                         .cpus = {cpu},
                         .ops = std::uint64_t{1} << 62,
                         .trial_time_ns = kPriceSliceNs * kPriceSlices};
  const double pass_ns = trial_in(runner_.ask(request, kPriceTimeoutNs)).op_ns();
  request.step = trial::Step::measure;
  request.slice_ops = static_cast<std::uint64_t>(kPriceSliceNs / pass_ns) + 1;
  request.ops = kPriceSlices * request.slice_ops;
  request.warm_up_ops = request.slice_ops;
  return request;
}

model::Trial Pricer::time(const trial::Request& request) {
  model::Trial trial = trial_in(runner_.ask(request, kPriceTimeoutNs));
  if (!trial.cycles)
    throw model::Refusal{model::Status::failed, "the CPU's counter did not advance"};
  return trial;
}

}  // namespace mitibench::run
