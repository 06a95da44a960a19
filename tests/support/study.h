// Two sides of made-up runs.
#pragma once

#include <algorithm>
#include <deque>

#include "compare/gate.h"
#include "report/words/caveats.h"
#include "support/runs.h"

/// Keeps runs alive while they are compared.
struct Study {
  std::deque<Run> runs;
  std::vector<Side> sides{{"old"}, {"new"}};

  /// A steady run in which the machine takes `pace` times as long, and the call `cost` times more.
  Run& add(int side, double pace = 1, double cost = 1) {
    Run& run = runs.emplace_back(empty_run());
    const double wobble = 1 + 0.001 * static_cast<double>(runs.size() % 3);
    const auto times = [&](double ns) {
      return std::vector{ns * wobble, ns * 1.001, ns * 0.999, ns};
    };
    add_case(run, "cpu.clock", {times(0.25 * pace)});
    add_case(run, "cpu.integer", {times(pace)});
    add_case(run, "syscall.null", {times(100 * pace * cost)});
    add_case(run, "storage.random", {times(9000)});
    run.state.os = "linux";
    sides.at(side).runs.push_back(&run);
    return run;
  }

  void add_three_a_side(double pace = 1, double cost = 1) {
    for (int i = 0; i < 3; ++i) add(0);
    for (int i = 0; i < 3; ++i) add(1, pace, cost);
  }

  [[nodiscard]] Comparison result(const Judging& judging = {}) const {
    return explained(compare_sides(sides, judging));
  }
};

inline Judging failing_on(std::set<std::string> findings) {
  return {.fail_on = std::move(findings)};
}

inline bool warns(const Comparison& comparison, const std::string& code) {
  return std::ranges::count(comparison.warnings, code, &Warning::code) > 0;
}
