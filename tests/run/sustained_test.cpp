#include "run/sustained.h"

#include <random>

#include "compare/comparison.h"
#include "figures/sustained.h"
#include "report/words/finding.h"
#include "report/words/remarks.h"
#include "run/budget.h"
#include "store/result.h"
#include "support/catch.h"
#include "support/simulated_run.h"
#include "text/error.h"
#include "text/strings.h"

namespace {

/// 90 steps of a second, at a million operations each until `drop_at`, with 1% of noise.
Timeline timeline_with(std::size_t drop_at, double speed_after, std::uint32_t seed = 1) {
  std::mt19937 random(seed);
  Timeline timeline{1e9, {}};
  for (std::size_t step = 0; step < kTimelineSteps; ++step) {
    const double noise = 1 + (static_cast<double>(random() % 2001) - 1000) / 1e5;
    timeline.ops.push_back(1e6 * noise * (step < drop_at ? 1 : speed_after));
  }
  return timeline;
}

Schedule sustained_schedule() {
  Schedule schedule = schedule_of({"cpu.sustained"}, 10);
  PlannedCase& job = schedule.jobs.front();
  job.needs.sustained_ns = 90'000'000'000;
  job.item.spec.sustained = job.item.spec.device_bound = true;
  return schedule;
}

/// The run as it is read back from its result.
Run sustained_run(const Timeline& timeline) {
  static int count = 0;
  const Schedule schedule = sustained_schedule();
  const Run header{.id = "sustained" + std::to_string(++count),
                   .rounds = 10,
                   .variants = schedule.profile.variants,
                   .cases = {schedule.jobs.front().item.spec},
                   .state = decode({})};
  std::string lines = opening_lines(header);
  Recorder recorder(header, [&](std::string_view line) { lines += line; });
  SimulatedWorker worker([&](const Request& /*request*/) {
    return Reply{.trial = {.ops = 1, .elapsed_ns = 1}, .timeline = timeline};
  });
  KeptProgress progress;
  const Strings mitigations;
  TrialRunner runner(mitigations, worker, recorder, progress);
  measure_sustained(schedule, schedule.jobs.front(), runner, recorder, progress);
  return parse_result(lines + end_line(), "sustained.jsonl");
}

}  // namespace

TEST_CASE("a timeline shares work among the steps that it ran in") {
  Timeline timeline{10, {0, 0, 0}};
  timeline.add(100, 5, 25);
  timeline.add(40, 25, 45);
  CHECK(timeline.ops == std::vector<double>{25, 50, 35});
}

TEST_CASE("a sustained case gives its burst, its plateau and the time of its drop") {
  const Run run = sustained_run(timeline_with(28, 0.85));
  const Sustained found = sustained_of(run.series.at(0)).value();
  CHECK(found.drop_after_ns == 28e9);
  CHECK(std::abs(found.burst_ns - 1000) < 5);
  CHECK(std::abs(found.change() + 0.15) < 0.01);
  CHECK(run.series.at(0).samples.size() == kPlateauTrials);
  CHECK(run.warnings.empty());
}

TEST_CASE("noise, a rise or one slow moment is no drop") {
  for (std::uint32_t seed = 0; seed < 200; ++seed) CHECK(!step_of_drop(timeline_with(0, 1, seed)));
  CHECK(!step_of_drop(timeline_with(30, 1.2)));
  for (const std::size_t at : {40, 89}) {
    Timeline timeline = timeline_with(0, 1);
    timeline.ops[at] /= 2;
    CHECK(!sustained_of(sustained_run(timeline).series.at(0)).value().drop_after_ns);
  }
}

TEST_CASE("a drop in the last third marks the case as having no plateau") {
  CHECK(sustained_run(timeline_with(70, 0.5)).cases.at(0).marks.contains("no_plateau"));
}

TEST_CASE("a lower plateau is slower, and the comparison says when the speed dropped") {
  std::vector<Run> runs;
  for (std::uint32_t seed = 0; seed < 6; ++seed)
    runs.push_back(sustained_run(timeline_with(28, seed < 3 ? 1 : 0.85, seed)));
  std::vector<Side> sides{{"before"}, {"after"}};
  for (std::size_t i = 0; i < runs.size(); ++i) sides[i / 3].runs.push_back(&runs[i]);
  const Comparison comparison = compare_sides(sides, {});
  CHECK(comparison.sections.at(0).rows.at(0).verdict == Verdict::slower);
  CHECK(comparison.unmatched.empty());
  CHECK(contains(join(finding_of(comparison).sentences(), " "),
                 "In after, the speed of “Sustained load” dropped by 15% after 28.0 s. In the "
                 "baseline it had no clear drop."));
}

TEST_CASE("a plateau that a warmer room could have lowered is not called slower") {
  std::vector<Run> runs;
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    Timeline timeline = timeline_with(0, 1, seed);
    std::ranges::fill(timeline.ops, seed < 3 ? 1e6 : 0.975e6);
    runs.push_back(sustained_run(timeline));
  }
  std::vector<Side> sides{{"before"}, {"after"}};
  for (std::size_t i = 0; i < runs.size(); ++i) sides[i / 3].runs.push_back(&runs[i]);
  const Row row = compare_sides(sides, {}).sections.at(0).rows.at(0);
  CHECK(row.verdict == Verdict::inconclusive);
  CHECK(row.lead().half_width() == Approx(0.03));
}

TEST_CASE("a sustained case counts once in a run's time, and gets no precision") {
  Schedule schedule = sustained_schedule();
  schedule.jobs.front().item.precision = 0.01;
  CHECK(schedule.estimated_ns() == 90e9);
  CHECK(schedule.trials() == 1);
  CHECK(schedule.stopping_rule().is_fixed());
}

TEST_CASE("a case that needs more memory than is free is refused, unless that is unknown") {
  Schedule schedule = schedule_of({"memory.latency"}, 2);
  schedule.jobs.front().needs.memory_bytes = 1000;
  CHECK_NOTHROW(require_free_memory(schedule, 1000));
  CHECK_NOTHROW(require_free_memory(schedule, std::nullopt));
  CHECK_THROWS_AS(require_free_memory(schedule, 999), InputError);
}
