#include "compare/comparison.h"
#include "report/words/causes.h"
#include "report/words/controls.h"
#include "report/words/gaps.h"
#include "support/namespaces.h"
#include "support/study.h"

#include <algorithm>

#include "compare/attribution.h"
#include "report/words/caveats.h"
#include "support/catch.h"
#include "support/runs.h"

TEST_CASE("retpoline has changed only if both sides say whether it runs") {
  const bool both_say = GENERATE(false, true);
  Study study;
  for (const int side : {0, 1}) {
    State& state = study.add(side).state;
    state.os = "windows";
    state.mitigations["spectre_v2"] = {
        .status = Protection::mitigated,
        .canonical = side == 0 ? "mitigated+ibrs" : "mitigated+ibrs+retpoline"};
    if (side == 1 || both_say) state.windows = {{"BTIKernelRetpolineEnabled", side == 1}};
  }
  CHECK(study.result().sections.at(0).differences.size() == (both_say ? 1 : 0));
}

TEST_CASE("a costlier call is slower, and the rest equivalent") {
  Study study;
  study.add_three_a_side(1, 1.25);
  const Comparison comparison = study.result(failing_on({"slower", "missing"}));
  const auto& rows = comparison.sections.at(0).rows;
  CHECK(rows.at(2).verdict == Verdict::slower);
  CHECK(rows[2].net->change == Approx(-0.2));
  CHECK(rows[2].observed.change == Approx(rows[2].whole.before / rows[2].whole.after - 1));
  CHECK(*rows[2].cost_ns(rows[2].whole) == Approx(25).epsilon(0.001));
  CHECK(rows[2].basis == Basis::runs);
  for (const int other : {0, 1, 3})
    CHECK((rows[other].verdict == Verdict::equivalent && !rows[other].net));
  CHECK(gate_of(comparison).tripped() == std::vector<std::string>{"slower"});
  CHECK(comparison.sections[0].families().at(1).change == Approx(-0.2));
}

TEST_CASE("a slower machine is a loss, but not the mitigation's") {
  Study study;
  study.add_three_a_side(1.25);
  const Comparison comparison = study.result();
  const Row& call = comparison.sections.at(0).rows.at(2);
  CHECK((call.verdict == Verdict::slower && call.net->verdict == Verdict::equivalent));
  CHECK(call.fell_with_control);
  CHECK_THAT(control_finding(comparison.sections[0]), mentions("from 4.00 GHz to 3.20 GHz"));
}

TEST_CASE("a case that did not move is not slower because the control got faster") {
  Study study;
  study.add_three_a_side(0.9, 1.105);
  const Row call = study.result().sections.at(0).rows.at(2);
  CHECK((call.observed.change > 0 && call.net->verdict == Verdict::slower));
  CHECK((call.verdict == Verdict::equivalent && call.verdict_from == Statistic::observed));
}

TEST_CASE("the unit is the largest that both sides have several of") {
  Study study;
  const auto basis = [&] { return study.result().sections.at(0).rows.at(0).basis; };
  study.add(0).boot = "a";
  study.add(0).boot = "b";
  study.add(1).boot = "c";
  CHECK(basis() == Basis::trials);
  study.add(1).boot = "c";
  CHECK(basis() == Basis::runs);
  study.add(1).boot = "d";
  CHECK(basis() == Basis::boots);
}

TEST_CASE("different work is listed, never matched") {
  Study study;
  study.add(0).cases[3].params = {{"engine", "io_uring"}};
  Run& later = study.add(1);
  later.cases[2].revision = 2;
  later.cases[3].params = {{"engine", "aio"}};
  later.series[0].add({.round = 9, .status = Status::failed, .reason = "it broke"});
  const Comparison comparison = study.result(failing_on({"missing"}));
  CHECK(comparison.sections.at(0).rows.size() == 2);
  CHECK(comparison.sections[0].uncompared == 4);
  REQUIRE(comparison.unmatched.size() == 5);
  CHECK_THAT(reason_of(comparison, comparison.unmatched[0]),
             mentions("failed in new") && mentions("it broke"));
  CHECK_THAT(reason_of(comparison, comparison.unmatched[1]), mentions("revision 2, not 1"));
  CHECK_THAT(reason_of(comparison, comparison.unmatched[2]), mentions("engine aio, not io_uring"));
  CHECK(gate_of(comparison).tripped().size() == 1);
}

TEST_CASE("a gate cannot pass on a case that most runs lack, or on a run against itself") {
  Study study;
  study.add_three_a_side();
  const Judging gate = failing_on({"missing"});
  CHECK(gate_of(compare_sides({study.sides[0], study.sides[0]}, gate)).tripped().size() == 1);
  study.runs.back().series.pop_back();
  CHECK_THAT(reason_of({}, study.result(gate).unmatched.at(0)),
             mentions("in only 2 of 3 runs of new"));
}

