// Which change leads a row, and what withholds a verdict.
#include <cmath>

#include "analysis/effects.h"
#include "report/text/summary.h"
#include "support/catch.h"
#include "support/judged_rows.h"

TEST_CASE("floors decide where both sides have them, however busy the machine was") {
  const double cost = GENERATE(1.0, 1.05);
  Study study;
  fill(study, [&](Run& run, bool later) {
    set_slices(run, kCallRow, later ? 100 * cost : 100, later ? 1.1 : 1.3);
    // A busy machine slows most witnesses too.
    for (Sample& sample : run.series[kCallRow].samples) sample.slices->steady = false;
  });
  const Row call = row_of(study, kCallRow);
  CHECK(call.verdict_from == Quantity::undisturbed);
  CHECK(call.verdict == (cost > 1 ? Verdict::slower : Verdict::equivalent));
  CHECK(call.lead().change == Approx(1 / cost - 1).margin(1e-9));
  CHECK(call.lead().change ==
        Approx(call.lead_figures().before / call.lead_figures().after - 1).margin(1e-9));
  CHECK(call.observed.change > 0.1);
}

TEST_CASE("floors do not decide if one side lacks them") {
  Study study;
  SECTION("it was measured by release 0.1") {
    fill(study, [](Run& run, bool later) {
      if (later) set_slices(run, kCallRow, 90, 1.11);
    });
  }
  SECTION("it was never calm") {
    fill(study, [](Run& run, bool later) { set_slices(run, kCallRow, 100, 1.01, 0, later); });
  }
  CHECK_FALSE(row_of(study, kCallRow).undisturbed);
  CHECK(row_of(study, kCallRow).verdict_from == Quantity::observed);
}

TEST_CASE("stalls above an unchanged floor are named, and are never equivalent") {
  const double stall = GENERATE(0.03, 0.18, 9.0);
  const double busy = GENERATE(1.001, 1.3);
  Study study;
  fill(study,
       [&](Run& run, bool later) { set_slices(run, kCallRow, 100, busy, later ? stall : 0); });
  const Row call = row_of(study, kCallRow);
  CHECK(call.verdict == (busy < 1.01 || stall > 0.1 ? Verdict::slower : Verdict::inconclusive));
  CHECK(call.undisturbed->verdict != Verdict::equivalent);
  CHECK_THAT(findings_of(study), mentions("syscall.null has more stalls in new"));
}

TEST_CASE("slow trials in every run count where no neighbour can be blamed for them") {
  const bool calm = GENERATE(false, true);
  const bool guest = GENERATE(false, true);
  Study study;
  fill(study, [&](Run& run, bool later) {
    run.state.facts = {{"platform.guest", guest}};
    set_slices(run, kCallRow, 100);
    for (const std::size_t slow : {1, 4, 7}) {
      if (later)
        run.series[kCallRow].samples[slow] = {125, static_cast<int>(slow),
                                              SliceReading{125, 125, calm, calm}};
    }
  });
  const bool neighbour = guest && !calm;
  CHECK(row_of(study, kCallRow).stalls.has_value() == !neighbour);
  CHECK((row_of(study, kCallRow).verdict == Verdict::equivalent) == neighbour);
}

TEST_CASE("a faster floor does not make up for slower whole trials") {
  const bool guest = GENERATE(false, true);
  Study study;
  fill(study, [&](Run& run, bool later) {
    run.state.facts = {{"platform.guest", guest}};
    set_slices(run, kCallRow, later ? 95 : 100);
    for (int round = 10; later && round < 25; ++round)
      run.series[kCallRow].samples.push_back({133, round, SliceReading{95, 133}});
    run.boot = run.id;
    run.created_us = std::stoi(run.id) % 3 * 2 + (later ? 1 : 0);
  });
  const Row call = row_of(study, kCallRow);
  CHECK(call.undisturbed->verdict == Verdict::faster);
  // On a guest a busier host could have slowed them. Elsewhere they are the machine's own stalls.
  CHECK(call.verdict == (guest ? Verdict::inconclusive : Verdict::slower));
  CHECK_THAT(findings_of(study), mentions(guest ? "in whole trials" : "more stalls"));
}

