#include "run/plugin_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "os/files.h"
#include "os/scratch_folder.h"
#include "profile/profile.h"
#include "run/machine_lock.h"
#include "run/plugins.h"
#include "run/schedule.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "text/units.h"
#include "trial/client.h"

namespace mitibench::run {
namespace {

model::Trial checked_step(trial::Request request, trial::Step step, double timeout_ns) {
  request.step = step;
  const trial::Reply reply = trial::ask_worker(request, timeout_ns);
  if (reply.ok()) return reply.trial;
  const std::string_view output = text::trim(reply.output);
  throw model::Refusal{
      reply.trial.status,
      reply.trial.reason + (output.empty() ? "" : fmt::format("; it printed: {}", output))};
}

/// The best of several, since noise only adds time.
double least_time_ns(trial::Request request, std::uint64_t ops, double timeout_ns) {
  request.ops = ops;
  double least_ns = HUGE_VAL;
  for (int i = 0; i < 5; ++i)
    least_ns =
        std::min(least_ns, checked_step(request, trial::Step::measure, timeout_ns).elapsed_ns);
  return least_ns;
}

constexpr std::uint64_t kFactor = 8;

struct Scaling {
  double op_ns = 0;
  double growth = 0;  ///< in time, for kFactor times the operations
};

Scaling measure_scaling(trial::Request request, const model::PlannedCase& job) {
  request.ops = job.ops_limit;
  const model::Trial probe = checked_step(request, trial::Step::calibrate, job.item.timeout_ns);
  const double wanted = request.trial_time_ns / (probe.op_ns() * job.item.spec.threads);
  const auto n =
      std::max(request.minimum_ops,
               static_cast<std::uint64_t>(std::min(wanted, static_cast<double>(job.ops_limit))));
  const double small_ns = least_time_ns(request, n, job.item.timeout_ns);
  return {small_ns / static_cast<double>(n),
          least_time_ns(request, n * kFactor, job.item.timeout_ns) / small_ns};
}

std::string try_workload(const model::Workload& workload, const std::filesystem::path& folder) {
  const std::string yaml = fmt::format(
      "{{controls: false, rounds: 135, trial_time: 10ms, timeout: 10s, workloads: '{}'}}",
      workload.name);
  const model::Profile profile = profile::read_profile(profile::parse_yaml(yaml, "its defaults"),
                                                       {{{workload.name, workload}}});
  const model::PlannedCase job =
      make_schedule(profile, {{model::kDefaultTarget, folder}}).jobs.at(0);
  if (job.refusal) throw model::Refusal(*job.refusal);
  trial::Request request = request_for(job);
  std::optional<os::ScratchFolder> work_folders;
  if (job.needs.work_folder_bytes > 0)
    request.work_folder = text::to_utf8(work_folders.emplace(folder).path());
  os::Handle scratch;
  if (job.scratch) {
    scratch = os::create_scratch(folder);
    request.handles = {scratch.get()};
    checked_step(request, trial::Step::prepare, 600e9);
  }
  // A busy moment can spoil one try, but work that ignores n fails them all.
  Scaling scaling;
  for (int attempt = 0; attempt < 3; ++attempt) {
    scaling = measure_scaling(request, job);
    if (scaling.growth >= kFactor / 2.5 && scaling.growth <= kFactor * 2.5)
      return fmt::format("{} an operation, and it scales with n",
                         text::format_duration(scaling.op_ns));
  }
  throw model::Refusal{
      model::Status::failed,
      fmt::format(
          "its work does not scale with n: {} times the operations took {:.1f} times as long; "
          "run(n) must do exactly n, with set-up in open()",
          kFactor, scaling.growth)};
}

Check check_workload(const model::Workload& workload, const model::Catalog& taken,
                     const std::filesystem::path& folder) {
  std::error_code ignored;
  if (const auto other = taken.find(workload.name);
      other != taken.end() &&
      !std::filesystem::equivalent(other->second.plugin, workload.plugin, ignored)) {
    return {workload.name, model::Status::failed,
            fmt::format("the bundled {} has this name; choose another",
                        text::to_utf8(other->second.plugin.filename()))};
  }
  if (!taken.contains(workload.name) &&
      model::is_bundled_family(text::split(workload.name, '.').front())) {
    return {workload.name, model::Status::failed,
            "its family is reserved for the workloads of later releases; choose another"};
  }
  for (const model::Param& param : workload.params) {
    if (!param.default_value)
      return {workload.name, model::Status::skipped,
              fmt::format("not run, since '{}' has no default", param.name)};
  }
  try {
    return {workload.name, model::Status::ok, try_workload(workload, folder)};
  } catch (const model::Refusal& refusal) {
    return {workload.name, refusal.status, refusal.reason};
  } catch (const text::InputError& error) {
    return {workload.name, model::Status::failed, error.what()};
  }
}

}  // namespace

std::vector<Check> check_plugin(const std::filesystem::path& file, const model::Catalog& taken,
                                const std::filesystem::path& folder) {
  std::vector<Check> checks;
  try {
    const std::vector<model::Workload> workloads = describe_plugin(file);
    const MachineLock machine_lock;
    for (const model::Workload& workload : workloads)
      checks.push_back(check_workload(workload, taken, folder));
  } catch (const model::Refusal& refusal) {
    return {{"", model::Status::failed, "it does not load: " + refusal.reason}};
  }
  return checks;
}

}  // namespace mitibench::run