TEST_CASE("nor on runs that stopped early, or that their campaign lacks") {
  Study study;
  study.add_three_a_side();
  const Judging gate = failing_on({"missing"});
  for (Run& run : study.runs) run.campaign = {"study", "1", "a", {"a", "b"}, 6};
  CHECK(gate_of(study.result(gate)).tripped().size() == 1);
  study.sides[0].named = study.sides[1].named = true;
  CHECK(gate_of(study.result(gate)).tripped().empty());
  for (Run& run : study.runs) run.campaign = {};
  study.runs.back().complete = false;
  CHECK(gate_of(study.result(gate)).tripped().size() == 1);
}

TEST_CASE("the trials that survived do not show a case to be equivalent") {
  Study study;
  study.add_three_a_side();
  Series& series = study.runs.back().series[2];
  series.add({.round = 9, .status = Status::failed, .reason = "timed out"});
  SECTION("one trial failed") {}
  SECTION("a whole run's did") {
    series.samples.clear();
  }
  const Section section = study.result().sections.at(0);
  CHECK((section.rows.at(2).verdict == Verdict::inconclusive && section.short_rows == 1));
  CHECK(section.rows[2].net->verdict == Verdict::inconclusive);
  CHECK(section.rows[2].marks.contains("some_failed"));
}

