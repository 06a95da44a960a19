// From slices to cycles, and from cycles to a verdict.
#include <cmath>

#include "figures/effects.h"
#include "figures/figure.h"
#include "report/words/finding.h"
#include "support/catch.h"
#include "support/judged_rows.h"

namespace {

/// 300 slices of 1,000 cycles under a clock that steps by 12%. The core is shared in the first 200,
/// which slows the wide witness unevenly and the work by half.
std::vector<SliceTicks> partly_shared_slices() {
  std::vector<SliceTicks> slices;
  for (int i = 0; i < 300; ++i) {
    const float cycle = i / 10 % 2 == 0 ? 1.0F : 1.12F;
    const bool shared = i < 200;
    const float wide = shared ? 3 + static_cast<float>(i * 37 % 50) / 25 : 2;
    slices.push_back({cycle, wide * cycle, (shared ? 1500.0F : 1000.0F) * cycle});
  }
  return slices;
}

double cycles_in(const std::vector<SliceTicks>& slices) {
  double mean_ticks = 0;
  for (const SliceTicks& slice : slices)
    mean_ticks += slice.work / static_cast<double>(slices.size());
  const Cycles counted = count_cycles(slices, 0.5).value();
  return mean_ticks * 0.5 * counted.relative_time / counted.cycle_ns;
}

}  // namespace

TEST_CASE("a trial's cycles are those of the slices that were alone, whatever the clock did") {
  std::vector<SliceTicks> slices = partly_shared_slices();
  CHECK(cycles_in(slices) == Approx(1000).epsilon(1e-3));
  CHECK(count_cycles(slices, 0.5)->level == Approx(2));
  CHECK(count_cycles(slices, 0.5)->stall_factor == Approx(1).epsilon(1e-3));

  // A stall counts even where the witnesses beside it were disturbed.
  slices[100].work += 60'000;
  CHECK(cycles_in(slices) == Approx(1000).epsilon(1e-3));
  CHECK(count_cycles(slices, 0.5)->stall_factor == Approx(1.2).margin(0.03));

  slices.resize(200);
  CHECK(count_cycles(slices, 0.5)->level == 0);
  slices[7].narrow = 0;
  CHECK_FALSE(count_cycles(slices, 0.5));
}

TEST_CASE("cycles decide where both sides counted them, however busy the machine was") {
  const double cost = GENERATE(1.0, 1.05);
  Study study;
  fill(study, [&](Run& run, bool later) {
    set_slices(run, kCallRow, {.cycles = later ? 400 * cost : 400, .busy = later ? 1.1 : 1.3});
    // These had steady work on the core's other thread.
    for (int i = 0; later && i < 20; ++i)
      add_sliced(run, kCallRow, {.cycles = 430, .level = 3.9, .busy = 1});
  });
  const Row call = row_of(study, kCallRow);
  CHECK(call.verdict_from == Statistic::undisturbed);
  CHECK(call.verdict == (cost > 1 ? Verdict::slower : Verdict::equivalent));
  CHECK(call.lead().change == Approx(1 / cost - 1).margin(kFloatError));
  CHECK(call.lead().change ==
        Approx(call.lead_figures().before / call.lead_figures().after - 1).margin(kFloatError));
  CHECK(call.observed.change > 0.1);
}

TEST_CASE("whole trials decide if one side did not count cycles") {
  Study study;
  SECTION("it was measured by an earlier release") {
    fill(study, [](Run& run, bool later) {
      if (later) set_slices(run, kCallRow, {});
    });
  }
  SECTION("its core was never free") {
    const double level = GENERATE(0.0, 3.9);
    fill(study,
         [&](Run& run, bool later) { set_slices(run, kCallRow, {.level = later ? level : 2}); });
  }
  CHECK_FALSE(row_of(study, kCallRow).per_cycle);
  CHECK(row_of(study, kCallRow).verdict_from == Statistic::observed);
}

TEST_CASE("one run whose core was always shared does not hide what the others prove") {
  Study study;
  fill(study,
       [](Run& run, bool later) { set_slices(run, kCallRow, {.cycles = later ? 420.0 : 400.0}); });
  study.runs.front().level = 0;
  set_slices(study.runs.front(), kCallRow, {.cycles = 600, .level = 3.9});
  CHECK(row_of(study, kCallRow).verdict == Verdict::slower);
  CHECK(row_of(study, kCallRow).lead().change == Approx(1 / 1.05 - 1).margin(kFloatError));
}

