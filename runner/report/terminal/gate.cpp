#include "report/terminal/gate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/tables/comparison_tables.h"
#include "report/words/caveats.h"
#include "report/words/figures.h"
#include "report/words/gaps.h"
#include "report/words/judging_checks.h"
#include "report/words/names.h"
#include "report/words/remarks.h"
#include "report/words/validity.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

std::string row_reason(const compare::Check& check) {
  const compare::Row& row = *check.row;
  const stats::Change lead = row.lead();
  std::string reason = fmt::format("{}: {}", check.finding, text::format_change(lead.change));
  if (lead.useful_interval()) {
    reason += fmt::format(" ({})", show_interval(lead));
  } else {
    reason += lead.interval ? " (too noisy)" : " (one figure a side)";
  }
  if (row.stalls && row.stalls->grew())
    reason +=
        fmt::format(" and {} more from stalls", text::format_change(row.stalls->change.change));
  if (const std::set<std::string> remarks = row.remarks(); !remarks.empty()) {
    reason +=
        ", marked " + text::replace_all(text::listed({remarks.begin(), remarks.end()}), "_", " ");
  }
  if (!check.tolerate) return reason;
  return fmt::format(
      "{}, {} the {} that is tolerated", reason,
      check.finding == compare::kSlower ? "which is beyond" : "so the loss may be beyond",
      text::exact_percent(*check.tolerate));
}

std::string lacking_runs_reason(const compare::Comparison& comparison) {
  std::vector<std::string> messages;
  for (const model::Warning& warning : comparison.warnings) {
    if (std::ranges::count(model::kGapWarnings, warning.code) > 0)
      messages.push_back(warning.message);
  }
  for (std::string& message : messages) {
    if (message.ends_with('.')) message.pop_back();
  }
  constexpr std::size_t kMostMessages = 3;
  const std::size_t rest = messages.size() - std::min(messages.size(), kMostMessages);
  messages.resize(messages.size() - rest);
  if (rest > 0) messages.push_back(fmt::format("The warnings name {} more", rest));
  return messages.empty() ? "nothing could be compared" : text::join(messages, ". ");
}

std::string row_line(const compare::Comparison& comparison, const compare::Check& check) {
  const compare::Section& section = *check.section;
  const bool shift = check.trend != nullptr && check.trend->kind == compare::Trend::Kind::shift;
  const std::string place = shift ? fmt::format("A shift within {} on {}", section.side,
                                                machine_title(comparison, section.machine))
                                  : section_title(comparison, section);
  return fmt::format("{}: {} is {}.", place, row_name(*check.row), row_reason(check));
}

/// The losses that the gate lets through, although they are not shown to be within its limits.
std::vector<std::string> doubtful_lines(const compare::Comparison& comparison,
                                        const compare::Gate& gate) {
  std::vector<std::string> lines;
  for (const compare::Check& check : gate.checks) {
    if (check.outcome != compare::GateOutcome::passed || check.finding.empty() ||
        check.row == nullptr)
      continue;
    if (check.row->verdict == stats::Verdict::slower ||
        check.row->lead().change < -check.tolerate.value_or(kLargeChange))
      lines.push_back(row_line(comparison, check));
  }
  return lines;
}

void write_lines(Page& page, std::vector<std::string> lines, std::size_t most) {
  if (lines.size() > most) {
    page.paragraph(
        fmt::format("These are the first {} of {}; --all gives the rest.", most, lines.size()), 2);
    lines.resize(most);
  }
  for (const std::string& line : lines) page.item(line);
}

/// A line for each check that decided the outcome. Cases that are missing for one reason share one.
std::vector<std::string> deciding_lines(const compare::Comparison& comparison,
                                        const compare::Gate& gate) {
  std::vector<std::string> lines;
  std::map<std::string, std::vector<std::string>> missing;
  for (const compare::Check& check : gate.checks) {
    if (check.outcome != gate.outcome) continue;
    const std::string reason = check_reason(comparison, check);
    if (check.row != nullptr) {
      lines.push_back(row_line(comparison, check));
    } else if (check.section != nullptr) {
      lines.push_back(fmt::format("{}: {}.", section_title(comparison, *check.section), reason));
    } else if (check.unmatched != nullptr && check.unmatched->item != nullptr) {
      const compare::Unmatched& gap = *check.unmatched;
      const std::string place =
          comparison.is_fleet() ? " on " + machine_title(comparison, gap.machine) : "";
      missing[fmt::format("{} ({}{})", reason, gap.variant, place)].push_back(
          gap.item == nullptr ? gap.case_name : gap.item->short_name());
    } else {
      lines.push_back("Evidence is " + reason + (reason.ends_with('?') ? "" : "."));
    }
  }
  for (const auto& [reason, cases] : missing) {
    lines.push_back(
        fmt::format("{} {} {}.", text::listed(cases, 3), cases.size() == 1 ? "is" : "are", reason));
  }
  return lines;
}

