#include "compare/gate.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "compare/campaign_gaps.h"
#include "compare/observe.h"
#include "model/power.h"

namespace mitibench::compare {
namespace {

bool is_shown_worse_than(const stats::Change& change, double loss) {
  return change.interval && change.interval->high < -loss;
}

/// Whether the case is proved to have lost more than `loss` in all, with its stalls.
bool stalls_lose_more_than(const Row& row, double loss) {
  const auto usual = row.lead().interval;
  return row.stalls && row.stalls->are_proved_worse() && usual &&
         (1 + usual->high) * (1 + row.stalls->change.interval.value().high) < 1 - loss;
}

std::string finding_of(const Row& row, const Limits& limits) {
  if (stalls_lose_more_than(row, limits.tolerate.value_or(limits.margin))) return kSlower;
  // Even an equivalent row can be beyond a tolerance that is smaller than its margin.
  if (limits.tolerate && row.verdict != stats::Verdict::inconclusive &&
      is_shown_worse_than(row.lead(), *limits.tolerate))
    return kSlower;
  if (row.verdict == stats::Verdict::faster ||
      (row.verdict == stats::Verdict::equivalent && limits.fail_on))
    return "";
  if (!limits.tolerate) return std::string(to_text(row.verdict));
  return largest_possible_loss(row).value_or(HUGE_VAL) <= *limits.tolerate ? "" : kInconclusive;
}

Check check_row(const Row& row, const Section& section, const Judging& judging) {
  const Limits limits = judging.limits_for(row.item());
  Check check{.finding = finding_of(row, limits),
              .row = &row,
              .section = &section,
              .tolerate = limits.tolerate,
              .is_gated = !limits.fail_on || !limits.fail_on->empty()};
  // A host's clock is no part of what the gate is asked to prove.
  if (!limits.fail_on && row.item().workload == model::kClock && has_hosts_clock(row.match)) {
    check.is_gated = false;
  } else if (limits.fail_on ? limits.fails_on(check.finding) : check.finding == kSlower) {
    check.outcome = GateOutcome::failed;
  } else if (!limits.fail_on && !check.finding.empty()) {
    check.outcome = GateOutcome::cannot_tell;
  }
  return check;
}

/// The limits for evidence that belongs to no one case.
Limits overall_limits(const Judging& judging) {
  const std::set<std::string> fail_on = judging.fail_on_anywhere();
  if (judging.demands_proof() && !fail_on.contains(kMissing)) return {};
  return {.fail_on = fail_on};
}

Check check_missing(Lack lack, const Limits& limits) {
  if (limits.fails_on(kMissing)) return {kMissing, GateOutcome::failed};
  if (lack == Lack::broken && limits.fails_on(kSlower)) return {kSlower, GateOutcome::failed};
  if (limits.fail_on || lack == Lack::nothing) return {kMissing};
  return {kMissing, lack == Lack::doubt ? GateOutcome::cannot_tell : GateOutcome::failed};
}

bool matches_a_case(const CaseRule& rule, const std::vector<Side>& sides) {
  return std::ranges::any_of(sides, [&](const Side& side) {
    return std::ranges::any_of(side.runs, [&](const model::Run* run) {
      return std::ranges::any_of(run->cases,
                                 [&](const model::Case& item) { return item.matches(rule.glob); });
    });
  });
}

/// A summary of machines is checked only where it proves a loss that no one machine's row does.
void check_summary(const Section& summary, const Judging& judging, std::vector<Check>& checks) {
  std::set<SeriesRef, ByWork> slower;
  for (const Check& check : checks) {
    if (check.finding == kSlower && check.row->side == summary.side)
      slower.insert(check.row->match.before.front());
  }
  for (const Row& row : summary.rows) {
    const Check check = check_row(row, summary, judging);
    if (check.finding == kSlower && !slower.contains(row.match.before.front()))
      checks.push_back(check);
  }
}

bool lacks_runs(const Comparison& comparison) {
  const auto is_gap = [](const model::Warning& warning) {
    return std::ranges::count(model::kGapWarnings, warning.code) > 0;
  };
  const auto is_cut_short = [](const Side& side) {
    return !std::ranges::all_of(side.runs, &model::Run::complete);
  };
  const CampaignGaps gaps = campaign_gaps(comparison.sides);
  return std::ranges::any_of(comparison.warnings, is_gap) ||
         std::ranges::any_of(comparison.sides, is_cut_short) ||
         std::ranges::any_of(comparison.sections, &Section::same_run) ||
         (!gaps.stages.empty() && !gaps.by_choice);
}

void check_machine(const Section& section, const Judging& judging, std::vector<Check>& checks) {
  // A baseline on battery would hide a loss, so unequal conditions prove nothing.
  if (section.is_in_doubt())
    checks.push_back(
        {.finding = kInconclusive, .outcome = GateOutcome::cannot_tell, .section = &section});
  if (section.is_spoiled) return;
  for (const Row& row : section.rows) {
    // A gate is about speed.
    if (!model::is_power(row.item())) checks.push_back(check_row(row, section, judging));
  }
}

std::vector<Check> checks_of(const Comparison& comparison) {
  const Judging& judging = comparison.judging;
  std::vector<Check> checks;
  for (const Section& section : comparison.sections) {
    if (section.machines <= 1) check_machine(section, judging, checks);
  }
  for (const Section& section : comparison.sections) {
    if (section.machines > 1) check_summary(section, judging, checks);
  }
  for (const Trend& trend : comparison.trends) {
    for (const Row& row : trend.section.rows)
      checks.emplace_back(check_row(row, trend.section, judging)).trend = &trend;
  }
  const Limits overall = overall_limits(judging);
  for (const Unmatched& gap : comparison.unmatched) {
    const Limits limits = gap.item == nullptr ? overall : judging.limits_for(*gap.item);
    checks.push_back(gap.excused ? Check{kMissing} : check_missing(gap.lack, limits));
    checks.back().unmatched = &gap;
  }
  if (lacks_runs(comparison) || (checks.empty() && judging.demands_proof()))
    checks.push_back(check_missing(Lack::doubt, overall));
  for (const CaseRule& rule : judging.rules) {
    if (!matches_a_case(rule, comparison.sides))
      checks.push_back(
          {.finding = kMissing, .outcome = GateOutcome::cannot_tell, .unused_rule = &rule});
  }
  return checks;
}

}  // namespace

std::string_view to_text(GateOutcome outcome) {
  constexpr std::array kNames{"passed", "cannot_tell", "failed"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::vector<std::string> Gate::tripped() const {
  std::set<std::string> found;
  for (const Check& check : checks) {
    if (check.outcome == GateOutcome::failed) found.insert(check.finding);
  }
  return {found.begin(), found.end()};
}

Gate gate_of(const Comparison& comparison) {
  Gate gate{checks_of(comparison)};
  if (!comparison.judging.has_gate()) return gate;
  gate.outcome = GateOutcome::passed;
  for (const Check& check : gate.checks) gate.outcome = std::max(*gate.outcome, check.outcome);
  return gate;
}

std::optional<double> largest_possible_loss(const Row& row) {
  const stats::Change lead = row.lead();
  if (!lead.interval || row.may_understate) return std::nullopt;
  // A net change leaves out what the whole machine lost.
  double lowest = row.verdict_from == figures::Statistic::net
                      ? std::min(lead.interval->low, row.observed.change)
                      : lead.interval->low;
  if (row.stalls && row.stalls->grew()) lowest = (1 + lowest) * (1 + row.stalls->change.change) - 1;
  return std::max(-lowest, 0.0);
}

}  // namespace mitibench::compare
