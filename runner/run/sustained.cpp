#include "run/sustained.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "figures/sustained.h"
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
  const trial::Reply reply = runner.measure(slot);
  if (!reply.ok()) {
    runner.record(slot, std::nullopt, reply);
    return;
  }
  recorder.add(reply.timeline, item.name, variant->name);
  for (std::size_t part = 0; part < model::kPlateauTrials; ++part)
    runner.record(slot, static_cast<int>(part), plateau_part(reply, part));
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
