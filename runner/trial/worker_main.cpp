#include "trial/worker_main.h"

#include <algorithm>

#include "model/figure_unit.h"
#include "os/process/descendants.h"
#include "os/system.h"
#include "trial/host.h"
#include "trial/loader.h"
#include "trial/measure.h"

namespace mitibench::trial {
namespace {

Reply plan_here(const Request& request, const mitibench_workload& steps) {
  Host host(request, 0);
  mitibench_plan plan{.size = sizeof plan};
  Reply reply;
  auto status = steps.plan == nullptr ? MITIBENCH_OK : steps.plan(host.table_for("plan"), &plan);
  try {
    host.check(status);
    if (plan.flags >= 2 * MITIBENCH_PLAN_SAME_CPU)
      throw model::Refusal{model::Status::failed,
                           "plan() set a flag that this release of mitibench lacks"};
    if (plan.sustained_ns > 0 &&
        (plan.scratch_bytes > 0 || plan.work_folder_bytes > 0 || !host.unit.empty()))
      throw model::Refusal{
          model::Status::failed,
          "a sustained case can have no scratch file, no work folder and no unit of its own"};
    if (!host.unit.empty() && !model::figure_unit(host.unit)) {
      status = MITIBENCH_INVALID;
      throw model::Refusal{model::Status::failed, model::unknown_unit_message(host.unit)};
    }
  } catch (const model::Refusal& refusal) {
    reply = refused(refusal);  // what was settled first still identifies the case
  }
  reply.warnings = host.warnings;
  reply.needs = {.invalid = status == MITIBENCH_INVALID,
                 .device_bound = (plan.flags & MITIBENCH_PLAN_DEVICE_BOUND) != 0,
                 .unpinned = (plan.flags & MITIBENCH_PLAN_UNPINNED) != 0,
                 .other_processes = (plan.flags & MITIBENCH_PLAN_OTHER_PROCESSES) != 0,
                 .same_cpu = (plan.flags & MITIBENCH_PLAN_SAME_CPU) != 0,
                 .own_timeout = (plan.flags & MITIBENCH_PLAN_OWN_TIMEOUT) != 0,
                 .unit = host.unit,
                 .scratch_bytes = plan.scratch_bytes,
                 .scratch_key = plan.scratch_key,
                 .work_folder_bytes = plan.work_folder_bytes,
                 .bytes_written_per_op = plan.bytes_written_per_op,
                 .minimum_ops = std::max<std::uint64_t>(plan.minimum_ops, 1),
                 .memory_bytes = plan.memory_bytes,
                 .sustained_ns = plan.sustained_ns,
                 .settled = host.settled,
                 .details = host.details};
  return reply;
}

Reply prepare_here(const Request& request, const mitibench_workload& steps) {
  Host host(request, 0);
  if (steps.prepare != nullptr) host.check(steps.prepare(host.table_for("prepare")));
  return {.warnings = host.warnings};
}

Reply serve(const Request& request, os::Parent& parent) {
  if (request.step == Step::check_switches) {
    switch_on_here(request);
    return {};
  }
  if (request.other_processes && request.step != Step::partner) os::guard_descendants();
  const std::vector<LoadedWorkload> workloads = load_plugin(request.plugin);
  if (request.step == Step::describe) {
    Reply reply;
    for (const LoadedWorkload& loaded : workloads) reply.workloads.push_back(loaded.description);
    return reply;
  }
  const auto found = std::ranges::find_if(workloads, [&](const LoadedWorkload& loaded) {
    return loaded.description.name == request.workload;
  });
  if (found == workloads.end())
    throw model::Refusal{model::Status::failed, "its plugin changed during the run"};
  switch (request.step) {
    case Step::plan:
      return plan_here(request, found->steps);
    case Step::prepare:
      return prepare_here(request, found->steps);
    case Step::partner:
      return partner_here(request, found->steps, parent);
    default:
      return measure_here(request, found->steps);
  }
}

}  // namespace

int worker_main() {
  os::rename_environment(kHeldSettings, kBenchmarkSettings);  // for the user's own commands
  os::Parent parent;
  if (parent.request().empty()) return 1;
  Reply reply;
  try {
    reply = serve(decode_request(parent.request()), parent);
  } catch (const model::Refusal& refusal) {
    reply = refused(refusal);
  } catch (const std::bad_alloc&) {
    reply = refused({model::Status::failed, "out of memory"});
  } catch (const std::exception& error) {
    reply = refused({model::Status::failed, error.what()});
  }
  parent.reply(encode(reply));
  return 0;
}

}  // namespace mitibench::trial
