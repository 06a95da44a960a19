#include "cli/judging.h"

#include <fmt/format.h>

#include "cli/output.h"
#include "compare/gate.h"
#include "os/console.h"
#include "report/export/junit.h"
#include "report/terminal/gate.h"
#include "run/progress.h"
#include "store/overwrite.h"
#include "store/policy.h"
#include "text/error.h"
#include "text/files.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::cli {
namespace {

compare::Against against_from(const JudgingOptions& options, bool has_baseline, bool is_history) {
  if (options.against.empty()) {
    const bool previous = !has_baseline && (is_history || !options.candidate.empty());
    return previous ? compare::Against::previous : compare::Against::first;
  }
  if (options.against == "first") return compare::Against::first;
  if (options.against != "previous") {
    throw text::InputError(fmt::format(
        "--against cannot be '{}'; give first or previous, or name a side with --baseline",
        options.against));
  }
  if (has_baseline)
    throw text::InputError(
        "--against previous and --baseline both say what to compare with; give one");
  return compare::Against::previous;
}

}  // namespace

compare::Judging judging_from(const JudgingOptions& options, bool has_baseline, bool is_history) {
  compare::Judging judging;
  if (!options.policy.empty()) judging = store::read_policy(options.policy);
  if (!options.margin.empty()) judging.margin = store::parse_limit(options.margin, "--margin");
  if (!options.tolerate.empty())
    judging.tolerate = store::parse_limit(options.tolerate, "--tolerate");
  if (!options.fail_on.empty())
    judging.fail_on = store::parse_fail_on(options.fail_on, "--fail-on");
  if (!options.control.empty()) judging.control = options.control;
  judging.against = against_from(options, has_baseline, is_history);
  judging.candidate = options.candidate;
  judging.only = options.only;
  if (!options.junit.empty())
    store::require_replaceable(options.junit, {options.policy}, "--junit");
  return judging;
}

store::SideRequest history_request(store::SideRequest request) {
  if (request.by.empty()) request.by = "bios";
  request.may_be_one_side = true;
  return request;
}

int apply_gate(const compare::Comparison& comparison, const JudgingOptions& options,
               GateRows rows) {
  if (!options.junit.empty()) {
    const auto file = text::to_path(options.junit);
    if (file.has_parent_path()) text::make_folder(file.parent_path());
    write_data(options.junit, report::junit_xml(comparison));
  }
  const auto outcome = compare::gate_of(comparison).outcome;
  if (!outcome) return kDone;
  if (rows == GateRows::on_stderr) {
    report::TextPage page;
    report::write_gate(page, comparison, options.detail());
    os::print(os::Stream::err, page.text());
  } else if (outcome != compare::GateOutcome::passed) {
    run::tell("mitibench: " + report::gate_line(comparison));
  }
  if (outcome == compare::GateOutcome::passed) return kDone;
  return outcome == compare::GateOutcome::failed ? kFailed : kCannotTell;
}

}  // namespace mitibench::cli
