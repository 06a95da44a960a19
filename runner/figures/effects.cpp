#include "figures/effects.h"

#include "figures/blind_spot.h"
#include "figures/readings.h"
#include "stats/moderated_t.h"

namespace mitibench::figures {
namespace {

/// The variants take turns within one run, so its trials are the units, and nothing drifts.
stats::Change change_between(const stats::Location& before, const stats::Location& after,
                             double alpha, double least_half_width = 0) {
  const stats::Difference difference{.before = before.centre,
                                     .after = after.centre,
                                     .expected = before.error + after.error,
                                     .least_half_width = least_half_width};
  return stats::judge(difference.growth(), stats::half_width(difference, alpha),
                      stats::kDefaultMargin);
}

Judgement judge_effect(const SeriesRef& plain, const SeriesRef& switched, double alpha) {
  Judgement judgement;
  judgement.observed =
      change_between({}, stats::trimmed_mean(ratios_by_round(switched, plain), 0), alpha);
  judgement.lead_with(Statistic::observed, judgement.observed);
  const auto before = counted_trials(plain);
  const auto after = counted_trials(switched);
  if (before && after) {
    // Both variants had the same clock.
    judgement.undisturbed = judgement.per_cycle = change_between(
        before->cycles, after->cycles, alpha, stats::kThresholds.least_half_width_of_effect);
    judgement.lead_with(Statistic::undisturbed, *judgement.undisturbed);
    judgement.weigh({std::expm1(before->stalls.centre), std::expm1(after->stalls.centre),
                     change_between(before->stalls, after->stalls, alpha)},
                    stats::kDefaultMargin);
  }
  for (const SeriesRef& seen : {plain, switched}) {
    if (seen.series->status() == model::Status::failed) judgement.veto(Veto::some_failed);
    if (sound_trials(*seen.series).size() < seen.series->samples.size())
      judgement.veto(Veto::absurd_samples);
    if (works_elsewhere(seen) || is_limited_by_generator(seen) || misses_the_server(seen))
      judgement.veto(Veto::blind_spot, 0);
  }
  return judgement;
}

}  // namespace

std::vector<Effect> effects_of(const model::Run& run) {
  std::vector<Effect> effects;
  for (const model::Series& series : run.series) {
    const model::Series* plain = run.find(series.case_index, 0);
    if (plain != nullptr && plain != &series &&
        !ratios_by_round({&run, &series}, {&run, plain}).empty())
      effects.push_back({&series});
  }
  for (Effect& effect : effects) {
    effect.judgement =
        judge_effect({&run, run.find(effect.series->case_index, 0)}, {&run, effect.series},
                     stats::kThresholds.alpha / static_cast<double>(effects.size()));
  }
  return effects;
}

}  // namespace mitibench::figures
