#include "trial/measure.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <numeric>

#include "os/capture/capture.h"
#include "os/hardware/clock.h"
#include "os/hardware/cpus.h"
#include "os/process/switches.h"
#include "os/system.h"
#include "trial/host.h"
#include "trial/session.h"
#include "trial/slice_check.h"

namespace mitibench::trial {
namespace {

void require_no_suspension(const os::SuspensionWatch& watch) {
  if (watch.happened())
    throw model::Refusal{model::Status::failed, "the process was suspended during the trial"};
}

/// Raises the count until a probe lasts an eighth of a trial, or request.ops are used up. That
/// probe is repeated and the faster one returned, so that one stall cannot fix a tiny count for the
/// run.
Reply calibrate(Session& session, const Request& request) {
  constexpr double kNoStallNs = 2e9;  // a probe this long is not worth repeating
  const double enough_ns = request.trial_time_ns / 8;
  std::uint64_t left = request.ops;
  const auto time = [&](std::uint64_t n) {
    left -= n;
    Reply probe{.trial = session.run(n)};
    probe.wall_ns = session.wall_ns();
    return probe;
  };
  for (std::uint64_t n = request.minimum_ops;;) {
    Reply probe = time(n);
    if (probe.wall_ns >= enough_ns && probe.wall_ns < std::max(kNoStallNs, enough_ns * 8) &&
        left >= n) {
      Reply again = time(n);
      if (again.wall_ns < probe.wall_ns) probe = std::move(again);
    }
    if (probe.wall_ns >= enough_ns) return probe;
    const double growth = std::min(1.3 * enough_ns / std::max(probe.wall_ns, 1.0), 30.0);
    const auto next =
        std::min(left, static_cast<std::uint64_t>(static_cast<double>(n) * growth) + 1);
    if (next <= n) return probe;
    require_possible_count(next);
    n = next;
  }
}

Probe probe_slices(Session& session, std::uint64_t most_ops, std::uint64_t ops,
                   std::uint64_t slice_ops) {
  if (session.spent_ops() + ops > most_ops)
    throw model::Refusal{model::Status::skipped, "the check would write too much"};
  const auto start = std::chrono::steady_clock::now();
  const model::Trial trial = session.run(ops, slice_ops);
  const std::chrono::duration<double, std::nano> wall = std::chrono::steady_clock::now() - start;
  return {trial.value(), trial.value() * (trial.cycles ? trial.cycles->relative_time : 1),
          wall.count()};
}

}  // namespace

void switch_on_here(const Request& request) {
  for (const std::string& mitigation : request.mitigate) {
    if (const auto why_not = os::switch_on(mitigation))
      throw model::Refusal{model::Status::skipped, *why_not};
  }
}

Reply measure_here(const Request& request, const mitibench_workload& steps) {
  switch_on_here(request);
  // Threads have files of their own. A user's command has one thread, and keeps the user's limit.
  if (request.cpus.size() > 1) os::allow_many_files();
  Reply reply;
  const model::Strings task = os::capture_task();
  const model::Strings before = os::capture_mitigations();
  Session session(request, steps);
  session.open();
  const os::SuspensionWatch watch;
  if (request.warm_up_ops > 0) session.run(request.warm_up_ops);
  if (request.step == Step::calibrate) {
    reply = calibrate(session, request);
  } else if (request.step == Step::check_slices) {
    reply.slices_agree =
        slices_agree(std::bind_front(probe_slices, std::ref(session), request.check_ops), request);
  } else if (request.step == Step::sustain) {
    reply.timeline = session.sustain(request.trial_time_ns);
    const double ops = std::accumulate(reply.timeline.ops.begin(), reply.timeline.ops.end(), 0.0);
    reply.trial = {.ops = static_cast<std::uint64_t>(ops), .elapsed_ns = request.trial_time_ns};
  } else {
    reply.trial = session.run(request.ops, request.slice_ops);
    reply.wall_ns = session.wall_ns();
  }
  require_no_suspension(watch);
  reply.warnings = session.finish(task);
  reply.spent_ops = session.spent_ops();
  reply.trial.task = task;
  reply.before = before;
  reply.after = os::capture_mitigations();
  return reply;
}

Reply partner_here(const Request& request, const mitibench_workload& steps, os::Parent& parent) {
  if (steps.partner == nullptr)
    throw model::Refusal{model::Status::failed, "it has no partner function"};
  for (const std::string& mitigation : request.mitigate) {
    if (const auto why_not = os::ensure_on(mitigation))
      throw model::Refusal{model::Status::skipped, *why_not};
  }
  if (request.cpus.front() >= 0) os::pin_thread(request.cpus.front());
  Host host(request, 0);
  Reply reply;
  reply.trial.task = os::capture_task();
  const os::SuspensionWatch watch;
  parent.reply(encode(reply));
  host.check(steps.partner(host.table_for("partner"), request.handles.data(),
                           static_cast<std::uint32_t>(request.handles.size())));
  reply.warnings = host.warnings;
  require_no_suspension(watch);
  reply.trial.task = os::capture_task();
  return reply;
}

}  // namespace mitibench::trial
