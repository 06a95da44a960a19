#include "compare/observe.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "figures/readings.h"

namespace mitibench::compare {
namespace {

using SeriesList = std::vector<SeriesRef>;
using CountedRuns = std::vector<std::pair<const model::Run*, figures::Counted>>;

/// An observation for each run that `read` has logarithms for.
template <typename Read>
Observations observe(const SeriesList& side, const Read& read) {
  Observations observations;
  for (const SeriesRef& seen : side) {
    if (const std::optional<stats::Location> location = read(seen))
      observations.push_back({seen.run, *location});
  }
  return observations;
}

std::optional<stats::Location> median_if_any(const std::vector<double>& logs) {
  return logs.empty() ? std::nullopt : std::optional(stats::median_location(logs));
}

/// The repeats in an imported file, as runs. The outer fifths are left out, and the rest are spread
/// so that a t test on them is Yuen's test of trimmed means.
Observations repeats_as_runs(const SeriesRef& seen) {
  const model::Series& series = *seen.series;
  const std::vector<double> all = figures::whole_trials(seen);
  const stats::Location usual = stats::trimmed_mean(all, stats::kThresholds.trim);
  const auto log_of = [&](std::size_t i) {
    return figures::log_time(seen.item(), series.samples[i].value);
  };
  std::vector<std::size_t> order = figures::sound_trials(series);
  std::ranges::sort(order, {}, log_of);
  const auto count = static_cast<std::size_t>(usual.error.df) + 1;
  const std::span kept = std::span(order).subspan((order.size() - count) / 2, count);
  std::vector<double> logs(count);
  std::ranges::transform(kept, logs.begin(), log_of);
  const double spread = stats::variance(logs);
  const double scale =
      spread > 0 ? std::sqrt(usual.error.value * static_cast<double>(count) / spread) : 1;
  // Another tool made its repeats back to back, so they drift as trials do.
  const double drifting =
      seen.run->tool == model::kTypedTable ? 0 : stats::median_location(all).spread;
  Observations runs;
  for (const std::size_t i : kept) {
    runs.push_back(
        {seen.run,
         {.centre = usual.centre + (log_of(i) - usual.centre) * scale, .spread = drifting}});
    if (!series.boots.empty()) runs.back().boot = seen.run->id + ' ' + series.boots[i];
  }
  return runs;
}

Observations observe_whole(const SeriesList& side) {
  if (side.size() == 1 && side.front().run->imported) return repeats_as_runs(side.front());
  return observe(side, [](const SeriesRef& seen) {
    return stats::median_location(figures::whole_trials(seen));
  });
}

Observations observe_net(const SeriesList& side, const SeriesList& control) {
  std::map<const model::Run*, SeriesRef> partners;
  for (const SeriesRef& seen : control) partners[seen.run] = seen;
  return observe(side, [&](const SeriesRef& seen) -> std::optional<stats::Location> {
    if (!partners.contains(seen.run)) return std::nullopt;
    const std::vector<double> ratios = figures::ratios_by_round(seen, partners.at(seen.run));
    if (ratios.empty()) return std::nullopt;
    return stats::trimmed_mean(ratios, stats::kThresholds.trim);
  });
}

/// The runs that counted cycles, or none unless they are most of the side. A run whose level is
/// above another's of the same machine never had its core alone.
CountedRuns counted_runs(const SeriesList& side, const Match& match) {
  std::map<std::string_view, double> lowest;
  for (const SeriesList* runs : {&match.before, &match.after}) {
    for (const SeriesRef& seen : *runs) {
      if (seen.run->level <= 0) continue;
      double& level = lowest.try_emplace(seen.run->machine, HUGE_VAL).first->second;
      level = std::min(level, seen.run->level);
    }
  }
  CountedRuns runs;
  for (const SeriesRef& seen : side) {
    if (!model::is_on_level(seen.run->level, lowest[seen.run->machine])) continue;
    if (const auto counted = figures::counted_trials(seen)) runs.emplace_back(seen.run, *counted);
  }
  return runs.size() * 2 > side.size() ? runs : CountedRuns();
}

Observations part_of(const CountedRuns& runs, stats::Location figures::Counted::*part) {
  Observations observations;
  for (const auto& [run, counted] : runs) observations.push_back({run, counted.*part});
  return observations;
}

/// Work that waits for something outside the core is steadier in time than in cycles.
bool follows_clock(const CountedRuns& before, const CountedRuns& after) {
  double in_cycles = 0;
  double in_time = 0;
  for (const CountedRuns* runs : {&before, &after}) {
    for (const auto& [run, counted] : *runs) {
      in_cycles += counted.cycles.spread;
      in_time += counted.time.spread;
    }
  }
  return in_cycles <= 2 * in_time;
}

void add_cycles(const Match& match, const CountedRuns& before, const CountedRuns& after,
                double boot_noise, Estimates& estimates) {
  const stats::Thresholds& usual = stats::kThresholds;
  const auto estimate_part = [&](auto part, const Assumptions& assumed) {
    return estimate(part_of(before, part), part_of(after, part), assumed);
  };
  Assumptions assumed{usual.cycles_run_noise, boot_noise, 0, usual.least_half_width_in_cycles};
  const Estimate cycles = estimate_part(&figures::Counted::cycles, assumed);
  const Estimate clock = estimate_part(&figures::Counted::cycle_ns, {.drift = usual.clock_drift});
  estimates.per_cycle = estimates.undisturbed = cycles;
  estimates.stalls = estimate_part(&figures::Counted::stalls, {usual.whole_run_noise});
  const bool is_clock = match.before.front().item().workload == model::kClock;
  if (has_hosts_clock(match) && !is_clock && follows_clock(before, after)) {
    // The cycles of both sides are shown as times at the baseline's clock.
    estimates.undisturbed->before += clock.before;
    estimates.undisturbed->after += clock.before;
    return;
  }
  assumed.least_half_width = std::max(assumed.least_half_width, clock.least_half_width);
  estimates.undisturbed = estimate_part(&figures::Counted::time, assumed);
}

}  // namespace

bool has_hosts_clock(const Match& match) {
  const model::Run& before = *match.before.front().run;
  const model::Run& after = *match.after.front().run;
  return before.machine == after.machine && before.state.is("platform.guest") &&
         after.state.is("platform.guest");
}

Estimates estimates_of(const Match& match, const Match* control) {
  const stats::Thresholds& usual = stats::kThresholds;
  const SeriesRef& first = match.after.front();
  const double boot_noise = boot_noise_of(first.item(), first.run->state);
  Estimates estimates;
  estimates.observed = estimate(observe_whole(match.before), observe_whole(match.after),
                                {usual.whole_run_noise, boot_noise, usual.whole_drift,
                                 first.item().sustained ? usual.room_effect : 0});
  if (control != nullptr) {
    const Observations before = observe_net(match.before, control->before);
    const Observations after = observe_net(match.after, control->after);
    if (!before.empty() && !after.empty())
      estimates.net = estimate(before, after, {usual.whole_run_noise, boot_noise});
    // If few runs have the control, a net verdict would rest on less than the row's basis.
    if (estimates.net && estimates.net->basis < estimates.observed->basis) estimates.net.reset();
  }
  const CountedRuns before = counted_runs(match.before, match);
  const CountedRuns after = counted_runs(match.after, match);
  if (!before.empty() && !after.empty()) {
    add_cycles(match, before, after, boot_noise, estimates);
  } else {
    estimates.stalls =
        estimate(observe(match.before, figures::stalls_in_whole_trials),
                 observe(match.after, figures::stalls_in_whole_trials), {usual.whole_run_noise});
  }
  return estimates;
}

std::optional<Estimate> estimate_of_metric(const Match& match, const std::string& metric) {
  const auto read = [&](const SeriesRef& seen) {
    return median_if_any(figures::metric_trials(seen, metric));
  };
  const Observations before = observe(match.before, read);
  const Observations after = observe(match.after, read);
  if (before.empty() || after.empty()) return std::nullopt;
  return estimate(
      before, after,
      {.run_noise = stats::kThresholds.whole_run_noise, .drift = stats::kThresholds.whole_drift});
}

}  // namespace mitibench::compare
