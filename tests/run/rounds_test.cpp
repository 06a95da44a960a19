#include <algorithm>
#include <set>

#include "report/json/run.h"
#include "run/budget.h"
#include "store/result.h"
#include "support/catch.h"
#include "support/simulated_run.h"

namespace {

std::vector<Request> trials_of(const SimulatedWorker& worker, const std::string& workload = "") {
  std::vector<Request> trials = worker.requests;
  std::erase_if(trials, [&](const Request& request) {
    return request.step != Step::measure || (!workload.empty() && request.workload != workload);
  });
  return trials;
}

/// A worker on which "bad" goes wrong in its second trial, in the way that `spoil` says.
SimulatedWorker spoiling_worker(const std::function<void(Reply&)>& spoil) {
  return SimulatedWorker([spoil, trials = 0](const Request& request) mutable {
    Reply reply = steady_reply(request, 100);
    if (request.workload == "bad" && request.step == Step::measure && ++trials == 2) spoil(reply);
    return reply;
  });
}

}  // namespace

TEST_CASE("each case is calibrated once, and then fills its trial time in every round") {
  SimulatedWorker worker([](const Request& request) {
    return steady_reply(request, request.workload == "fast" ? 10 : 1000);
  });
  const SimulatedRun result = simulate(schedule_of({"fast", "slow"}, 5), worker);
  CHECK(std::ranges::count(worker.requests, Step::calibrate, &Request::step) == 2);
  for (const auto& [name, ops] : {std::pair("fast", 4'500'000U), std::pair("slow", 45'000U)}) {
    REQUIRE(trials_of(worker, name).size() == 5);
    for (const Request& request : trials_of(worker, name))
      CHECK((request.ops == ops && request.warm_up_ops == ops / 20));
  }
  CHECK(result.run.series.at(1).samples.at(4).value == 1000);
  CHECK(std::ranges::is_sorted(result.progress.fractions));
}

TEST_CASE("a trial that a stalled calibration made far too short is calibrated again") {
  // Each call has 20 microseconds of overhead, which is most of a trial of a handful of operations.
  SimulatedWorker worker([](const Request& request) {
    Reply reply = steady_reply(request, request.step == Step::calibrate ? 15e6 : 1);
    reply.trial.elapsed_ns += 20e3;
    return reply;
  });
  const Series series = simulate(schedule_of({"stalled"}, 5), worker).run.series.at(0);
  REQUIRE(series.samples.size() == 5);
  for (const Sample& sample : series.samples) CHECK(sample.value == Approx(1).epsilon(0.01));
}

TEST_CASE("a case whose trials never get longer gives no figure") {
  SimulatedWorker worker([](const Request& request) {
    Reply reply = steady_reply(request, 15e6);
    if (request.step == Step::measure) reply.trial.elapsed_ns = 1e6;
    return reply;
  });
  const Series series = simulate(schedule_of({"hollow"}, 2), worker).run.series.at(0);
  CHECK(series.samples.empty());
  CHECK_THAT(series.reason(), mentions("far sooner than planned"));
}

TEST_CASE("every round has each case once, in an order that the seed decides") {
  const auto rounds_with = [](std::uint32_t seed) {
    SimulatedWorker worker([](const Request& request) { return steady_reply(request, 100); });
    simulate(schedule_of({"a", "b", "c", "d"}, 12), worker, seed);
    std::vector<std::string> rounds;
    for (const Request& request : trials_of(worker)) {
      if (rounds.empty() || rounds.back().size() == 4) rounds.emplace_back();
      rounds.back() += request.workload;
    }
    return rounds;
  };
  const auto rounds = rounds_with(1);
  for (const std::string& round : rounds)
    CHECK(std::ranges::is_permutation(round, std::string("abcd")));
  CHECK(std::set(rounds.begin(), rounds.end()).size() > 4);
  CHECK(rounds == rounds_with(1));
  CHECK(rounds != rounds_with(2));
}

TEST_CASE("a trial that goes wrong costs only itself, but a case that hangs is dropped") {
  const bool hangs = GENERATE(false, true);
  SimulatedWorker worker = spoiling_worker([&](Reply& reply) {
    reply = refused({Status::failed, "it broke"});
    reply.hung = hangs;
  });
  const SimulatedRun result = simulate(schedule_of({"bad", "good"}, 5), worker);
  CHECK(result.run.series.at(0).status() == Status::failed);
  CHECK(result.run.series[0].samples.size() == (hangs ? 1 : 4));
  CHECK(result.run.series.at(1).samples.size() == 5);
  CHECK_THAT(result.progress.notes.at(0), mentions("bad (default) failed: it broke"));
}

TEST_CASE("a case that is skipped after it has worked has failed") {
  SimulatedWorker worker = spoiling_worker([](Reply& reply) {
    reply = refused({Status::skipped, "gone"});
  });
  CHECK(simulate(schedule_of({"bad"}, 5), worker).run.series.at(0).status() == Status::failed);
}

TEST_CASE("a trial during which the mitigations change gives no figure") {
  SimulatedWorker worker = spoiling_worker([](Reply& reply) {
    reply.after = {{"vuln.meltdown", "Mitigation: PTI"}};
  });
  const Series series = simulate(schedule_of({"bad"}, 3), worker).run.series.at(0);
  CHECK(series.samples.size() == 2);
  CHECK_THAT(series.reason(), mentions("changed during the trial"));
}

TEST_CASE("trials that write are shortened to keep within the budget") {
  Schedule schedule = schedule_of({"writer"}, 4);
  schedule.profile.write_budget_bytes = 10'000'000;
  schedule.jobs[0].needs.bytes_written_per_op = 4096;
  share_write_budget(schedule);
  SimulatedWorker worker([](const Request& request) { return steady_reply(request, 100); });
  const Run run = simulate(schedule, worker).run;
  std::uint64_t ops = 100;  // of the calibration
  for (const Request& request : trials_of(worker)) ops += request.ops + request.warm_up_ops;
  CHECK((ops * 4096 <= 10'000'000 && ops * 4096 > 9'900'000));
  CHECK(run.cases.at(0).marks.contains("shortened"));
}

TEST_CASE("a run as it was recorded is the run that its lines give back") {
  SimulatedWorker worker = spoiling_worker([](Reply& reply) {
    reply = refused({Status::failed, "it broke"});
    reply.warnings = {{"odd", "It was odd.", "Look."}};
  });
  const SimulatedRun result = simulate(schedule_of({"bad", "good"}, 3), worker);
  const Run read = parse_result(result.lines + end_line(), "");
  CHECK(runs_json({&read}) == runs_json({&result.run}));
}
