#include "analysis/rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/interruptions.h"
#include "analysis/metrics.h"
#include "analysis/neighbours.h"
#include "analysis/two_speeds.h"
#include "text/strings.h"

namespace mitibench::analysis {
namespace {

/// How far a room that is a few degrees warmer is assumed to move the speed under sustained load.
constexpr double kRoomEffect = 0.03;
/// A busy host can slow a witness and the work beside it by amounts that differ this much.
constexpr double kWitnessDoubt = 0.02;
/// Up to this sensitivity to a shared core, it does not matter that only one side was calm.
constexpr double kSlightSensitivity = 0.05;

/// A row's estimates. Their intervals wait for those of the other rows, which moderate them.
struct Estimates {
  std::optional<Estimate> observed;
  std::optional<Estimate> net;
  std::optional<Estimate> undisturbed;
  const Match* control = nullptr;  ///< what `net` is taken against
  /// The floors in cycles, if the clock wandered. They take the place of `net`.
  std::optional<Estimate> cycles = {};
  double sensitivity = 0;  ///< to a shared core: the case's or its control's, whichever is more
  double margin = kDefaultMargin;
};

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

std::optional<Estimate> estimate_if_any(const Observations& before, const Observations& after,
                                        Quantity quantity) {
  if (before.empty() || after.empty()) return std::nullopt;
  return estimate(before, after, quantity);
}

Estimates estimate_row(const Match& match, const Match* control, const HostLoad& load) {
  const Estimate observed =
      estimate(observe_trials(match.before), observe_trials(match.after), Quantity::observed);
  const Match calm = without_shared_cores(match);
  Estimates estimates{observed,
                      {},
                      estimate_if_any(observe_floors(calm.before), observe_floors(calm.after),
                                      Quantity::undisturbed),
                      control};
  if (control == nullptr) return estimates;
  const bool built_in = is_built_in_control(control->before.front().item());
  if (estimates.undisturbed && estimates.undisturbed->clock_wandered && built_in) {
    estimates.cycles =
        estimate(observe_floors(calm.before, FloorUnit::cycles),
                 observe_floors(calm.after, FloorUnit::cycles), Quantity::undisturbed);
    return estimates;
  }
  // The clock may move between a trial and its control's, so each is counted in its own cycles.
  if (built_in && load.moves_clock()) {
    estimates.net =
        estimate_if_any(observe_ratios_in_cycles(match.before, control->before),
                        observe_ratios_in_cycles(match.after, control->after), Quantity::net);
    if (estimates.net) {
      estimates.net->drift = kWitnessDoubt;
      return estimates;
    }
  }
  estimates.net = estimate_if_any(observe_ratios(match.before, control->before),
                                  observe_ratios(match.after, control->after), Quantity::net);
  // If few runs have the control, a net verdict would rest on less than the row's basis.
  if (estimates.net && estimates.net->basis < observed.basis) estimates.net.reset();
  return estimates;
}

void allow_for_host(Estimates& estimates, const Match& match, const HostLoad& load) {
  estimates.sensitivity = sensitivity_to_sharing(match);
  estimates.observed.value().neighbours = load.shared_core * estimates.sensitivity;
  estimates.observed.value().clock_doubt = std::abs(load.clock_slowdown);
  if (estimates.control != nullptr) {
    estimates.sensitivity =
        std::max(estimates.sensitivity, sensitivity_to_sharing(*estimates.control));
  }
  if (estimates.net) estimates.net->neighbours = load.shared_core * estimates.sensitivity;
  // Work that waits for memory does not follow the clock, so a faster clock looks like a net loss.
  for (std::optional<Estimate>* net : {&estimates.net, &estimates.cycles}) {
    if (*net && (*net)->slowdown() * load.clock_slowdown < 0)
      (*net)->clock_doubt = std::abs(load.clock_slowdown);
  }
  if (!estimates.undisturbed || !may_be_guest(*match.after.front().run)) return;
  const Match calm = without_shared_cores(match);
  estimates.undisturbed->clock_doubt =
      doubt_between(clock_of(calm.before), clock_of(calm.after),
                    estimates.undisturbed->clock_wandered ? load.clock_range : 0);
}

/// The change of each row that has this kind of estimate.
std::vector<std::optional<Change>> changes_of(const std::vector<Estimates>& rows,
                                              std::optional<Estimate> Estimates::*kind,
                                              double alpha) {
  std::vector<double> ratios;
  for (const Estimates& row : rows) {
    if (const auto& one = row.*kind) ratios.push_back(one->variance_ratio().value_or(NAN));
  }
  const double usual_ratio = median(ratios).value_or(1);
  std::vector<std::optional<Change>> changes(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (const auto& one = rows[i].*kind)
      changes[i] = judge(one->slowdown(), half_width(*one, alpha, usual_ratio), rows[i].margin);
  }
  return changes;
}

Figures figures_of(const model::Case& item, const Estimate& estimate) {
  // Twelve digits give back a single figure exactly as it was typed.
  const auto figure = [&](double log) {
    return text::parse_real(fmt::format("{:.12g}", std::exp(item.higher_is_better ? -log : log)))
        .value_or(0);
  };
  return {figure(estimate.before), figure(estimate.after)};
}

bool is_unevenly_disturbed(const Match& match) {
  const auto is_sliced = [](const SeriesRef& seen) { return seen.series->sliced; };
  const Match calm = without_shared_cores(match);
  return std::ranges::all_of(match.before, is_sliced) &&
         std::ranges::all_of(match.after, is_sliced) &&
         observe_floors(calm.before).empty() != observe_floors(calm.after).empty();
}

/// Adds the figures and marks that explain a row.
void describe(Row& row, const Estimates& estimates) {
  const Match& match = row.match;
  row.whole = figures_of(row.item(), estimates.observed.value());
  if (estimates.undisturbed) row.floors = figures_of(row.item(), *estimates.undisturbed);
  row.metrics_before = metrics_of(match.before, row.whole.before);
  row.metrics_after = metrics_of(match.after, row.whole.after);
  const bool allowed_for =
      may_be_guest(*match.after.front().run) && estimates.sensitivity <= kSlightSensitivity;
  row.unevenly_disturbed = !allowed_for && is_unevenly_disturbed(match);
  row.absurd_samples = count_absurd(match.before) + count_absurd(match.after);
  row.interruptions_differ = interruptions_differ(match, row.metrics_before, row.metrics_after);
  // The tail of the interruptions would say the same thing less clearly.
  if (!interruptions_in(row.metrics_before)) {
    row.tail =
        changed_tail(match, row.metrics_before, row.metrics_after, estimates.observed->slowdown());
  }
  for (const auto* side : {&match.before, &match.after}) {
    for (const SeriesRef& seen : *side)
      row.marks.insert(seen.item().marks.begin(), seen.item().marks.end());
  }
  if (row.item().params.contains("file_size") !=
      match.after.front().item().params.contains("file_size"))
    row.marks.emplace("file_size_unknown");
  if (match.some_failed) row.marks.emplace("some_failed");
}

bool was_always_quiet(const Match& match) {
  const auto quiet = [](const SeriesRef& seen) { return was_quiet(*seen.series); };
  return std::ranges::all_of(match.before, quiet) && std::ranges::all_of(match.after, quiet);
}

/// On a guest, what slows whole trials may be a neighbour on the host, unless the witnesses of the
/// case or of the clock show that there was none.
bool may_have_neighbours(const Row& row, const Row* clock) {
  return may_be_guest(*row.match.after.front().run) && !was_always_quiet(row.match) &&
         (clock == nullptr || !was_always_quiet(clock->match));
}

std::optional<Stalls> stalls_of(const Row& row, const Row* clock, double margin) {
  // A smaller difference would be noise, whatever margin the user asks for.
  margin = std::max(margin, kDefaultMargin);
  const Match& match = row.match;
  const auto in_trials =
      stalls_beyond_median(observe_trials(match.before), observe_trials(match.after), margin);
  if (!row.floors || (in_trials && in_trials->large)) return in_trials;
  // The slower of two speeds would look like stalls.
  if (may_have_two_speeds(match.before.front())) margin += kTwoSpeedsStep;
  const auto in_slices = stalls_beyond_floor(without_shared_cores(match), margin);
  if (in_slices || may_have_neighbours(row, clock)) return in_slices;
  return stalls_in_every_run(match, row.floors->before, row.floors->after, margin);
}

/// Whether a side has a boot in which no run counts towards its floors.
bool leaves_a_boot_out(const Match& match) {
  const Match calm = without_shared_cores(match);
  return std::ranges::any_of(std::array{&Match::before, &Match::after}, [&](const auto side) {
    std::set<std::string_view> boots;
    for (const Observation& run : observe_floors(calm.*side)) boots.insert(run.boot);
    return std::ranges::any_of(
        match.*side, [&](const SeriesRef& seen) { return !boots.contains(seen.run->boot); });
  });
}

void decide_row(Row& row, const Estimates& estimates, double margin, double control_doubt) {
  row.decide(margin, control_doubt);
  if (row.match.some_failed) row.withhold_equivalence(Doubt::some_failed);
  if (row.match.trials_gone) row.withhold_equivalence(Doubt::trials_gone);
  if (row.absurd_samples > 0) row.withhold_equivalence(Doubt::absurd_samples);
  if (row.interruptions_differ) row.withhold_equivalence(Doubt::stalls);
  if (row.tail) row.withhold_equivalence(Doubt::tail);
  if (row.marks.contains("no_plateau")) row.withhold_equivalence(Doubt::no_plateau);
  if (row.item().sustained && row.lead().moved() && std::abs(row.lead().change) < kRoomEffect)
    row.withhold(Doubt::room_temperature);
  const bool by_floors = row.rests_on_floors();
  if (by_floors && leaves_a_boot_out(row.match)) row.withhold_equivalence(Doubt::boots_left_out);
  const Estimate& lead = (by_floors ? estimates.undisturbed : estimates.observed).value();
  row.basis = estimates.observed.value().basis;
  row.seldom_calm = lead.basis < row.basis;
  row.boot_allowance = lead.boot_allowance > 0;
}

void mark_falls_with_control(std::vector<Row>& rows) {
  const bool control_fell = std::ranges::any_of(
      rows, [](const Row& row) { return row.control && row.verdict == Verdict::slower; });
  for (Row& row : rows) {
    if (!row.net || row.lead().change >= -row.margin) continue;
    if (row.rests_on_floors()) {
      row.fell_with_control = control_fell;
      continue;
    }
    const bool rests_on_drift = row.verdict == Verdict::slower && row.net->verdict != row.verdict;
    // Part of its loss is not in its net change.
    row.fell_with_control =
        (control_fell || rests_on_drift) && row.observed.change < row.net->change - row.margin / 2;
  }
}

}  // namespace

std::vector<Row> judge_rows(const std::vector<Match>& matches, const Pairing& pairing,
                            const Judging& judging, double alpha) {
  const auto controls = find_controls(matches, judging.control);
  Section section;
  std::vector<Row>& rows = section.rows;
  std::vector<Estimates> estimates;
  const HostLoad load = host_load(pairing);
  for (const Match& match : matches) {
    Row& row = rows.emplace_back(Row{{}, match, pairing.side, pairing.machine, pairing.against});
    row.margin = judging.limits_for(row.item()).margin;
    auto found = controls.find(row.variant().mitigate);
    if (found == controls.end()) found = controls.begin();
    const Match* control = found == controls.end() ? nullptr : found->second;
    row.control = is_built_in_control(row.item()) || control == &match;
    estimates.push_back(
        estimate_row(match, row.control || row.item().device_bound ? nullptr : control, load));
    estimates.back().margin = row.margin;
  }
  const auto unexcused = changes_of(estimates, &Estimates::observed, alpha);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].slower_but_for_host = unexcused[i].value().verdict == Verdict::slower;
    allow_for_host(estimates[i], matches[i], load);
  }
  const auto observed = changes_of(estimates, &Estimates::observed, alpha);
  const auto net = changes_of(estimates, &Estimates::net, alpha);
  const auto cycles = changes_of(estimates, &Estimates::cycles, alpha);
  const auto undisturbed = changes_of(estimates, &Estimates::undisturbed, alpha);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].observed = observed[i].value();
    rows[i].net = cycles[i] ? cycles[i] : net[i];
    rows[i].net_in_cycles = cycles[i].has_value();
    rows[i].undisturbed = undisturbed[i];
    describe(rows[i], estimates[i]);
  }
  const bool cpu_time_differs = section.cpu_time_differs();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].cpu_time_differs = cpu_time_differs;
    rows[i].stalls = stalls_of(rows[i], section.clock(), rows[i].margin);
    const Match* control = estimates[i].control;
    const bool doubtful = control != nullptr && may_have_two_speeds(control->before.front());
    decide_row(rows[i], estimates[i], rows[i].margin,
               doubtful ? gain_from_two_speeds(rows[control - matches.data()], section.clock(),
                                               judging.margin)
                        : 0);
  }
  doubt_two_speeds(section);
  mark_falls_with_control(rows);
  return rows;
}

}  // namespace mitibench::analysis
