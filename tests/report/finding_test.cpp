// Made-up comparisons, and the sentences that they must give.

#include "report/words/finding.h"

#include <deque>
#include <functional>

#include "model/titles.h"
#include "report/terminal/first_screen.h"
#include "report/terminal/state.h"
#include "support/catch.h"
#include "support/runs.h"
#include "text/unicode.h"

namespace {

using Speeds = std::map<std::string, double>;
using Edit = std::function<void(Run&, bool later)>;

void set_fact(Run& run, const std::string& key, const std::string& value) {
  run.state.facts.push_back({key, value});
}

void flash(Run& run, bool later) {
  set_fact(run, "firmware.bios_version", later ? "F.2" : "F.1");
}

void turn_off(Run& run, bool later) {
  set_fact(run, "system.boot_arguments", later ? "mitigations=off" : "quiet");
  for (const char* name : {"mds", "meltdown"}) {
    Mitigation& mitigation = run.state.mitigations[name];
    mitigation.title = name;
    mitigation.status = later ? Protection::vulnerable : Protection::mitigated;
    mitigation.canonical = later ? "vulnerable" : "mitigated";
  }
}

void unplug(Run& run, bool later) {
  flash(run, later);
  set_fact(run, "power.source", later ? "battery" : "mains");
}

void spoil(Run& run, bool later) {
  flash(run, later);
  if (!later) run.warnings.push_back({"background_load", "Busy.", "Wait."});
}

/// Three boots a side on each machine. The later side has these speeds, but only on the first.
struct MadeUp {
  std::deque<Run> runs;
  Comparison comparison;

  MadeUp(const Speeds& speeds, const Edit& edit, double noise = 0.0005, int machines = 1) {
    std::vector<Side> sides{{"old"}, {"new"}};
    for (int i = 0; i < 6 * machines; ++i) {
      const bool later = i % 6 >= 3;
      Run& run = runs.emplace_back(empty_run());
      run.machine = "m" + std::to_string(i / 6 + 1);
      run.boot = std::to_string(i);
      run.created_us = i;
      run.state.os = "linux";
      for (const auto& [name, speed] : speeds) {
        const double figure = 100 / (later && i < 6 ? speed : 1) * (1 + noise * (i % 3));
        add_case(run, name, {std::vector(5, figure)}).bundled = true;
      }
      add_titles(run.cases);
      edit(run, later);
      sides[later ? 1 : 0].runs.push_back(&run);
    }
    comparison = compare_sides(sides, {});
  }
};

}  // namespace

TEST_CASE("a finding says what moved, what did not and within what, and what is unknown") {
  const auto [speeds, edit, noise, said] = GENERATE(table<Speeds, Edit, double, std::string>({
      {{{"syscall.null", 0.8}, {"switch.thread", 1}},
       flash,
       0.0005,
       "BIOS F.2 made system calls about 20% slower on m1. Context switches are unchanged, within "
       "2%."},
      {{{"app.web", 0.91}, {"app.script", 1}, {"syscall.null", 0.7}},
       flash,
       0.0005,
       "With BIOS F.2 on m1, the web server handles 9% fewer requests. The worst cases show system "
       "calls about 30% slower. A script is unchanged, within 2%."},
      {{{"syscall.null", 1}},
       flash,
       0.02,
       "No change in speed is proved for BIOS F.2 against F.1 on m1. In system calls, a change is "
       "neither shown nor ruled out, and any loss is under 5%."},
      {{{"syscall.null", 1.4}},
       turn_off,
       0.0005,
       "Turning mitigations off made system calls about 40% faster on m1."},
      {{{"syscall.null", 0.77}},
       unplug,
       0.0005,
       "The conditions differ between the sides: “Power source” went from mains to battery. So no "
       "cause can be named for any change. BIOS F.2 ran system calls about 23% slower than F.1 on "
       "m1."},
      {{{"syscall.null", 0.5}},
       spoil,
       0.0005,
       "There is no verdict: “old” is spoiled, because other work took CPU time. The baseline can "
       "be "
       "measured again only with its own BIOS."},
      {{{"cpu.sustained", 0.9}, {"power.draw", 1.25}},
       flash,
       0.0005,
       "BIOS F.2 made CPU work about 10% slower on m1. Under sustained load the CPU draws 20% less "
       "power."},
  }));
  CHECK(finding_of(MadeUp(speeds, edit, noise).comparison).text() == said);
}

TEST_CASE("a mean across machines does not hide the one that lost") {
  const MadeUp fleet({{"syscall.null", 0.7}}, flash, 0.0005, 3);
  CHECK_THAT(finding_of(fleet.comparison).text(),
             mentions("1 of 3") && mentions("about 30% slower on m1"));
  CHECK_THAT(finding_of(fleet.comparison, fleet.comparison.sections.front()).text(),
             mentions("only m1 has a slower test"));
}

TEST_CASE("machines that agree are not said to differ") {
  const MadeUp fleet({{"syscall.null", 1}}, flash, 0.007, 4);
  REQUIRE(fleet.comparison.sections.back().rows.at(0).verdict == Verdict::inconclusive);
  CHECK(fleet.comparison.sections.front().rows.at(0).remarks().empty());
}

TEST_CASE("a flaw is in one place only, even if its mitigation runs") {
  State state;
  state.mitigations["srso"] = {};
  state.mitigations["srso"].title = "Inception";
  state.mitigations["srso"].status = Protection::vulnerable;
  state.mitigations["srso"].active = true;
  CHECK(protection_sentence(state) == "Unprotected: the system is open to Inception.");
  TextPage page;
  write_state_summary(page, state);
  CHECK(page.text().find("Inception") == page.text().rfind("Inception"));
}

TEST_CASE("the first screens fit, however many tests there are") {
  Speeds speeds;
  for (int i = 0, count = GENERATE(1, 12, 90); i < count; ++i)
    speeds["test." + std::string(i % 40, 'x') + std::to_string(i)] = 0.5 + i % 7 / 10.0;
  const MadeUp study(speeds, flash);
  TextPage of_run(false, kScreenColumns);
  write_first_screen(of_run, {&study.runs.back()}, {}, {"", "do this:", {"mitibench guide"}});
  TextPage of_comparison(false, kScreenColumns);
  write_first_screen(of_comparison, study.comparison);
  for (const auto& [page, most] : {std::pair(&of_run, 24), std::pair(&of_comparison, 32)}) {
    CAPTURE(page->text());
    CHECK(std::ranges::count(page->text(), '\n') <= most);
    for (const std::string& line : split(page->text(), '\n')) CHECK(display_width(line) <= 80);
  }
}
