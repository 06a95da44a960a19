#include "analysis/fleet.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "analysis/metrics.h"
#include "analysis/two_speeds.h"

namespace mitibench::analysis {
namespace {

using Rows = std::vector<const Row*>;

/// The machines' errors are independent, so their half-widths add in quadrature.
std::optional<Change> mean_change(const Rows& rows,
                                  const std::function<std::optional<Change>(const Row&)>& change_of,
                                  double margin) {
  const auto count = static_cast<double>(rows.size());
  double slowdown = 0;
  double width = 0;
  for (const Row* row : rows) {
    const std::optional<Change> change = change_of(*row);
    if (!change) return std::nullopt;
    slowdown -= std::log1p(change->change) / count;
    // With two arguments, hypot would need glibc 2.35.
    width = std::hypot(width, change->half_width() / count, 0.0);
  }
  return judge(slowdown, std::isfinite(width) ? std::optional(width) : std::nullopt, margin);
}

Figures mean_figures(const Rows& rows, const std::function<Figures(const Row&)>& figures_of) {
  Figures product{1, 1};
  for (const Row* row : rows) {
    product.before *= std::pow(figures_of(*row).before, 1 / static_cast<double>(rows.size()));
    product.after *= std::pow(figures_of(*row).after, 1 / static_cast<double>(rows.size()));
  }
  return product;
}

void decide_summary(Row& summary, const Rows& rows, double margin) {
  summary.mean_of_leads = mean_change(rows, &Row::lead, margin);
  summary.mean_of_lead_figures = mean_figures(rows, &Row::lead_figures);
  summary.verdict = summary.mean_of_leads.value().verdict;
  const auto all_have = [&](auto field, auto value) {
    return std::ranges::all_of(rows, [&](const Row* row) { return row->*field == value; });
  };
  if (all_have(&Row::verdict_from, rows.front()->verdict_from))
    summary.verdict_from = rows.front()->verdict_from;
  // A machine whose own change is in doubt puts the mean in doubt. One that may only have lost more
  // than it shows leaves a proved loss as it is.
  for (const Row* row : rows) {
    if (row->doubt == Doubt::none) continue;
    const bool own_change_is_doubted =
        judge(-std::log1p(row->lead().change), row->lead().half_width(), margin).moved();
    if (own_change_is_doubted || summary.verdict != Verdict::slower) summary.withhold(row->doubt);
  }
  // A mean of zero can hide one machine's loss behind another's gain.
  if (!all_have(&Row::verdict, Verdict::equivalent))
    summary.withhold_equivalence(Doubt::machines_differ);
}

Row summary_row(const Rows& rows) {
  const double margin = rows.front()->margin;
  Row summary;
  summary.margin = margin;
  summary.against = rows.front()->against;
  summary.side = rows.front()->side;
  summary.control = rows.front()->control;
  summary.basis = Basis::machines;
  Match& all = summary.match;
  for (const Row* row : rows) {
    all.before.insert(all.before.end(), row->match.before.begin(), row->match.before.end());
    all.after.insert(all.after.end(), row->match.after.begin(), row->match.after.end());
    all.some_failed |= row->match.some_failed;
    all.trials_gone |= row->match.trials_gone;
    summary.boot_allowance |= row->boot_allowance;
    summary.net_in_cycles |= row->net_in_cycles;
    summary.marks.insert(row->marks.begin(), row->marks.end());
  }
  summary.observed = mean_change(rows, &Row::observed, margin).value();
  summary.net = mean_change(rows, &Row::net, margin);
  summary.undisturbed = mean_change(rows, &Row::undisturbed, margin);
  summary.whole = mean_figures(rows, &Row::whole);
  if (summary.undisturbed)
    summary.floors = mean_figures(rows, [](const Row& row) { return row.floors.value(); });
  summary.metrics_before = metrics_of(all.before, summary.whole.before);
  summary.metrics_after = metrics_of(all.after, summary.whole.after);
  decide_summary(summary, rows, margin);
  return summary;
}

}  // namespace

Section summarise_machines(std::span<const Section> machines) {
  Section summary{{machines.front().side, machines.front().against}, machines.size()};
  std::vector<Rows> groups;
  std::map<SeriesRef, std::size_t, ByWork> indexes;
  for (const Section& machine : machines) {
    summary.before.insert(summary.before.end(), machine.before.begin(), machine.before.end());
    summary.after.insert(summary.after.end(), machine.after.begin(), machine.after.end());
    bool slower = false;
    for (const Row& row : machine.rows) {
      const auto [index, added] = indexes.emplace(row.match.before.front(), groups.size());
      if (added) groups.emplace_back();
      groups[index->second].push_back(&row);
      slower = slower || row.verdict == Verdict::slower;
    }
    summary.slower_machines += slower ? 1 : 0;
  }
  for (const Rows& group : groups) {
    if (group.size() == 1) {
      ++summary.uncompared;
      continue;
    }
    summary.rows.push_back(summary_row(group));
    if (group.size() < machines.size() || summary.rows.back().match.some_failed)
      ++summary.short_rows;
  }
  doubt_two_speeds(summary);
  return summary;
}

}  // namespace mitibench::analysis
