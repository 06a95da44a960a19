#include "compare/rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compare/observe.h"
#include "figures/interruptions.h"
#include "figures/metrics.h"
#include "figures/readings.h"
#include "text/strings.h"

namespace mitibench::compare {
namespace {

using figures::Statistic;
using figures::Veto;

/// The control under each mitigate set. A case's own name wins over its workload's.
std::map<std::set<std::string>, const Match*> find_controls(const std::vector<Match>& matches,
                                                            const std::string& control) {
  std::map<std::set<std::string>, const Match*> controls;
  for (const bool by_name : {true, false}) {
    for (const Match& match : matches) {
      const SeriesRef& seen = match.before.front();
      const bool fits =
          by_name ? seen.item().is_named(control) || match.after.front().item().is_named(control)
                  : seen.item().workload == control;
      if (fits && (control != model::kInteger || is_built_in_control(seen.item()))) {
        controls.emplace(seen.variant().mitigate, &match);
      }
    }
  }
  return controls;
}

using Kind = std::optional<Estimate> Estimates::*;

/// Tests one kind of estimate in each row that has it.
class Tester {
 public:
  /// A row that lacks the estimate lends its `substitute` to the prior, if it has that.
  Tester(const std::vector<Estimates>& rows, double alpha, Kind kind, Kind substitute = nullptr)
      : kind_(kind), alpha_(alpha) {
    std::vector<stats::Difference> all;
    for (const Estimates& row : rows) {
      if (const auto& one = row.*(row.*kind || substitute == nullptr ? kind : substitute))
        all.push_back(*one);
    }
    prior_ = stats::prior_of(all);
  }

  std::optional<stats::Change> operator()(const Estimates& row, double margin) const {
    const std::optional<Estimate>& one = row.*kind_;
    if (!one) return std::nullopt;
    return stats::judge(one->growth(), stats::half_width(*one, alpha_, prior_), margin);
  }

