#include "report/export/junit.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/html/markup.h"
#include "report/terminal/gate.h"
#include "report/words/names.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

/// A check that did not pass and does not trip the gate is a skip, because it earned no pass.
struct TestCase {
  std::string failure_type;  ///< empty unless it failed
  std::vector<std::string> messages;
};

struct Suite {
  std::string machine;
  std::string step;
  std::map<std::string, TestCase> tests;
};

std::string test_name(const std::string& case_name, const std::string& variant) {
  return variant == "default" ? case_name : fmt::format("{} ({})", case_name, variant);
}

/// Where a check goes: its machine, its step, and its test's name.
struct TestPlace {
  std::string machine;
  std::string step;
  std::string test;
};

TestPlace place_of_check(const compare::Comparison& comparison, const compare::Check& check) {
  if (const compare::Row* row = check.row) {
    std::string step = fmt::format("{} against {}", row->side, row->against);
    if (check.trend != nullptr && check.trend->kind == compare::Trend::Kind::shift)
      step = fmt::format("shift within {} at {}", row->side, check.section->after.front()->id);
    return {check.section->machines > 1 ? "all machines" : machine_title(comparison, row->machine),
            step, test_name(row->item().name, row->variant().name)};
  }
  if (const compare::Section* section = check.section) {
    return {machine_title(comparison, section->machine),
            fmt::format("{} against {}", section->side, section->against), "conditions"};
  }
  if (check.unused_rule != nullptr) return {"all machines", "policy", check.unused_rule->glob};
  const compare::Unmatched* gap = check.unmatched;
  if (gap == nullptr) return {"all machines", "results", "every run"};
  const std::string machine = machine_title(comparison, gap->machine);
  if (gap->item == nullptr) return {machine, gap->side, "every case"};
  return {machine, fmt::format("{} against {}", gap->side, gap->against),
          test_name(gap->case_name, gap->variant)};
}

/// The time of the last run, without a zone, as JUnit files have it.
std::string timestamp_of(const compare::Comparison& comparison) {
  std::string latest = "1970-01-01T00:00:00Z";
  for (const compare::Side& side : comparison.sides) {
    const std::string& started = side.runs.back()->started;
    if (started.size() == latest.size()) latest = std::max(latest, started);
  }
  return latest.substr(0, latest.size() - 1);
}

/// Jenkins knows a test by its class and name, and splits the class at its last dot.
std::string test_xml(const std::string& name, const Suite& suite, const TestCase& test) {
  const std::string start =
      fmt::format(R"(    <testcase name="{}" classname="{}" time="0")", escaped(name),
                  escaped("mitibench." + text::replace_all(suite.machine, ".", "_")));
  if (test.messages.empty()) return start + "/>\n";
  const std::string message = escaped(text::join(test.messages, "; "));
  const std::string outcome =
      test.failure_type.empty() ? fmt::format(R"(<skipped message="{}"/>)", message)
                                : fmt::format(R"(<failure type="{0}" message="{1}">{1}</failure>)",
                                              test.failure_type, message);
  return fmt::format("{}>{}</testcase>\n", start, outcome);
}

}  // namespace

std::string junit_xml(const compare::Comparison& comparison) {
  std::map<std::string, Suite> suites;
  const compare::Gate gate = compare::gate_of(comparison);
  for (const compare::Check& check : gate.checks) {
    const TestPlace place = place_of_check(comparison, check);
    Suite& suite = suites[place.machine + ": " + place.step];
    suite.machine = place.machine;
    suite.step = place.step;
    TestCase& test = suite.tests[place.test];
    if (!check.finding.empty()) test.messages.push_back(check_reason(comparison, check));
    if (check.outcome == compare::GateOutcome::failed && test.failure_type.empty())
      test.failure_type = check.finding;
  }
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  int id = 0;
  for (const auto& [name, suite] : suites) {
    std::string tests;
    int failures = 0;
    int skipped = 0;
    const auto steps = std::ranges::count(suites, suite.machine,
                                          [](const auto& other) { return other.second.machine; });
    for (const auto& [title, test] : suite.tests) {
      tests += test_xml(steps > 1 ? title + ", " + suite.step : title, suite, test);
      if (!test.messages.empty()) ++(test.failure_type.empty() ? skipped : failures);
    }
    xml += fmt::format(
        R"(  <testsuite package="mitibench" id="{}" name="{}" hostname="{}" timestamp="{}" )"
        R"(tests="{}" failures="{}" errors="0" skipped="{}" time="0">)"
        "\n    <properties/>\n{}    <system-out/>\n    <system-err/>\n  </testsuite>\n",
        id++, escaped(name), escaped(suite.machine), timestamp_of(comparison), suite.tests.size(),
        failures, skipped, tests);
  }
  return xml + "</testsuites>\n";
}

}  // namespace mitibench::report