TEST_CASE("a slower floor is a loss even if the baseline had to share its CPU") {
  Study study;
  fill(study, [](Run& run, bool later) {
    set_slices(run, kCallRow, later ? 105 : 100, 1.01, later ? 0 : 1);
    set_slices(run, kClockRow, 0.25, 1.01, later ? 0 : 1);
    run.series[kClockRow].metrics[kCpuPerOp].assign(10, 0.25);
  });
  CHECK(row_of(study, kCallRow).verdict == Verdict::slower);
}

TEST_CASE("floors that leave a whole boot out do not show equivalence") {
  Study study;
  fill(study, [](Run& run, bool /*later*/) {
    run.boot = run.id;
    set_slices(run, kCallRow, 100);
  });
  CHECK(row_of(study, kCallRow).verdict == Verdict::equivalent);
  set_slices(study.runs.back(), kCallRow, 130, 1.01, 0, false);
  CHECK(row_of(study, kCallRow).doubt == Doubt::boots_left_out);
}

TEST_CASE("a few wild samples, even in short runs, do not hide a sixfold loss") {
  for (const std::vector<double>& times :
       {std::vector<double>{1, 1.01, 1e17, 0.99},
        std::vector<double>{1, 1.01, 80.0, 0.99, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0,
                            1, 1.01, 80.0, 0.99, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0}}) {
    Study study;
    fill(study, [&](Run& run, bool later) { set_times(run, kDriveRow, later ? 600 : 100, times); });
    CHECK(row_of(study, kDriveRow).verdict == Verdict::slower);
  }
}

TEST_CASE("one slow trial in ten is named, and is never equivalent") {
  const double slow = GENERATE(1.5, 10.0);
  Study study;
  fill(study, [&](Run& run, bool later) {
    set_times(run, kCallRow, 100, {1, 1.001, 0.999, later ? slow : 1, 1, 1, 1.001, 1, 1, 0.999});
  });
  CHECK(row_of(study, kCallRow).verdict == Verdict::inconclusive);
  CHECK_THAT(findings_of(study), mentions(slow > 2 ? "add 90% to its time" : "add 5% to its time"));
}

