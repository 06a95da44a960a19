// How often a history finds what was planted, and how often it raises a false alarm.
#include <cmath>
#include <deque>
#include <functional>
#include <random>

#include "history/history.h"
#include "support/catch.h"
#include "support/rate.h"
#include "support/runs.h"

namespace {

constexpr std::array kLabCases{"cpu.clock",     "cpu.integer",    "cpu.branch",    "syscall.null",
                               "syscall.storm", "switch.process", "memory.latency"};

using Speed = std::function<double(int board, int release, std::string_view name)>;

/// Three boards with five versions each. Every boot moves each case by 0.8%, and every trial by
/// 0.3% more.
struct Lab {
  std::deque<Run> runs;
  std::vector<Side> versions;

  Lab(const Speed& speed, int boots, std::mt19937& random) {
    for (int i = 0; i < 15; ++i) {
      Side& version = versions.emplace_back(Side{.name = std::to_string(i), .key = "bios"});
      for (int boot = 0; boot < boots; ++boot)
        version.runs.push_back(&add_boot(speed, i / 5, i % 5, random));
    }
  }

  Run& add_boot(const Speed& speed, int board, int release, std::mt19937& random) {
    std::normal_distribution noise;
    Run& run = runs.emplace_back(empty_run());
    run.machine = std::to_string(board);
    run.boot = run.id;
    run.created_us = std::ssize(runs);
    for (const char* name : kLabCases) {
      const double level = std::exp(0.008 * noise(random)) / speed(board, release, name);
      std::vector<double> times(10);
      for (double& time : times) time = level * std::exp(0.003 * noise(random));
      add_case(run, name, {times});
    }
    return run;
  }

  /// Such as "0 1 syscall.null" for a step to version 1 on board 0, or "slide 2 memory.latency".
  [[nodiscard]] std::set<std::string> findings() const {
    const Comparison found = history_of(versions, {.against = Against::previous});
    std::set<std::string> names;
    for (const Section& step : found.sections) {
      for (const Row& row : step.rows) {
        if (row.lead().moved()) names.insert(row.machine + ' ' + row.side + ' ' + row.item().name);
      }
    }
    for (const Trend& trend : found.trends) {
      const std::string kind = trend.kind == Trend::Kind::slide ? "slide " : "shift ";
      for (const Row& row : trend.section.rows)
        names.insert(kind + row.machine + ' ' + row.item().name);
    }
    return names;
  }
};

double planted_speed(int board, int release, std::string_view name) {
  if (board == 0 && name == "syscall.null") return release == 1 || release == 2 ? 1.15 : 1.03;
  if (board == 1 && name == "switch.process") return release >= 3 ? 0.9 : 1;
  return board == 2 && name == "memory.latency" ? std::pow(0.985, release) : 1;
}

}  // namespace

TEST_CASE("unchanged histories seldom raise an alarm", "[rates]") {
  const int boots = GENERATE(3, 6);
  std::mt19937 random(boots);
  Rate alarms;
  for (int i = 0; i < 200; ++i)
    alarms.add(!Lab([](auto...) { return 1.0; }, boots, random).findings().empty());
  CAPTURE(boots);
  CHECK(alarms.value() <= 0.05);
}

TEST_CASE("a history finds the planted steps and the slide", "[rates]") {
  const std::set<std::string> planted{"0 1 syscall.null", "0 3 syscall.null", "1 8 switch.process",
                                      "slide 2 memory.latency"};
  std::mt19937 random(1);
  Rate all_found;
  Rate false_alarms;
  for (int i = 0; i < 200; ++i) {
    const std::set<std::string> found = Lab(planted_speed, 3, random).findings();
    all_found.add(std::ranges::includes(found, planted));
    // A step of the slide is real too, and is sometimes proved by itself.
    false_alarms.add(std::ranges::any_of(found, [&](const std::string& name) {
      return !planted.contains(name) && !(name.starts_with("2 ") && name.ends_with("latency"));
    }));
  }
  CHECK(all_found.value() >= 0.9);
  CHECK(false_alarms.value() <= 0.05);
}
