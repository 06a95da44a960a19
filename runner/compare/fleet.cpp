#include "compare/fleet.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "figures/metrics.h"

namespace mitibench::compare {
namespace {

using Rows = std::vector<const Row*>;

/// Nothing unless every machine has the change. Their errors are independent.
std::optional<stats::Change> mean_change(
    const Rows& rows, const std::function<std::optional<stats::Change>(const Row&)>& change_of,
    double margin) {
  std::vector<stats::Change> changes;
  for (const Row* row : rows) {
    const std::optional<stats::Change> change = change_of(*row);
    if (!change) return std::nullopt;
    changes.push_back(*change);
  }
  return stats::mean_of(changes, true, margin);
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
  const figures::Statistic first = rows.front()->verdict_from;
  const bool alike = std::ranges::count(rows, first, &Row::verdict_from) == std::ssize(rows);
  const stats::Change lead = mean_change(rows, &Row::lead, margin).value();
  summary.lead_with(alike ? first : figures::Statistic::observed, lead);
  for (const Row* row : rows) {
    // A gain stands if it stood on the machine that has the veto.
    for (const figures::Veto why : row->vetoes)
      summary.veto(why, row->verdict == stats::Verdict::faster ? 0 : HUGE_VAL);
  }
  if (summary.vetoes.contains(figures::Veto::control_alone))
    summary.verdict = stats::Verdict::inconclusive;
  const bool within_margin =
      lead.interval && lead.interval->low >= -margin && lead.interval->high <= margin;
  if (within_margin &&
      std::ranges::any_of(rows, [](const Row* row) { return row->lead().moved(); }))
    summary.veto(figures::Veto::machines_differ);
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
    summary.marks.insert(row->marks.begin(), row->marks.end());
  }
  summary.observed = mean_change(rows, &Row::observed, margin).value();
  summary.net = mean_change(rows, &Row::net, margin);
  summary.per_cycle = mean_change(rows, &Row::per_cycle, margin);
  summary.undisturbed = mean_change(rows, &Row::undisturbed, margin);
  summary.whole = mean_figures(rows, &Row::whole);
  if (summary.undisturbed) summary.undisturbed_figures = mean_figures(rows, &Row::lead_figures);
  summary.metrics_before = figures::metrics_of(all.before, summary.whole.before);
  summary.metrics_after = figures::metrics_of(all.after, summary.whole.after);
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
      slower = slower || row.verdict == stats::Verdict::slower;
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
  return summary;
}

}  // namespace mitibench::compare
