#include "run/stopping.h"

#include <algorithm>
#include <cmath>

#include "figures/figure.h"
#include "store/result.h"
#include "support/catch.h"
#include "support/simulated_run.h"

namespace {

/// Answers for workloads whose names say how they behave. "calm" always is, "late" is from its 21st
/// trial on, "never" never is, and "whole" cannot be sliced and varies by 4% either way.
SimulatedWorker named_worker(double op_ns = 100) {
  return SimulatedWorker([op_ns,
                          trials = std::map<std::string, int>()](const Request& request) mutable {
    const int trial = request.step == Step::measure ? trials[request.workload]++ : 0;
    Reply reply = steady_reply(
        request, op_ns * (request.workload == "whole" ? 1 + 0.04 * std::sin(trial) : 1));
    reply.slices_agree = request.workload != "whole";
    if (request.slice_ops == 0) return reply;
    const bool calm = request.workload != "never" && (request.workload != "late" || trial >= 20);
    reply.trial.cycles = Cycles{100, calm ? 2.0 : 0.0, 0.25, 1};
    return reply;
  });
}

Schedule precise_schedule(const std::vector<std::string>& workloads, double max_time_ns = 10e9) {
  Schedule schedule = schedule_of(workloads, 8);
  schedule.profile.max_time_ns = max_time_ns;
  for (PlannedCase& job : schedule.jobs) job.item.precision = 0.01;
  return schedule;
}

std::vector<std::size_t> trial_counts(const Run& run) {
  std::vector<std::size_t> counts;
  for (const Series& series : run.series) counts.push_back(series.samples.size());
  return counts;
}

}  // namespace

TEST_CASE("trials go to the cases that are not yet known, with the controls beside them") {
  SimulatedWorker worker = named_worker();
  const SimulatedRun result = simulate(precise_schedule({"cpu.clock", "calm", "late"}), worker);
  CHECK(trial_counts(result.run) == std::vector<std::size_t>{26, 8, 26});
  CHECK(result.run.stop->reason == StopReason::precision);
  CHECK(result.run.warnings.empty());

  const Run read = parse_result(result.lines, "");
  CHECK((read.rounds == 8 && read.rounds_made() == 26 && read.max_time_ns == 10e9));
  CHECK(cycles_of({&read, &read.series.at(2)})->trials == 6);
  CHECK(std::get<StopReason>(next_round(read, 26, 0, {1, 1, 1})) == StopReason::precision);
}

TEST_CASE("a case that cannot be sliced is measured until its median is known") {
  SimulatedWorker worker = named_worker();
  const Run run = simulate(precise_schedule({"whole"}, 100e9), worker).run;
  const Figure figure = median_of({&run, &run.series.at(0)}).value();
  CHECK((figure.trials > 20 && figure.high / figure.low <= 1.0203 && !run.series[0].sliced));
  CHECK(run.stop->reason == StopReason::precision);
}

TEST_CASE("a machine that is never calm ends on time and says so") {
  SimulatedWorker worker = named_worker();
  const Run run = simulate(precise_schedule({"calm", "never"}), worker).run;
  CHECK((worker.now_ns() <= 10e9 && worker.now_ns() > 9.9e9));
  CHECK(run.stop->reason == StopReason::time);
  REQUIRE(run.warnings.size() == 1);
  CHECK_THAT(run.warnings[0].message, mentions("no cycles were counted for never"));
}

TEST_CASE("the figure itself has no part in when a run stops") {
  SimulatedWorker fast = named_worker(100);
  SimulatedWorker slow = named_worker(150);
  CHECK(trial_counts(simulate(precise_schedule({"calm", "late"}), fast).run) ==
        trial_counts(simulate(precise_schedule({"calm", "late"}), slow).run));
}

TEST_CASE("max_time cuts the least rounds short too, but leaves two") {
  for (const auto& [max_time_ns, rounds] : {std::pair(1.0, 2), {0.3e9, 6}}) {
    SimulatedWorker worker = named_worker();
    const Run run = simulate(precise_schedule({"calm"}, max_time_ns), worker).run;
    CHECK(run.rounds_made() == rounds);
    CHECK(run.warnings.at(0).code == "out_of_time");
  }
}

TEST_CASE("without a precision the rounds are exact, and so they are for a case that writes") {
  SimulatedWorker worker = named_worker();
  const Run fixed = simulate(schedule_of({"never"}, 7), worker).run;
  CHECK((fixed.series.at(0).samples.size() == 7 && !fixed.stop));
  Schedule schedule = precise_schedule({"whole", "late"});
  schedule.jobs[0].needs.bytes_written_per_op = 1;
  CHECK(trial_counts(simulate(schedule, worker).run) == std::vector<std::size_t>{8, 26});
}

TEST_CASE("only work on one CPU is sliced, into whole multiples of its minimum") {
  Schedule schedule = schedule_of({"ring", "threads", "drive", "command", "long"}, 1);
  schedule.jobs[0].needs.minimum_ops = 700;
  schedule.jobs[1].item.spec.threads = 2;
  schedule.jobs[2].needs.device_bound = true;
  schedule.jobs[3].needs.other_processes = true;
  schedule.jobs[4].needs.minimum_ops = 100'000;
  SimulatedWorker worker = named_worker();
  simulate(schedule, worker);
  for (const Request& request : worker.requests) {
    if (request.step != Step::measure) continue;
    CHECK(request.slice_ops == (request.workload == "ring" ? 700 : 0));
    CHECK(request.ops % std::max<std::uint64_t>(request.slice_ops, 1) == 0);
  }
}
