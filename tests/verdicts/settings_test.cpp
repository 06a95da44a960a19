#include "compare/attribution.h"
#include "report/json/documents.h"
#include "report/tables/comparison_tables.h"
#include "report/words/finding.h"
#include "report/words/remarks.h"
#include "report/words/setting_changes.h"
#include "support/catch.h"
#include "support/study.h"
#include "text/strings.h"

namespace {

Fact number_named(const std::string& key, std::int64_t number) {
  return {key, number};
}

/// An attribution with one stage, which turns that mitigation off and makes the call `cost` times
/// as dear.
void add_attribution(Study& study, const std::string& mitigation, double cost = 1) {
  study.sides = {{"baseline"}, {"no-" + mitigation}};
  for (const int side : {0, 0, 0, 1, 1, 1}) {
    Run& run = study.add(side, 1, side == 0 ? 1 : cost);
    run.campaign = {"study", "1", study.sides[side].name, {}, 3, true};
    run.state.mitigations[mitigation] = {.canonical = side == 0 ? "on" : "off"};
  }
}

/// Of the case syscall.null.
std::string attributed_verdict(const Study& study) {
  return comparison_json(study.result())["attribution"][0]["costs"][0]["verdict"];
}

}  // namespace

TEST_CASE("a limit falls or rises only if each side has one value for it") {
  Study study;
  study.add(0).state.facts = {number_named("power.limit_mw", 9'500),
                              number_named("power.limit_window_us", 55'967'744)};
  study.add(1).state.facts = {number_named("power.limit_mw", 28'000),
                              number_named("power.limit_window_us", 27'983'872)};
  CHECK(setting_sentences(study.result().sections.at(0).differences) ==
        std::vector<std::string>{"The power limit rose from 9.5 W to 28 W.",
                                 "The power limit's window fell from 56 s to 28 s."});
  study.add(1).state.facts = {number_named("power.limit_mw", 5'000)};
  CHECK(setting_sentences(study.result().sections.at(0).differences).at(0) ==
        "The power limit changed from 9.5 W to 28 W / 5 W.");
}

TEST_CASE("firmware boot time is reported, but is no change and no mixture") {
  Study study;
  study.add_three_a_side();
  std::int64_t time_ms = 0;
  for (Run& run : study.runs) run.state.facts = {number_named("firmware.boot_ms", time_ms += 2000)};
  const Comparison comparison = study.result();
  CHECK(comparison.sections.at(0).differences.empty());
  CHECK_FALSE(warns(comparison, "mixed_side"));
  CHECK_THAT(join(section_notes(comparison.sections.at(0)), " "),
             mentions("took 4.00 s to boot in the baseline and 10.0 s in new"));
}

TEST_CASE("many BIOS settings are counted, and those of one side alone are one line") {
  Study study;
  for (const int side : {0, 1}) {
    State& state = study.add(side).state;
    state.facts = {{"firmware.settings_source", "thinklmi"}};
    for (const std::string name : {"A", "B", "C", "D", "E"})
      state.facts.push_back({"bios_settings." + name, std::string(side == 0 ? "On" : "Off")});
  }
  study.runs.back().state.facts.push_back({"bios_settings.New", "On"});
  const Comparison both = study.result();
  const auto sentences = setting_sentences(both.sections.at(0).differences);
  CHECK(sentences.at(0) == "The BIOS setting A changed from On to Off.");
  CHECK(sentences.at(3) == "2 other BIOS settings changed too.");
  using Cells = std::vector<std::vector<std::string>>;
  CHECK(unrecorded_table(both.sections.at(0)).rows ==
        Cells{{"BIOS setting New", "not recorded", "On"}});

  study.runs.back().state.facts.clear();
  CHECK(unrecorded_table(study.result().sections.at(0)).rows ==
        Cells{{"Source of the BIOS settings", "thinklmi", "not recorded"}});
  study.runs.back().state.os.clear();
  CHECK(unrecorded_table(study.result().sections.at(0)).rows ==
        Cells{{"Mitigation state", "recorded", "not recorded"}});
}

TEST_CASE("a stage that no case exercises is not called free") {
  Study study;
  add_attribution(study, "gather_data_sampling");
  const Comparison comparison = study.result();
  CHECK(attributed_verdict(study) == "not_exercised");
  CHECK(attribution_table(comparison).rows.at(0) ==
        std::vector<std::string>{"syscall.null", "no-gather_data_sampling", "gather_data_sampling",
                                 "-", "-", "not exercised"});
  CHECK_THAT(finding_of(comparison, comparison.sections.at(0)).sentences().at(0),
             mentions("not exercised") && mentions("cpu.gather"));
}

TEST_CASE("a stage is exercised by its own workload, or by one that might run anything") {
  const std::string workload = GENERATE("cpu.gather", "command", "mine.render", "mitigation.mine");
  Study study;
  add_attribution(study, "gather_data_sampling");
  for (Run& run : study.runs) add_case(run, workload, {{5, 5.01, 4.99, 5}});
  CHECK(attributed_verdict(study) == "equivalent");

  // A case that one side could not measure shows nothing.
  for (Run& run : study.runs) {
    if (run.campaign.stage != "baseline") run.series.back().samples.clear();
  }
  CHECK(attributed_verdict(study) == "not_exercised");
}

TEST_CASE("a stage is not called unexercised against the evidence") {
  Study kernel;
  add_attribution(kernel, "meltdown");
  CHECK(attributed_verdict(kernel) == "equivalent");

  Study moved;
  add_attribution(moved, "srbds", 0.5);
  CHECK(attributed_verdict(moved) == "faster");

  Study coupled;
  add_attribution(coupled, "srbds");
  for (Run& run : coupled.runs) run.state.mitigations["mds"] = run.state.mitigations["srbds"];
  CHECK(attributed_verdict(coupled) == "equivalent");
}
