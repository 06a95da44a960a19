// The order in which stages are measured.

#include "campaign/dry_run.h"
#include "fake_machine.h"
#include "support/namespaces.h"

TEST_CASE("the baseline is finished before the flash, and what can be undone alternates") {
  FakeMachine machine(R"({boots: 2, runs: 1, stages: [{name: old, expect: {bios_version: 1.10}},
      {name: new, manual: Flash it., expect: {bios_version: changed}},
      {name: off, kernel_args: pti=off, expect: {meltdown: vulnerable}}]})");
  CHECK(machine.left_alone().message == "Flash it.");
  CHECK_THAT(machine.step(true).message, mentions("expected a change from 1.10, found 1.10"));
  machine.bios = "1.11";
  machine.power_cycle();
  CHECK(machine.left_alone().next == Next::done);
  CHECK(machine.story() == "old | old | new | off | new | off |");
  CHECK((machine.line == Words{"quiet"} && !machine.resumes));
  CHECK(machine.step(true).next == Next::done);
  CHECK(machine.runs.size() == 6);
}

TEST_CASE("without --unattended nothing is run or restarted") {
  FakeMachine machine(
      "{boots: 1, runs: 1, stages: [{name: a}, {name: b, enter: [up], leave: [down], reboot: "
      "true}, {name: c, kernel_args: pti=off}]}");
  CHECK_THAT(machine.step().message, mentions("Run this command: up"));
  CHECK(machine.step().next == Next::reboot);
  machine.power_cycle();
  CHECK_THAT(machine.step().message, mentions("'pti=off'"));
  machine.power_cycle({"pti=off"});
  CHECK_THAT(machine.step().message, mentions("run this command: down"));
  CHECK(machine.step().next == Next::reboot);
  machine.power_cycle();
  CHECK(machine.step().next == Next::done);
  CHECK(machine.story() == "a | b | c |");
  CHECK((!machine.pending && !machine.resumes));
}

TEST_CASE("a power cut loses no finished run and repeats none") {
  FakeMachine machine("{boots: 2, runs: 2, stages: [{name: a}]}");
  machine.cut_after_runs = 1;
  CHECK_THROWS_AS(machine.step(true), PowerCut);
  machine.power_cycle();
  CHECK(machine.left_alone().next == Next::done);
  CHECK(machine.story() == "a | a a | a");
}

TEST_CASE("an attribution couples the buffer clears, and drops a switch that changes nothing") {
  FakeMachine machine("{boots: 1, runs: 1, attribute: true}");
  machine.campaign.stages = attribution_stages(machine.state());
  CHECK(machine.campaign.stages.size() == 4);
  CHECK_THAT(join(dry_run_lines({machine.campaign, {}, machine.state(), {}}), "\n"),
             mentions("loses protection against Meltdown") && mentions("ALL"));
  CHECK(machine.left_alone().next == Next::done);
  CHECK(machine.story() == "baseline | no-meltdown | | all-off |");
  CHECK(machine.ledger().ineffective == Words{"no-buffer_clearing"});
}

TEST_CASE("deciding changes nothing, and the machine settles before its check and its run") {
  FakeMachine machine("{boots: 1, runs: 1, settle: 60s, stages: [{name: a, check: [look]}]}");
  machine.uptime_ns = 20e9;
  const Decision decision = next_action(machine.campaign, machine.ledger(), machine.finished(),
                                        machine.observe(), Mode::unattended);
  CHECK((decision.action.kind == Action::Kind::settle && decision.action.wait_ns == 40e9));
  CHECK((machine.log.empty() && machine.saved == ledger_text({})));
  CHECK(machine.step(true).next == Next::done);
  CHECK(machine.story() == "settle !look a");
}
