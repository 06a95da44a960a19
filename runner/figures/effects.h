// What each per-process switch costs, within one run.
#pragma once

#include <vector>

#include "figures/judgement.h"
#include "model/run.h"

namespace mitibench::figures {

/// What a variant costs a case, against the run's first variant.
struct Effect {
  const model::Series* series = nullptr;
  Judgement judgement;
};

/// An effect for every case that was measured under both variants. The intervals are widened
/// (Bonferroni) so that together they have 95% confidence.
std::vector<Effect> effects_of(const model::Run& run);

}  // namespace mitibench::figures