TEST_CASE("a change in the tail is named, and is never equivalent") {
  Study study;
  fill(study, [](Run& run, bool later) {
    Series& drive = run.series[kDriveRow];
    drive.samples.clear();
    for (int round = 0; round < 5; ++round) {
      Trial trial{.round = round, .ops = 1000, .elapsed_ns = 4e7 + round * 1e4};
      trial.histograms["latency"].add(40'000, 980);
      trial.histograms["latency"].add(later ? 60'000 : 40'000, 20);
      drive.add(trial);
    }
  });
  CHECK(row_of(study, kDriveRow).verdict == Verdict::inconclusive);
  CHECK_THAT(findings_of(study), mentions("the p99 of its latency went from 40.2 µs to 60.2 µs"));
  std::swap(study.sides[0], study.sides[1]);
  CHECK(row_of(study, kDriveRow).verdict == Verdict::inconclusive);
  CHECK_THAT(findings_of(study), mentions("a shorter tail"));
}

TEST_CASE("a few absurd samples are named, and neither hide a loss nor allow equivalence") {
  const double cost = GENERATE(1.0, 6.0);
  Study study;
  fill(study, [&](Run& run, bool later) {
    std::vector<double> times(30, later ? cost : 1);
    times[3] = times[17] = 1.8e17;
    set_times(run, kCallRow, 100, times);
  });
  CHECK(row_of(study, kCallRow).verdict == (cost > 1 ? Verdict::slower : Verdict::inconclusive));
  CHECK_THAT(findings_of(study), mentions("12 absurd samples"));
}

TEST_CASE("a noisy case that did not move is not slower because the control got faster") {
  Study study;
  fill(study, [](Run& run, bool later) {
    set_times(run, kIntegerRow, later ? 0.8 : 1, kNoisyTimes);
    set_times(run, kCallRow, later ? 101 : 100, kNoisyTimes);
  });
  CHECK(row_of(study, kCallRow).net->verdict == Verdict::slower);
  CHECK(row_of(study, kCallRow).verdict == Verdict::inconclusive);
}

TEST_CASE("no verdict rests on the two speeds of cpu.integer alone") {
  Study study;
  SECTION("a net change") {
    fill(study, [](Run& run, bool later) {
      set_times(run, kIntegerRow, later ? 4 : 4.5, kNoisyTimes);
      set_times(run, kCallRow, later ? 103 : 100, kNoisyTimes);
      run.series[kCallRow].samples[0].value *= 1.2;
    });
    CHECK(row_of(study, kCallRow).verdict == Verdict::slower);
    make_zen_4(study);
    CHECK(row_of(study, kCallRow).net->verdict == Verdict::slower);
    CHECK(row_of(study, kCallRow).verdict == Verdict::inconclusive);
  }
  SECTION("its own row") {
    fill(study, [](Run& run, bool later) {
      set_times(run, kIntegerRow, later ? 4.5 : 4, {1, 1.001, 0.999});
    });
    CHECK(row_of(study, kIntegerRow).verdict == Verdict::slower);
    make_zen_4(study);
    CHECK(gate_of(study.result(failing_on({"slower"}))).tripped().empty());
    CHECK_THAT(findings_of(study), mentions("two speeds"));
  }
  SECTION("but with the clock it is a loss") {
    study.add_three_a_side(1.05);
    make_zen_4(study);
    for (const std::size_t row : {kClockRow, kIntegerRow, kCallRow})
      CHECK(row_of(study, row).verdict == Verdict::slower);
  }
}

TEST_CASE("a single boot a side gets an allowance, unless it is the same boot") {
  Study study;
  study.add_three_a_side();
  for (Run& run : study.runs) run.boot = "first";
  const Row within = row_of(study, kCallRow);
  CHECK((within.verdict == Verdict::equivalent && !within.boot_allowance));
  for (std::size_t i = 3; i < 6; ++i) study.runs[i].boot = "second";
  const Row across = row_of(study, kCallRow);
  CHECK((across.verdict == Verdict::inconclusive && across.boot_allowance));
  // 2.4977 is the normal quantile for four rows.
  CHECK(
      across.observed.half_width() ==
      Approx(std::hypot(within.observed.half_width(), 2.4977 * 0.01 * std::sqrt(2))).epsilon(1e-4));
  CHECK_THAT(join(section_notes(study.result().sections[0]), " "), mentions("at least 1%"));
}

TEST_CASE("one failed trial on one machine does not erase the loss that the others prove") {
  Study study;
  for (const char* machine : {"a", "b", "c", "d"}) {
    for (int i = 0; i < 6; ++i)
      study.add(i / 3, 1, i >= 3 && *machine != 'd' ? 1.3 : 1).machine = machine;
  }
  study.runs.back().series.at(kCallRow).add({.status = Status::failed, .reason = "it broke"});
  CHECK(row_of(study, kCallRow).verdict == Verdict::slower);
}

TEST_CASE("nothing is called as fast while a variant shows a large loss that is not proved") {
  Study study;
  fill(study, [&](Run& run, bool later) {
    const double level = later ? 60 * static_cast<double>(study.runs.size() - 2) : 100;
    add_case(run, "switch.process", {{100, 100.1, 99.9}, {level, level * 1.2, level / 1.2}});
  });
  const Comparison comparison = study.result();
  REQUIRE(comparison.sections.at(0).rows.back().verdict == Verdict::inconclusive);
  const Summary summary = summary_of(comparison);
  CHECK_THAT(summary.title, mentions("may be slower"));
  CHECK_THAT(summary.text, mentions("with ssbd about 42% slower, but that is not proved"));
}

TEST_CASE("a summary speaks of its own machines") {
  Study study;
  const auto add_machine = [&](const char* name, double cost) {
    for (int i = 0; i < 6; ++i) study.add(i / 3, 1, i < 3 ? 1 : cost).machine = name;
  };
  add_machine("a", 1.25);
  SECTION("both lost") {
    add_machine("b", 1.24);
    const Row summary = row_of(study, kCallRow);
    CHECK((summary.verdict == Verdict::slower && summary.lead().half_width() < 0.01));
    CHECK(row_of(study, kDriveRow).verdict == Verdict::equivalent);
  }
  SECTION("both lost, and only floors show it on one") {
    add_machine("b", 1.25);
    for (std::size_t i = 6; i < 12; ++i) set_slices(study.runs[i], kCallRow, i < 9 ? 100 : 125, 2);
    CHECK(row_of(study, kCallRow).observed.verdict == Verdict::inconclusive);
    CHECK(row_of(study, kCallRow).verdict == Verdict::slower);
    CHECK(row_of(study, kCallRow).lead().change == Approx(-0.2).margin(0.001));
  }
  SECTION("one lost, and the other may have lost more than it shows") {
    add_machine("b", 1);
    study.runs.back().series[kCallRow].samples.resize(1);
    CHECK(row_of(study, kCallRow).verdict == Verdict::slower);
  }
  SECTION("one gained what the other lost") {
    add_machine("b", 0.8);
    CHECK(row_of(study, kCallRow).observed.change == Approx(0).margin(0.001));
    CHECK(row_of(study, kCallRow).verdict == Verdict::inconclusive);
  }
}

TEST_CASE("a side's rates go with its time") {
  Study study;
  for (const auto& [side, elapsed_ns] :
       {std::pair(0, 1e7), {0, 1e7}, {0, 1e7}, {1, 1e7}, {1, 2.5e7}, {1, 2.5e7}}) {
    Series& drive = study.add(side).series[kDriveRow];
    drive.samples.clear();
    drive.add({.round = 0, .ops = 1000, .elapsed_ns = elapsed_ns, .counters = {{"io_bytes", 4e6}}});
  }
  const Row drive = row_of(study, kDriveRow);
  CHECK(drive.metrics_after.at("mb_per_s") / drive.metrics_before.at("mb_per_s") - 1 ==
        Approx(drive.observed.change));
  CHECK(drive.metrics_after.at("iops") == Approx(1e9 / drive.whole.after));
}

TEST_CASE("trials that are gone from a finished run are missing evidence") {
  Study study;
  study.add_three_a_side();
  study.runs.back().series[kCallRow].samples.resize(1);
  CHECK(gate_of(study.result(failing_on({"missing"}))).tripped().size() == 1);
  CHECK(row_of(study, kCallRow).verdict == Verdict::inconclusive);
}

TEST_CASE("waiting for a CPU is not taken for a slower clock") {
  Study study;
  fill(study, [](Run& run, bool later) {
    Series& clock = run.series[kClockRow];
    clock.samples.clear();
    for (int round = 0; round < 5; ++round)
      clock.add({.round = round,
                 .ops = 4000,
                 .elapsed_ns = later ? 2000.0 : 1000.0,
                 .counters = {{kCpuCounter, 1000}}});
  });
  CHECK_THAT(findings_of(study), mentions("about half a CPU") && !mentions("GHz"));
}

TEST_CASE("a switch is judged on floors too, and its stalls are not overlooked") {
  Run run = empty_run();
  for (const char* name : {"costs", "free", "stalls"}) add_case(run, name, {{1}, {1}});
  for (const std::size_t baseline : {0, 2, 4}) set_slices(run, baseline, 100, 1.3);
  set_slices(run, 1, 104, 1.25);
  set_slices(run, 3, 100, 1.3);
  set_slices(run, 5, 100, 1.3, 0.18);
  const auto effects = effects_of(run);
  CHECK((effects.at(0).judgement.verdict == Verdict::slower &&
         effects[0].judgement.verdict_from == Quantity::undisturbed));
  CHECK(effects.at(1).judgement.verdict == Verdict::equivalent);
  CHECK((effects.at(2).judgement.verdict == Verdict::slower && effects[2].judgement.stalls));
}
