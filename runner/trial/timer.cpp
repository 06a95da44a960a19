#include "trial/timer.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <exception>

#include "model/slices.h"
#include "os/hardware/clock.h"
#include "trial/witness.h"

namespace mitibench::trial {
namespace {

using Clock = std::chrono::steady_clock;

double ns_between(Clock::time_point start, Clock::time_point end) {
  return std::chrono::duration<double, std::nano>(end - start).count();
}

/// Keeps the one figure and prints nothing.
class Reporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) elapsed_s += run.real_accumulated_time;
  }

  double elapsed_s = 0;
};

/// Runs the iterations as one benchmark. With `manual_time`, each says how long it took.
template <typename Iteration>
Timing run_benchmark(std::uint64_t iterations, bool manual_time, const Iteration& iteration) {
  os::CpuTime before;
  os::CpuTime after;
  const auto body = [&](benchmark::State& state) {
    before = os::process_cpu_time();
    while (state.KeepRunning()) iteration(state);
    after = os::process_cpu_time();
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns it.
  auto* registered = benchmark::RegisterBenchmark("trial", body);
  registered->Iterations(static_cast<benchmark::IterationCount>(iterations))->Repetitions(1);
  manual_time ? registered->UseManualTime() : registered->UseRealTime();
  Reporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::ClearRegisteredBenchmarks();
  return {reporter.elapsed_s * 1e9, os::cpu_ns_between(before, after),
          after.user_ns - before.user_ns};
}

}  // namespace

Timing time_once(const std::function<void()>& work) {
  return run_benchmark(1, false, [&](benchmark::State& /*state*/) { work(); });
}

SlicedTiming time_slices(std::uint64_t count, const std::function<void()>& work,
                         const std::function<void()>& after) {
  SlicedTiming timing{.slices = std::vector<model::SliceTicks>(count)};
  std::vector<float> between_ticks(count);
  std::vector<float> tick_ns(count);
  std::uint64_t done = 0;
  std::exception_ptr error;
  timing.total = run_benchmark(count, true, [&](benchmark::State& state) {
    if (error) return;
    try {
      const std::uint64_t start = counter_ticks();
      model::SliceTicks& slice = timing.slices[done];
      slice.narrow = time_narrow_witness();
      slice.wide = time_wide_witness();
      const auto begun = Clock::now();
      const std::uint64_t first_tick = counter_ticks();
      work();
      slice.work = static_cast<float>(counter_ticks() - first_tick);
      const double slice_ns = ns_between(begun, Clock::now());
      state.SetIterationTime(slice_ns / 1e9);
      after();
      tick_ns[done] = static_cast<float>(slice_ns) / std::max(slice.work, 1.0F);
      between_ticks[done++] = static_cast<float>(counter_ticks() - start) - slice.work;
    } catch (...) {
      error = std::current_exception();
    }
  });
  if (error) std::rethrow_exception(error);

  std::ranges::sort(tick_ns);
  timing.tick_ns = tick_ns[count / 2];
  // The OS counts CPU time for the whole loop, so what came between the slices is taken off. The
  // median stands for it, since a pause while the CPU was taken away used no CPU time.
  std::ranges::sort(between_ticks);
  const double overhead_ns =
      std::round(between_ticks[count / 2] * timing.tick_ns * static_cast<double>(count));
  timing.total.cpu_ns = std::max(timing.total.cpu_ns - overhead_ns, 0.0);
  timing.total.user_ns = std::max(timing.total.user_ns - overhead_ns, 0.0);
  return timing;
}

}  // namespace mitibench::trial