TEST_CASE(
    "a loss is split into the clock's part and the work's, and a guest's leaves the clock out") {
  const bool guest = GENERATE(false, true);
  Study study;
  fill(study, [&](Run& run, bool later) {
    set_guest(run, guest);
    const double cycle_ns = later ? 0.25 / 0.94 : 0.25;
    set_slices(run, kClockRow, {1, cycle_ns});
    set_slices(run, kCallRow, {later ? 400 / 0.976 : 400, cycle_ns});
  });
  const Row call = row_of(study, kCallRow);
  CHECK(call.per_cycle->change == Approx(-0.024).margin(1e-6));
  CHECK(call.lead().change == Approx((guest ? 1 : 0.94) * 0.976 - 1).margin(1e-6));
  CHECK(row_of(study, kClockRow).lead().change == Approx(-0.06).margin(1e-6));
  CHECK_THAT(finding_of(study.result()).text(),
             mentions(guest ? "The host's clock was 6% lower"
                            : "is 8% slower: 6% from a lower clock, 2% from more cycles for each"));
  CHECK(gate_of(study.result({.tolerate = 0.045})).outcome ==
        (guest ? GateOutcome::passed : GateOutcome::failed));
}

TEST_CASE("work that does not follow the clock is not slower because a host raised it") {
  Study study;
  fill(study, [](Run& run, bool later) {
    set_guest(run, true);
    run.series[kCallRow].samples.clear();
    for (int round = 0; round < 10; ++round) {
      const double cycle_ns = (later ? 0.25 : 0.27) * (1 + 0.002 * round);
      add_sliced(run, kCallRow, {100 / cycle_ns, cycle_ns});
    }
  });
  CHECK(row_of(study, kCallRow).per_cycle->verdict == Verdict::slower);
  CHECK(row_of(study, kCallRow).lead().change == Approx(0).margin(1e-6));
}

TEST_CASE("stalls beside unchanged cycles are named, fail a gate, and are never equivalent") {
  const double stall_factor = GENERATE(1.03, 1.18, 10.0);
  Study study;
  fill(study, [&](Run& run, bool later) {
    set_slices(run, kCallRow, {.stall_factor = later ? stall_factor : 1});
  });
  CHECK(row_of(study, kCallRow).verdict == Verdict::inconclusive);
  CHECK_THAT(findings_of(study), mentions("“syscall.null” has more stalls in new"));
  CHECK(gate_of(study.result({.tolerate = 0.1})).outcome ==
        (stall_factor > 1.1 ? GateOutcome::failed : GateOutcome::passed));
}

TEST_CASE("a few slow processes in every run are never equivalent") {
  Study study;
  fill(study, [](Run& run, bool later) {
    set_slices(run, kCallRow, {});
    if (later) add_sliced(run, kCallRow, {.cycles = 600});
  });
  CHECK(row_of(study, kCallRow).verdict != Verdict::equivalent);
}

TEST_CASE("fewer cycles do not make up for longer stalls") {
  const double stall_factor = GENERATE(1.03, 1.3);
  Study study;
  fill(study, [&](Run& run, bool later) {
    set_slices(run, kCallRow,
               {.cycles = later ? 360.0 : 400.0, .stall_factor = later ? stall_factor : 1});
  });
  CHECK(row_of(study, kCallRow).verdict ==
        (stall_factor > 1.1 ? Verdict::inconclusive : Verdict::faster));
}

TEST_CASE("more cycles are a loss even if the baseline had to wait for its CPU") {
  Study study;
  fill(study, [](Run& run, bool later) {
    set_slices(run, kCallRow, {.cycles = later ? 420.0 : 400.0, .stall_factor = later ? 1.0 : 2.0});
  });
  CHECK(row_of(study, kCallRow).verdict == Verdict::slower);
}

TEST_CASE("a switch is judged in cycles too, and its stalls are not overlooked") {
  Run run = empty_run();
  for (const char* name : {"costs", "free", "stalls"}) add_case(run, name, {{1}, {1}});
  for (const std::size_t plain : {0, 2, 4}) set_slices(run, plain, {.busy = 1.3});
  set_slices(run, 1, {.cycles = 416});
  set_slices(run, 3, {.cycle_ns = 0.27});
  set_slices(run, 5, {.stall_factor = 1.18});
  const auto effects = effects_of(run);
  CHECK((effects.at(0).judgement.verdict == Verdict::slower &&
         effects[0].judgement.verdict_from == Statistic::undisturbed));
  CHECK(effects.at(1).judgement.verdict == Verdict::equivalent);
  CHECK((effects.at(2).judgement.verdict == Verdict::inconclusive && effects[2].judgement.stalls));
  CHECK(cycles_of({&run, &run.series[3]})->value == Approx(400).epsilon(0.002));
  CHECK(undisturbed_of({&run, &run.series[3]})->value == Approx(108).epsilon(0.002));
}
