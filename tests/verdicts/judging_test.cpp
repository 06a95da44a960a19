// Which change leads a row, and what withholds a verdict.
#include <cmath>

#include "figures/effects.h"
#include "report/words/finding.h"
#include "support/catch.h"
#include "support/judged_rows.h"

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

TEST_CASE(
    "a single boot a side gets the allowance for its kind of work, unless it is the same boot") {
  Study study;
  fill(study, [](Run& run, bool /*later*/) {
    run.boot = "first";
    add_case(run, "cpu.branch", {{5, 5.001, 4.999}});
    add_case(run, "command", {{5, 5.001, 4.999}}).params = {{"server", "redis-server"}};
  });
  const Row within = row_of(study, kCallRow);
  CHECK((within.verdict == Verdict::equivalent && !within.boot_allowance));
  for (std::size_t i = 3; i < 6; ++i) study.runs[i].boot = "second";
  const Row across = row_of(study, kCallRow);
  CHECK((across.verdict == Verdict::inconclusive && across.boot_allowance));
  CHECK(row_of(study, 4).verdict == Verdict::equivalent);
  CHECK(row_of(study, 5).lead().half_width() > 0.1);
  for (Run& run : study.runs) run.state.facts = {{"cpu.sockets", std::int64_t{2}}};
  CHECK(row_of(study, 4).lead().half_width() > 0.1);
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
  const Finding summary = finding_of(comparison);
  CHECK_THAT(summary.title, mentions("may be slower"));
  CHECK_THAT(summary.text(), mentions("with ssbd about 42% slower, but that is not proved"));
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
  SECTION("both lost, and one counted cycles") {
    add_machine("b", 1.25);
    for (std::size_t i = 6; i < 12; ++i)
      set_slices(study.runs[i], kCallRow,
                 {.cycles = i < 9 ? 400.0 : 500.0, .busy = i < 9 ? 2.0 : 1.0});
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

TEST_CASE("a family's mean has an interval, and is unchanged only if each of its cases is") {
  Study study;
  fill(study, [](Run& run, bool later) {
    add_case(run, "switch.thread", {{later ? 110.0 : 100.0}});
    add_case(run, "switch.process", {{later ? 100.0 : 110.0}});
    add_case(run, "memory.latency", {{later ? 125.0 : 100.0}});
    for (const std::size_t row : {4, 5, 6})
      set_times(run, row, run.series[row].samples[0].value, {1, 1.001, 0.999});
  });
  std::map<std::string, Change> means;
  const Comparison comparison = study.result();
  for (const FamilyMean& mean : comparison.sections.at(0).families())
    means[mean.family] = mean.lead;
  CHECK(means.at("syscall").verdict == Verdict::equivalent);
  CHECK((means.at("memory").verdict == Verdict::slower && means["memory"].interval->low < -0.2));
  CHECK(means.at("switch").change == Approx(0).margin(1e-9));
  CHECK(means.at("switch").verdict == Verdict::inconclusive);
}
