// Runs that are spoiled, and conditions that change.

#include "campaign/consequences.h"
#include "fake_machine.h"
#include "support/namespaces.h"

namespace {

constexpr const char* kCheck = R"({boots: 1, runs: 2, stages: [{name: a},
    {name: b, manual: Flash., expect: {bios_version: changed}}]})";
constexpr const char* kUnplugged = "Mains=0 Battery=Discharging";

}  // namespace

TEST_CASE("a spoiled run does not count, and is measured again") {
  FakeMachine machine(kCheck);
  machine.runs_to_spoil = 2;
  CHECK(machine.step().message == "Flash.");
  CHECK(machine.story() == "a a a a");
  CHECK(machine.finished().sound("a").size() == 2);
  CHECK(machine.finished().spoiled("a").size() == 2);
}

TEST_CASE("after three spoiled runs a campaign asks, and never for the flash") {
  FakeMachine machine(kCheck);
  machine.runs_to_spoil = 6;
  for (const std::size_t runs : {3U, 6U}) {
    CHECK_THAT(machine.step().message,
               mentions("3 runs in a row") && mentions("Busy. Close it.") && !mentions("Flash"));
    CHECK_THAT(machine.status().message, mentions("3 runs in a row"));
    CHECK(machine.runs.size() == runs);
  }
  CHECK(machine.step().message == "Flash.");
}

TEST_CASE("a busy machine is not left waiting without its protection") {
  FakeMachine machine("{boots: 1, runs: 1, stages: [{name: a}, {name: b, kernel_args: pti=off}]}");
  machine.step(true);
  machine.power_cycle(Words(machine.pending.value()));
  machine.runs_to_spoil = 100;
  machine.left_alone();
  CHECK(machine.story() == "a | b b b |");
  CHECK(machine.line == Words{"quiet"});
  CHECK_THAT(machine.ledger().error, mentions("spoiled"));
}

TEST_CASE("a plug that is out after the flash is told of once") {
  FakeMachine machine(kCheck);
  machine.more_evidence["power.supplies"] = "Mains=1";
  machine.step();
  machine.bios = "2";
  machine.more_evidence["power.supplies"] = kUnplugged;
  machine.power_cycle();
  CHECK_THAT(machine.step().message, mentions("Power source: expected mains, found battery"));
  CHECK(machine.story() == "a a |");
  CHECK(machine.step().next == Next::done);
}

TEST_CASE("the runs of one stage are made in the same conditions") {
  FakeMachine machine("{boots: 2, runs: 1, stages: [{name: a}]}");
  machine.more_evidence["power.supplies"] = "Mains=1";
  machine.step();
  machine.more_evidence["power.supplies"] = kUnplugged;
  machine.power_cycle();
  for (int again = 0; again < 2; ++again)
    CHECK_THAT(machine.step().message, mentions("expected mains, found battery"));
  machine.more_evidence["power.supplies"] = "Mains=1";
  CHECK(machine.step().next == Next::done);
}

TEST_CASE("a campaign states the restarts that it makes") {
  const int boots = GENERATE(1, 3);
  const std::string second = GENERATE("kernel_args: pti=off", "enter: [up], leave: [down]");
  FakeMachine machine("{boots: " + std::to_string(boots) +
                      ", runs: 1, stages: [{name: a}, {name: b, " + second + "}]}");
  CHECK(machine.left_alone().next == Next::done);
  CHECK(effort_of(machine.campaign, {}).restarts == machine.boots - 1);
}