TEST_CASE("one stalled trial does not hide a loss") {
  Study study;
  study.add_three_a_side();
  for (const int later : {3, 4, 5}) {
    for (Sample& sample : study.runs[later].series[3].samples) sample.value *= 1.2;
  }
  study.runs.back().series[3].add({.round = 4, .given_value = 50'000});
  CHECK(study.result().sections.at(0).rows.at(3).verdict == Verdict::slower);
}

TEST_CASE("only our own controls speak for the machine") {
  Study study;
  study.add_three_a_side(1, 1.25);
  const Comparison comparison = study.result({.control = "syscall.null"});
  CHECK_THAT(control_finding(comparison.sections.at(0)),
             !mentions("mitigation") && mentions("-20"));
  CHECK_FALSE(warns(comparison, "control_moved"));
}

TEST_CASE("an import does not loosen how our own cases match") {
  Study study;
  study.add(0);
  study.add(0).imported = true;
  study.add(1).cases[2].revision = 2;
  CHECK(study.result().sections.at(0).rows.size() == 3);
}

TEST_CASE("another kind of core is a difference") {
  Study study;
  study.add(0).cases[1].core_kind = "performance";
  study.add(1).cases[1].core_kind = "efficiency";
  CHECK(cause_of(study.result().sections.at(0).differences.at(0)) == "the CPUs in use");
}

TEST_CASE("names do not matter, and a later parameter declares its older value") {
  Study study;
  study.add(0);
  Run& later = study.add(1);
  later.variants[0].name = "plain";
  later.cases[2].name = "syscall.null/kind=old";
  later.cases[2].params = later.cases[2].older = {{"kind", "old"}};
  CHECK(study.result().unmatched.empty());
  later.cases[2].params = {{"kind", "new"}};
  CHECK(study.result().unmatched.size() == 2);
  CHECK_THROWS_WITH(study.result({.control = "cpu.clok"}), mentions("'cpu.clock'"));
  for (Case& item : later.cases) item.revision = 7;
  CHECK_THROWS_WITH(study.result(), mentions("no case in common"));
}

TEST_CASE("confounders are named, and unknown is no change") {
  Study study;
  study.add(0).state.facts = {
      {"firmware.bios_version", "F.40"}, {"system.kernel", "6.1"}, {"power.source", "mains"}};
  Run& later = study.add(1);
  later.state.facts = {
      {"firmware.bios_version", "F.42"}, {"system.kernel", "6.1"}, {"power.source", {}}};
  CHECK(study.result().sections.at(0).differences.size() == 1);
  CHECK_FALSE(warns(study.result(), "several_changes"));
  later.state.facts[1].value = "6.2";
  CHECK(warns(study.result(), "several_changes"));
  CHECK_FALSE(warns(study.result(), "mixed_side"));
  study.add(1).state.facts = {{"system.kernel", "6.3"}};
  CHECK(warns(study.result(), "mixed_side"));
}

TEST_CASE("each machine is compared with itself, then summarised") {
  Study study;
  for (const double pace : {1, 2, 5}) {
    study.add(0, pace).machine = std::to_string(pace);
    study.add(1, pace, 2).machine = std::to_string(pace);
  }
  study.add(0, 100).machine = "never updated";
  const Comparison comparison = study.result();
  REQUIRE(comparison.sections.size() == 4);
  const Row& summary = comparison.sections[0].rows.at(2);
  CHECK((summary.machine.empty() && summary.basis == Basis::machines));
  CHECK(summary.observed.change == Approx(-0.5).epsilon(0.001));
  CHECK(summary.verdict == Verdict::slower);
  CHECK(comparison.sections[0].slower_machines == 3);
  CHECK_THAT(reason_of(comparison, comparison.unmatched.at(0)), mentions("never updated"));
}

TEST_CASE("a summary says which cases some machines lack") {
  Study study;
  for (const char* machine : {"a", "b", "c"}) study.add(0).machine = study.add(1).machine = machine;
  study.runs.back().series.pop_back();
  CHECK(study.result().sections.at(0).short_rows == 1);
}

TEST_CASE("machines that are pooled must agree too") {
  Study study;
  study.add(0).machine = "a";
  study.add(1).machine = "b";
  CHECK_FALSE(warns(study.result(), "mixed_side"));
  study.add(1).machine = "c";
  CHECK(warns(study.result(), "mixed_side"));
}

TEST_CASE("imports that state different sizes do not match, though another states none") {
  Study study;
  for (const int side : {0, 1}) {
    Run& run = study.add(side);
    run.imported = true;
    run.cases[3].params = {{"op", "read"}, {"file_size", side == 0 ? "1G" : "500G"}};
    add_case(run, "storage.random", {{1, 1}}).params = {{"op", "write"}};
  }
  const Comparison comparison = study.result();
  CHECK(comparison.sections.at(0).rows.size() == 4);
  CHECK_THAT(reason_of(comparison, comparison.unmatched.at(0)),
             mentions("file_size is 1G in one run and 500G"));
}

TEST_CASE("a net change needs the control in as many kinds of unit as the row has") {
  Study study;
  study.add_three_a_side(1, 1.25);
  for (const int later : {4, 5}) study.runs[later].series[1].samples.clear();
  CHECK_FALSE(study.result().sections.at(0).rows.at(2).net);
}

TEST_CASE("a verdict from very short runs comes with a warning") {
  Study study;
  study.add_three_a_side(1, 1.25);
  CHECK(warns(study.result(), "few_rounds"));
  for (Run& run : study.runs)
    run.series[2].add({.round = 4, .given_value = run.series[2].samples[0].value});
  CHECK_FALSE(warns(study.result(), "few_rounds"));
}

TEST_CASE("a control that moves under one switch alone does not speak for the machine") {
  Study study;
  for (const int side : {0, 1}) {
    Run& run = study.runs.emplace_back(empty_run());
    const double pace = side == 0 ? 1 : 2;
    add_case(run, "cpu.clock", {{1, 1, 1}, {pace, pace, pace}});
    study.sides[side].runs.push_back(&run);
  }
  const Comparison comparison = study.result();
  CHECK_THAT(control_finding(comparison.sections.at(0)),
             mentions("under ssbd") && !mentions("machine"));
  CHECK_FALSE(warns(comparison, "control_moved"));
}

TEST_CASE("a family that runs under a later variant alone still has a mean") {
  Study study;
  for (const int side : {0, 1}) {
    Run& run = study.add(side);
    add_case(run, "switch.thread", {{5, 5}});
    run.series.back().variant_index = 1;
  }
  CHECK(study.result().sections.at(0).families().size() == 3);
}

TEST_CASE("buffers that only one side could register are a difference") {
  Study study;
  study.add(0).cases[3].params = study.add(1).cases[3].params = {{"engine", "io_uring"}};
  study.runs.back().cases[3].marks = {"unregistered_buffers"};
  CHECK(cause_of(study.result().sections.at(0).differences.at(0)) == "the I/O engine");
}

TEST_CASE("another build of a plugin is a difference") {
  Study study;
  study.add(0).plugins = {{"mine.so", "1"}};
  study.add(1).plugins = {{"mine.so", "2"}};
  CHECK(cause_of(study.result().sections.at(0).differences.at(0)) == "the measuring tool");
}

TEST_CASE("an attribution has a remainder only with every share, and names what else changed") {
  Study study;
  study.sides = {{"baseline"}, {"no-meltdown"}, {"all-off"}};
  for (const int side : {0, 1, 2}) {
    Run& run = study.add(side, 1, 4 - side);
    run.campaign = {"study", "1", study.sides[side].name, {"baseline", "no-meltdown", "all-off"},
                    1,       true};
    for (const char* name : {"meltdown", "l1tf"})
      run.state.mitigations[name] = {.canonical = side == 0 ? "on" : "off", .title = name};
    run.state.facts = {{"cpu.smt", "off"}};
  }
  const auto remainder = [&] {
    const Comparison comparison = study.result();
    return attribute(comparison).at(0).remainder_ns();
  };
  CHECK(remainder().value_or(0) == Approx(100).epsilon(0.01));
  CHECK_FALSE(warns(study.result(), "several_changes"));
  study.runs[2].state.facts = {{"cpu.smt", "on"}};
  CHECK(warns(study.result(), "several_changes"));
  study.runs[1].series[2].samples.clear();
  study.runs[1].series[3].samples.clear();
  CHECK_FALSE(remainder());
}
