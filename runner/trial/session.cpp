#include "trial/session.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "mitigations/decode.h"
#include "model/figure_unit.h"
#include "os/capture/capture.h"
#include "os/hardware/cpus.h"

namespace mitibench::trial {

Session::Session(const Request& request, const mitibench_workload& steps)
    : request_(request), steps_(steps), threads_(request.cpus.size()) {
  for (std::size_t i = 0; i < request.cpus.size(); ++i) states_.emplace_back(request, i);
}

void Session::open() {
  threads_.each([&](std::size_t i) {
    ThreadState& thread = states_[i];
    if (request_.cpus[i] >= 0) os::pin_thread(request_.cpus[i]);
    const auto status =
        steps_.open ? steps_.open(thread.host.table_for("open"), &thread.state) : MITIBENCH_OK;
    thread.open = status == MITIBENCH_OK;
    thread.host.check(status);
  });
}

model::Trial Session::run(std::uint64_t n, std::uint64_t slice_ops) {
  model::Trial trial;
  trial.ops = n * states_.size();
  spent_ops_ += trial.ops;
  const Timing timing = slice_ops == 0 ? run_whole(n) : run_in_slices(n, slice_ops, trial);
  trial.elapsed_ns = wall_ns_ = timing.elapsed_ns;
  const Host& first = states_.front().host;
  if (!request_.other_processes && !first.has_partners() && !first.elapsed_ns)
    trial.counters = {{model::kCpuCounter, timing.cpu_ns}, {model::kUserCounter, timing.user_ns}};
  for (ThreadState& thread : states_) {
    for (const auto& [name, amount] : std::exchange(thread.host.counters, {}))
      trial.counters[name] += amount;
    for (const auto& [name, histogram] : std::exchange(thread.host.histograms, {}))
      trial.histograms[name].merge(histogram);
  }
  take_own_figures(trial);
  return trial;
}

model::Timeline Session::sustain(double duration_ns) {
  model::Timeline all{duration_ns / model::kTimelineSteps,
                      std::vector<double>(model::kTimelineSteps)};
  std::vector<model::Timeline> by_thread(states_.size(), all);
  std::stop_source failure;
  const auto start = std::chrono::steady_clock::now();
  threads_.time_each([&](std::size_t i) {
    try {
      keep_working(i, start, by_thread[i], failure.get_token());
    } catch (...) {
      failure.request_stop();
      throw;
    }
  });
  for (const model::Timeline& one : by_thread)
    std::ranges::transform(all.ops, one.ops, all.ops.begin(), std::plus());
  return all;
}

void Session::keep_working(std::size_t thread_index, std::chrono::steady_clock::time_point start,
                           model::Timeline& timeline, const std::stop_token& stop) {
  constexpr double kShortestCallNs = 5e6;
  std::uint64_t n = request_.minimum_ops;
  for (double from_ns = 0; from_ns < timeline.duration_ns() && !stop.stop_requested();) {
    work(thread_index, n);
    report(thread_index);
    const std::chrono::duration<double, std::nano> to = std::chrono::steady_clock::now() - start;
    timeline.add(static_cast<double>(n), from_ns, to.count());
    if (to.count() - from_ns < kShortestCallNs) n *= 2;
    require_possible_count(n);
    from_ns = to.count();
  }
}

void require_possible_count(std::uint64_t n) {
  if (n <= std::uint64_t{1} << 46) return;
  throw model::Refusal{model::Status::failed,
                       "its time does not grow with n; run(n) must do n operations that the "
                       "compiler cannot remove"};
}

void Session::take_own_figures(model::Trial& trial) {
  Host& host = states_.front().host;
  if (const auto elapsed_ns = std::exchange(host.elapsed_ns, {})) {
    if (trial.cycles)
      throw model::Refusal{model::Status::failed, "a workload that times itself cannot be sliced"};
    trial.elapsed_ns = *elapsed_ns;
  }
  const auto unit = model::figure_unit(request_.unit);
  if (!unit) return;
  const auto figure = std::exchange(host.figure, {});
  if (!figure) throw model::Refusal{model::Status::failed, "report() did not call set_figure()"};
  trial.given_value = *figure * unit->scale;
}

void Session::work(std::size_t thread_index, std::uint64_t n) {
  ThreadState& thread = states_[thread_index];
  thread.host.check(steps_.run(thread.state, n));
}

void Session::report(std::size_t thread_index) {
  ThreadState& thread = states_[thread_index];
  if (steps_.report != nullptr)
    thread.host.check(steps_.report(thread.host.table_for("report"), thread.state));
}

Timing Session::run_whole(std::uint64_t n) {
  const Timing timing = threads_.time_each([&](std::size_t i) { work(i, n); });
  threads_.each([&](std::size_t i) { report(i); });
  return timing;
}

Timing Session::run_in_slices(std::uint64_t n, std::uint64_t slice_ops, model::Trial& trial) {
  // The ABI promises a report() after every run(), so each slice gets one.
  const SlicedTiming timing = time_slices(
      n / slice_ops, [&] { work(0, slice_ops); }, [&] { report(0); });
  trial.cycles = model::count_cycles(timing.slices, timing.tick_ns);
  return timing.total;
}

std::vector<model::Warning> Session::finish(const model::Strings& task) {
  threads_.each([&](std::size_t /*i*/) {
    if (mitigations::case_tag("", os::capture_task()) != mitigations::case_tag("", task)) {
      throw model::Refusal{model::Status::failed,
                           "the per-process mitigation state changed during the trial"};
    }
  });
  close();
  std::vector<model::Warning> warnings;
  for (ThreadState& thread : states_) {
    thread.host.finish_partners();
    for (const model::Warning& warning : thread.host.warnings) model::add_once(warnings, warning);
  }
  return warnings;
}

void Session::close() {
  threads_.each([&](std::size_t i) {
    if (std::exchange(states_[i].open, false) && steps_.close) steps_.close(states_[i].state);
  });
}

}  // namespace mitibench::trial
