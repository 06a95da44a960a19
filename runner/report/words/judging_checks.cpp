#include "report/words/judging_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "compare/gate.h"
#include "report/words/gaps.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

/// The cases on either side of some step, whether or not they could be compared.
std::vector<const model::Case*> cases_in(const compare::Comparison& comparison) {
  std::map<std::string, const model::Case*> by_name;
  for (const compare::Side& side : comparison.sides) {
    for (const model::Run* run : side.runs) {
      for (const model::Case& item : run->cases) by_name.try_emplace(item.name, &item);
    }
  }
  std::vector<const model::Case*> cases;
  cases.reserve(by_name.size());
  for (const auto& [name, item] : by_name) cases.push_back(item);
  return cases;
}

void require_candidate(const compare::Comparison& comparison) {
  const std::string& candidate = comparison.judging.candidate;
  if (candidate.empty() || candidate == compare::kLatest) return;
  std::vector<std::string> names;
  names.reserve(comparison.sides.size());
  for (const compare::Side& side : comparison.sides) names.push_back(side.name);
  if (std::ranges::count(names, candidate) > 0 ||
      std::ranges::count(comparison.sides, candidate, &compare::Side::version) > 0)
    return;
  throw text::InputError(fmt::format("--candidate '{}' is not a side; {}", candidate,
                                     text::suggest(candidate, names)));
}

void require_control(const compare::Comparison& comparison) {
  const std::string& control = comparison.judging.control;
  if (control == model::kInteger || comparison.sections.empty()) return;
  std::set<std::string> names;
  for (const compare::Section& section : comparison.sections) {
    for (const compare::Row& row : section.rows) {
      if (row.item().workload == control || row.item().is_named(control) ||
          row.match.after.front().item().is_named(control))
        return;
      names.insert(row.item().name);
    }
  }
  throw text::InputError(fmt::format("--control '{}' is not a case that both sides measured; {}",
                                     control,
                                     text::suggest(control, {names.begin(), names.end()})));
}

void require_rows(const compare::Comparison& comparison) {
  const auto has_rows = [](const compare::Section& section) { return !section.rows.empty(); };
  if (std::ranges::any_of(comparison.sections, has_rows)) return;
  // A history of one version can still have a shift.
  if (comparison.is_history && comparison.sections.empty() && comparison.judging.candidate.empty())
    return;
  std::string message = comparison.sections.empty()
                            ? "no machine has two sides to compare"
                            : "the sides have no case in common; measure both with one profile";
  for (const compare::Unmatched& item :
       std::span(comparison.unmatched)
           .first(std::min<std::size_t>(comparison.unmatched.size(), 8))) {
    message += fmt::format("\n  {}{}", item.item == nullptr ? "" : item.item->short_name() + ": ",
                           reason_of(comparison, item));
  }
  throw text::InputError(message);
}

}  // namespace

std::optional<std::string> advice_on_glob(const compare::Comparison& comparison,
                                          const std::string& glob) {
  std::vector<std::string> names;
  for (const model::Case* item : cases_in(comparison)) {
    if (item->matches(glob)) return std::nullopt;
    names.push_back(item->name);
  }
  return text::suggest_glob(glob, names);
}

void check_judging(compare::Comparison& comparison) {
  const compare::Judging& judging = comparison.judging;
  // A gate that fails on what is missing reports that itself, and writes its usual files.
  const bool lacks_candidate =
      !judging.candidate.empty() &&
      (judging.demands_proof() || judging.fail_on_anywhere().contains(compare::kMissing));
  const bool case_broke = judging.has_gate() &&
                          std::ranges::count(comparison.unmatched, compare::Lack::broken,
                                             &compare::Unmatched::lack) > 0 &&
                          compare::gate_of(comparison).outcome == compare::GateOutcome::failed;
  if (!lacks_candidate) require_candidate(comparison);
  for (const std::string& glob : judging.only) {
    if (const auto advice = advice_on_glob(comparison, glob))
      throw text::InputError(fmt::format("--only '{}' matches no case; {}", glob, *advice));
  }
  if (!lacks_candidate && !case_broke) require_rows(comparison);
  require_control(comparison);
  for (const compare::CaseRule& rule : judging.rules) {
    if (!advice_on_glob(comparison, rule.glob)) continue;
    comparison.warnings.push_back(
        {"unused_rule", fmt::format("The policy's rule for '{}' matches no case.", rule.glob),
         "Check its spelling against the names that 'mitibench show' prints."});
  }
}

}  // namespace mitibench::report
