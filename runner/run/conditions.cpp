#include "run/conditions.h"

#include <algorithm>
#include <cmath>

#include "figures/figure.h"
#include "figures/metrics.h"
#include "stats/statistics.h"
#include "trial/client.h"

namespace mitibench::run {
namespace {

/// The standard deviation of the logarithms, which for small values is the relative one.
double noise_of(std::vector<double> times) {
  for (double& time : times) time = std::log(time);
  return std::sqrt(stats::variance(times));
}

double time_of(const trial::Request& request, double timeout_ns) {
  const model::Trial trial = trial::ask_worker(request, timeout_ns).trial;
  if (trial.status != model::Status::ok) throw model::Refusal{trial.status, trial.reason};
  return trial.value();
}

/// Under the first variant that has five trials or more.
const model::Series* integer_control(const model::Run& run) {
  const auto found = std::ranges::find_if(run.series, [&](const model::Series& series) {
    const model::Case& item = run.case_of(series);
    return item.control && item.workload == model::kInteger && series.samples.size() >= 5;
  });
  return found == run.series.end() ? nullptr : &*found;
}

}  // namespace

double measure_noise(const model::PlannedCase& job) {
  if (job.refusal) throw model::Refusal(*job.refusal);
  trial::Request request = request_for(job);
  request.step = trial::Step::calibrate;
  request.ops = job.ops_limit;
  const double step_ns = time_of(request, job.item.timeout_ns);
  request.step = trial::Step::measure;
  request.ops = static_cast<std::uint64_t>(request.trial_time_ns / step_ns) + 1;
  request.warm_up_ops = request.ops / 20;
  std::vector<double> times(20);
  for (double& time : times) time = time_of(request, job.item.timeout_ns);
  return noise_of(times);
}

std::optional<double> noise_in(const model::Run& run) {
  const model::Series* control = integer_control(run);
  if (control == nullptr || figures::cycles_of({&run, control})) return std::nullopt;
  std::vector<double> times;
  times.reserve(control->samples.size());
  for (const model::Sample& sample : control->samples) times.push_back(sample.value);
  return noise_of(times);
}

std::optional<double> cpu_share_in(const model::Run& run, const model::Schedule& schedule) {
  constexpr double kManyTicksNs = 1e9;  // Windows counts CPU time in ticks of 16 ms
  const model::Series* control = integer_control(run);
  if (control == nullptr) return std::nullopt;
  const double total_ns = schedule.jobs.at(control->case_index).item.trial_time_ns *
                          static_cast<double>(control->samples.size());
  const model::Metrics metrics = figures::metrics_of(*control);
  const auto cpu = metrics.find(model::kCpuPerOp);
  const auto wall_ns = figures::value_of(*control);
  if (total_ns < kManyTicksNs || cpu == metrics.end() || !wall_ns) return std::nullopt;
  return cpu->second / *wall_ns;
}

}  // namespace mitibench::run
