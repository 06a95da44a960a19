#include "run/sustained.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "figures/sustained.h"
#include "mitigations/decode.h"
#include "run/power.h"
#include "run/schedule.h"
#include "text/units.h"

namespace mitibench::run {
namespace {

/// One of the equal parts of the plateau, as a trial.
trial::Reply plateau_part(const trial::Reply& whole, std::size_t part) {
  constexpr std::size_t kSteps = model::kPlateauSteps / model::kPlateauTrials;
  const auto steps =
      std::span(whole.timeline.ops).last(model::kPlateauSteps).subspan(part * kSteps, kSteps);
  const double ops = std::accumulate(steps.begin(), steps.end(), 0.0);
  const double whole_ops = std::max(std::round(ops), 1.0);
  // A trial holds a whole number of operations, so its time is scaled to match.
  return {.trial = {.task = whole.trial.task,
                    .ops = static_cast<std::uint64_t>(whole_ops),
                    .elapsed_ns = std::round(whole.timeline.step_ns * kSteps * whole_ops / ops)}};
}

/// Each part of the plateau is a trial of both cases. If any part lacks its energy, none is kept.
void record_power(const std::vector<model::Case>& cases, const EnergyLog& energy,
                  const trial::Reply& whole, const std::string& variant, Recorder& recorder) {
  std::vector<model::Trial> trials;
  for (std::size_t part = 0; part < model::kPlateauTrials; ++part) {
    model::Trial trial = plateau_part(whole, part).trial;
    const double part_s =
        whole.timeline.step_ns * model::kPlateauSteps / model::kPlateauTrials / 1e9;
    const double ends_s = part_s * static_cast<double>(model::kPlateauTrials - 1 - part);
    const std::optional<double> watts = energy.watts(ends_s + part_s, ends_s);
    if (!watts) return;
    trial.variant = variant;
    trial.round = static_cast<int>(part);
    trial.tag = mitigations::case_tag(recorder.run().state.tag, trial.task);
    const double mops_per_s = static_cast<double>(trial.ops) / trial.elapsed_ns * 1e3;
    for (const model::Case& item : cases) {
      trial.case_name = item.name;
      trial.given_value = item.higher_is_better ? mops_per_s / *watts : *watts;
      trials.push_back(trial);
    }
  }
  for (const model::Trial& trial : trials) recorder.add(trial);
}

}  // namespace

void measure_sustained(const model::Schedule& schedule, const model::PlannedCase& job,
                       TrialRunner& runner, Recorder& recorder, Progress& progress) {
  const model::Case& item = job.item.spec;
  const auto variant =
      std::ranges::find(schedule.profile.variants, item.variants.front(), &model::Variant::name);
  Slot slot{&job, &*variant, request_for(job)};
  slot.request.step = trial::Step::sustain;
  slot.request.mitigate = variant->mitigate;
  slot.request.trial_time_ns = static_cast<double>(job.needs.sustained_ns);
  progress.step(fmt::format("Running {} for {}", item.name,
                            text::format_duration(slot.request.trial_time_ns)));
  const std::vector<model::Case> power = power_cases(item);
  std::optional<EnergyLog> energy;
  if (std::ranges::count(recorder.run().cases, power.front().name, &model::Case::name) > 0)
    energy.emplace();
  const trial::Reply reply = runner.measure(slot);
  if (energy) energy->stop();
  if (!reply.ok()) {
    runner.record(slot, std::nullopt, reply);
    return;
  }
  recorder.add(reply.timeline, item.name, variant->name);
  for (std::size_t part = 0; part < model::kPlateauTrials; ++part)
    runner.record(slot, static_cast<int>(part), plateau_part(reply, part));
  if (energy) record_power(power, *energy, reply, variant->name, recorder);
  if (figures::step_of_drop(reply.timeline) > model::kTimelineSteps - model::kPlateauSteps) {
    recorder.warn({"no_plateau",
                   fmt::format("The speed of {} dropped in the last third of its time, so its "
                               "figure mixes the speeds before and after that.",
                               item.name),
                   "Give it a longer duration in the profile."},
                  item.name);
  }
}

}  // namespace mitibench::run