 private:
  Kind kind_;
  double alpha_;
  stats::Prior prior_;
};

/// Cycles lead wherever both sides counted them. Otherwise the control takes the drift out of whole
/// trials, if the allowance for `drift` would hide the answer, and the control moved by no more
/// than that. None of this looks at the case's own change.
Statistic statistic_for(const Row& row, double drift, const Row* control) {
  if (row.undisturbed) return Statistic::undisturbed;
  if (!row.net || control == nullptr) return Statistic::observed;
  const bool helps = drift > std::max(row.margin, row.net->half_width());
  return helps && std::abs(std::log1p(control->observed.change)) <= drift ? Statistic::net
                                                                          : Statistic::observed;
}

Figures figures_of(const model::Case& item, const Estimate& estimate) {
  // Twelve digits give back a single figure exactly as it was typed.
  const auto figure = [&](double log) {
    return text::parse_real(fmt::format("{:.12g}", std::exp(item.higher_is_better ? -log : log)))
        .value_or(0);
  };
  return {figure(estimate.before), figure(estimate.after)};
}

/// The lowest high percentile that moved by more than the case's own time did, if that is proved
/// and over a tenth, or over a factor of two.
std::optional<Tail> changed_tail(const Row& row) {
  const double slowdown = -std::log1p(row.observed.change);
  for (const model::Percentile& percentile : {model::kP99, model::kP999}) {
    for (const auto& [name, before_ns] : row.metrics_before) {
      if (!name.ends_with(percentile.suffix) || !row.metrics_after.contains(name)) continue;
      const auto found = estimate_of_metric(row.match, name);
      const double after_ns = row.metrics_after.at(name);
      if (!found || before_ns <= 0 || after_ns <= 0) continue;
      const double growth = std::log(after_ns / before_ns);
      const double beyond =
          std::abs(growth - std::clamp(growth, std::min(slowdown, 0.0), std::max(slowdown, 0.0)));
      const double noise = stats::half_width(*found, stats::kThresholds.alpha).value_or(HUGE_VAL);
      if (beyond > std::clamp(noise, std::log(1.1), std::log(2.0)))
        return Tail{name, before_ns, after_ns};
    }
  }
  return std::nullopt;
}

/// Adds the figures and marks that explain a row.
void describe(Row& row, const Estimates& estimates) {
  const Match& match = row.match;
  row.whole = figures_of(row.item(), estimates.observed.value());
  if (estimates.undisturbed)
    row.undisturbed_figures = figures_of(row.item(), *estimates.undisturbed);
  const Estimate& lead = estimates.undisturbed.value_or(estimates.observed.value());
  row.basis = lead.basis;
  row.boot_allowance = lead.allowance.df > 0;
  row.metrics_before = figures::metrics_of(match.before, row.whole.before);
  row.metrics_after = figures::metrics_of(match.after, row.whole.after);
  row.interruptions_differ = figures::interruptions_differ(match.before, match.after,
                                                           row.metrics_before, row.metrics_after);
  // The tail of the interruptions would say the same thing less clearly.
  if (!figures::interruptions_in(row.metrics_before)) row.tail = changed_tail(row);
  for (const auto* side : {&match.before, &match.after}) {
    for (const SeriesRef& seen : *side) {
      row.marks.insert(seen.item().marks.begin(), seen.item().marks.end());
      row.absurd_samples +=
          seen.series->samples.size() - figures::sound_trials(*seen.series).size();
    }
  }
  if (row.item().params.contains("file_size") !=
      match.after.front().item().params.contains("file_size"))
    row.marks.emplace("file_size_unknown");
  if (match.some_failed) row.marks.emplace("some_failed");
}

/// Whether the case itself did not move the way of its net change, and its own runs agree well
/// enough to rule that change out.
bool moved_by_control_alone(const Row& row, Estimate own, double alpha) {
  if (row.verdict_from != Statistic::net || !row.lead().moved()) return false;
  const double net_growth = -std::log1p(row.lead().change);
  own.least_half_width = 0;
  return std::copysign(1.0, net_growth) * own.growth() <= row.margin &&
         std::abs(net_growth - own.growth()) > stats::half_width(own, alpha).value_or(0);
}

void apply_vetoes(Row& row) {
  if (row.match.some_failed) row.veto(Veto::some_failed);
  if (row.match.trials_gone) row.veto(Veto::trials_gone);
  // These do not undo a gain in the usual speed, but they set no limit on a loss.
  for (const auto& [holds, why] :
       {std::pair(row.absurd_samples > 0, Veto::absurd_samples),
        std::pair(row.interruptions_differ, Veto::stalls),
        std::pair(row.tail.has_value(), Veto::tail),
        std::pair(row.marks.contains("no_plateau"), Veto::no_plateau),
        std::pair(row.marks.contains("generator_limit") || row.marks.contains("server_unseen"),
                  Veto::blind_spot)}) {
    if (holds) row.veto(why, 0);
    row.may_understate = row.may_understate || holds;
  }
}

void mark_falls_with_control(std::vector<Row>& rows) {
  const bool control_fell = std::ranges::any_of(
      rows, [](const Row& row) { return row.control && row.verdict == stats::Verdict::slower; });
  for (Row& row : rows) {
    const std::optional<stats::Change>& own = row.per_cycle ? row.per_cycle : row.net;
    row.fell_with_control = control_fell && !row.control && own &&
                            row.lead().change < -row.margin &&
                            row.lead().change < own->change - row.margin / 2;
  }
}

}  // namespace

std::vector<Row> judge_rows(const std::vector<Match>& matches, const Pairing& pairing,
                            const Judging& judging, double alpha) {
  const auto controls = find_controls(matches, judging.control);
  std::vector<Row> rows;
  std::vector<const Match*> own_controls;
  std::vector<Estimates> estimates;
  for (const Match& match : matches) {
    Row& row = rows.emplace_back(Row{{}, match, pairing.side, pairing.machine, pairing.against});
    row.margin = judging.limits_for(row.item()).margin;
    auto found = controls.find(row.variant().mitigate);
    if (found == controls.end()) found = controls.begin();
    const Match* control = found == controls.end() ? nullptr : found->second;
    row.control = is_built_in_control(row.item()) || control == &match;
    own_controls.push_back(row.control || row.item().device_bound ? nullptr : control);
    estimates.push_back(estimates_of(match, own_controls.back()));
  }

  const Tester observed(estimates, alpha, &Estimates::observed);
  const Tester net(estimates, alpha, &Estimates::net, &Estimates::observed);
  const Tester per_cycle(estimates, alpha, &Estimates::per_cycle);
  const Tester undisturbed(estimates, alpha, &Estimates::undisturbed);
  const Tester stalls(estimates, alpha, &Estimates::stalls);
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i].observed = observed(estimates[i], rows[i].margin).value();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Row& row = rows[i];
    const Estimates& own = estimates[i];
    row.net = net(own, row.margin);
    row.per_cycle = per_cycle(own, row.margin);
    row.undisturbed = undisturbed(own, row.margin);
    const Statistic statistic = statistic_for(
        row, own.observed.value().least_half_width,
        own_controls[i] == nullptr ? nullptr : &rows[own_controls[i] - matches.data()]);
    row.lead_with(statistic, row.undisturbed.value_or(statistic == Statistic::net ? row.net.value()
                                                                                  : row.observed));
    describe(row, own);
    row.weigh({std::expm1(own.stalls.value().before), std::expm1(own.stalls.value().after),
               stalls(own, row.margin).value()},
              row.margin);
    if (moved_by_control_alone(row, own.observed.value(), alpha)) {
      row.verdict = stats::Verdict::inconclusive;
      row.veto(Veto::control_alone);
    }
    apply_vetoes(row);
  }
  mark_falls_with_control(rows);
  return rows;
}

}  // namespace mitibench::compare
