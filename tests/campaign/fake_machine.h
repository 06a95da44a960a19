#pragma once

#include <algorithm>
#include <deque>

#include "campaign/execute.h"
#include "mitigations/decode.h"
#include "support/catch.h"
#include "support/namespaces.h"
#include "support/runs.h"
#include "text/strings.h"

namespace mitibench {

struct PowerCut {};

/// A machine that keeps only its ledger's text, its runs and its BIOS across a boot.
struct FakeMachine : Machine {
  std::string bios = "1.10";
  Words line{"quiet"};
  bool arguments_work = true;
  bool arguments_arrive = true;
  int boots = 1;
  double uptime_ns = 1e12;
  int cut_after_runs = -1;
  bool resumes = false;
  bool stop_asked = false;
  bool trials_fail = false;
  int runs_to_spoil = 0;
  bool loader = false;
  std::string loader_fault;
  Strings more_evidence;
  std::optional<double> signed_in_ns;
  RegistryValues registry;
  std::optional<Words> pending;
  std::string saved = ledger_text({});
  std::deque<Run> runs;
  Words log;
  Campaign campaign;

  explicit FakeMachine(const std::string& yaml) { edit(yaml); }
  void edit(const std::string& yaml) {
    campaign = read_campaign(parse_yaml(yaml, "c.yaml"), state(), true);
  }

  [[nodiscard]] State state() const {
    const bool off = arguments_work && (std::ranges::count(line, "pti=off") > 0 ||
                                        std::ranges::count(line, "mitigations=off") > 0);
    Evidence evidence{"linux", more_evidence};
    evidence.values.insert({{"bios.version", bios},
                            {"vuln.meltdown", off ? "Vulnerable" : "Mitigation: PTI"},
                            {"vuln.mds", "Mitigation: Clear CPU buffers"},
                            {"vuln.tsa", "Mitigation: Clear CPU buffers"}});
    return decode(evidence);
  }
  [[nodiscard]] std::string boot() const { return std::to_string(boots); }
  ObservedMachine observe() override {
    return {.state = state(),
            .boot = boot(),
            .uptime_ns = uptime_ns,
            .kernel_arguments = line,
            .uses_loader = loader,
            .why_loader_failed = loader_fault,
            .asked_to_stop = stop_asked,
            .signed_in_ns = signed_in_ns,
            .registry = registry};
  }
  void save(const Ledger& ledger) override { saved = ledger_text(ledger); }
  void say(const std::string& /*news*/) override {}
  void wait(double duration_ns) override {
    uptime_ns += duration_ns;
    if (signed_in_ns) *signed_in_ns += duration_ns;
    log.emplace_back("settle");
  }
  const Run* measure(const Stage& stage) override {
    if (cut_after_runs-- == 0) throw PowerCut();
    Run& run = runs.emplace_back(empty_run());
    add_case(run, "a", {{1}});
    if (trials_fail) add_case(run, "b", {{0}});
    if (runs_to_spoil-- > 0) run.warnings.push_back({"background_load", "Busy.", "Close it."});
    run.campaign.stage = stage.name;
    run.boot = boot();
    run.state = state();
    log.push_back(stage.name);
    return &run;
  }
  os::CommandResult execute(const Words& argv) override {
    log.push_back('!' + argv[0]);
    if (argv[0] == "cut") throw PowerCut();
    if (argv[0] == "crash") return {.kind = os::CommandResult::Kind::died};
    return {.status = argv[0] == "false" ? 1 : 0};
  }
  std::string set_resume(bool on) override {
    resumes = on;
    return "";
  }
  void wait_for_inhibitors() override {}
  std::string restart(const Words& arguments) override {
    pending = arguments;
    return "";
  }

  void power_cycle(const Words& arguments = {}) {
    line = arguments.empty() || !arguments_arrive ? Words{"quiet"} : arguments;
    pending.reset();
    ++boots;
    log.emplace_back("|");
  }
  [[nodiscard]] Ledger ledger() const { return parse_ledger(saved, "ledger"); }
  [[nodiscard]] FinishedRuns finished() const {
    FinishedRuns counted;
    for (const Run& run : runs) counted.add(&run);
    return counted;
  }

  Outcome step(bool unattended = false, bool stop = false) {
    Ledger now = ledger();
    now.stopped = now.stopped || stop;
    FinishedRuns counted = finished();
    require_unchanged(now, campaign, "", counted.stages());
    return mitibench::campaign::execute(campaign, now, counted, *this, unattended);
  }
  Outcome status() { return preview(campaign, ledger(), finished(), *this); }

  /// Follows the restarts for as long as the service would resume the campaign.
  Outcome left_alone() {
    for (;;) {
      Outcome outcome = step(true);
      if (!pending) return outcome;
      REQUIRE(boots < 40);
      power_cycle(Words(*pending));
      if (!resumes) return outcome;
    }
  }
  [[nodiscard]] std::string story() const { return join(log, " "); }
};

}  // namespace mitibench