/// What a pass is worth: the largest loss that is still possible, and what was not compared.
std::string reach_of_pass(const compare::Gate& gate) {
  const compare::Row* worst = nullptr;
  double loss = 0;
  std::set<std::string> uncompared;
  for (const compare::Check& check : gate.checks) {
    if (check.unmatched != nullptr && !check.unmatched->in_part)
      uncompared.insert(check.unmatched->item == nullptr ? check.unmatched->case_name
                                                         : check.unmatched->item->short_name());
    if (check.row == nullptr || !check.is_gated) continue;
    const double own = compare::largest_possible_loss(*check.row).value_or(HUGE_VAL);
    if (worst != nullptr && own <= loss) continue;
    worst = check.row;
    loss = own;
  }
  std::string words = "It judged no case, so it rules out no loss.";
  if (worst != nullptr && std::isinf(loss)) {
    words = fmt::format("A loss of any size is not ruled out, in {}.", row_name(*worst));
  } else if (worst != nullptr) {
    words = fmt::format("A loss of up to {:.1f}% is not ruled out, in {}.",
                        std::ceil(loss * 1000) / 10, row_name(*worst));
  }
  if (uncompared.erase("*") > 0) words += " Some machines were not compared.";
  if (uncompared.empty()) return words;
  return fmt::format("{} Nor is one in {} that had a variant or a side without figures.", words,
                     text::counted(uncompared.size(), "case"));
}

std::string outcome_line(const compare::Comparison& comparison, const compare::Gate& gate) {
  const compare::Judging& judging = comparison.judging;
  std::string outcome = "CANNOT TELL whether every loss is within its limit.";
  if (gate.outcome == compare::GateOutcome::failed)
    outcome = fmt::format("FAILED on {}.", text::listed(gate.tripped()));
  if (gate.outcome == compare::GateOutcome::passed) {
    const std::size_t doubts = doubtful_lines(comparison, gate).size();
    outcome = fmt::format(
        "passed{}. {}",
        doubts == 0 ? "" : fmt::format(", but {} may be too slow", text::counted(doubts, "row")),
        reach_of_pass(gate));
  }
  if (judging.has_policy) return "The policy's gate " + outcome;
  std::vector<std::string> flags;
  if (const auto& fail_on = judging.fail_on)
    flags.push_back("--fail-on " + text::join({fail_on->begin(), fail_on->end()}, ","));
  if (judging.tolerate) flags.push_back("--tolerate " + text::exact_percent(*judging.tolerate));
  return fmt::format("{}: {}", text::join(flags, " "), outcome);
}

/// What would let a gate that cannot tell decide.
std::set<std::string> next_steps(const compare::Gate& gate) {
  std::set<std::string> steps;
  std::set<std::string> cases;
  std::optional<compare::Basis> basis;
  for (const compare::Check& check : gate.checks) {
    if (check.outcome != compare::GateOutcome::cannot_tell) continue;
    if (check.row != nullptr) {
      cases.insert(row_name(*check.row));
      basis = std::min(basis.value_or(check.row->basis), check.row->basis);
    } else if (check.section != nullptr) {
      steps.emplace(
          "Measure again, with the machine idle and in the same conditions on both sides.");
    } else {
      steps.emplace(check.unused_rule != nullptr
                        ? "Correct that rule of the policy, or remove it."
                        : "Measure again what is missing, or leave it out with --only.");
    }
  }
  if (basis) {
    steps.insert(fmt::format("Measure more of {}. {}",
                             text::listed({cases.begin(), cases.end()}, 4), how_to_narrow(*basis)));
  }
  return steps;
}

}  // namespace

std::string check_reason(const compare::Comparison& comparison, const compare::Check& check) {
  if (check.row != nullptr) return row_reason(check);
  if (check.section != nullptr) {
    return check.section->is_spoiled
               ? spoiled_sides(*check.section)
               : "the conditions differ, as " + changed_conditions(check.section->differences);
  }
  if (const compare::CaseRule* rule = check.unused_rule) {
    return fmt::format("missing: the policy's rule for '{}' matches no case; {}", rule->glob,
                       advice_on_glob(comparison, rule->glob).value_or(""));
  }
  if (check.unmatched == nullptr) return "missing: " + lacking_runs_reason(comparison);
  return fmt::format("{}: {}",
                     check.finding == compare::kSlower ? "slower, as it no longer runs" : "missing",
                     reason_of(comparison, *check.unmatched));
}

std::string gate_line(const compare::Comparison& comparison) {
  if (!comparison.judging.has_gate()) return "";
  return outcome_line(comparison, compare::gate_of(comparison));
}

void write_gate(Page& page, const compare::Comparison& comparison, Detail detail) {
  if (!comparison.judging.has_gate()) return;
  const compare::Gate gate = compare::gate_of(comparison);
  page.heading("Gate");
  const bool all = detail == Detail::every_row;
  if (const auto doubtful = doubtful_lines(comparison, gate); !doubtful.empty()) {
    page.paragraph("These do not trip it, but they are not shown to be within its limits:", 2);
    write_lines(page, doubtful, all ? SIZE_MAX : 10);
  }
  page.paragraph(outcome_line(comparison, gate), 2);
  if (gate.outcome == compare::GateOutcome::passed) return;
  write_lines(page, deciding_lines(comparison, gate), all ? SIZE_MAX : 30);
  if (gate.outcome == compare::GateOutcome::failed) return;
  for (const std::string& step : next_steps(gate)) page.paragraph(step, 2);
}

}  // namespace mitibench::report
