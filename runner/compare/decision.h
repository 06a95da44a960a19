// What each mitigation costs the applications, beside what it protects against.
#pragma once

#include <vector>

#include "compare/comparison.h"
#include "model/exposure.h"

namespace mitibench::compare {

struct Tradeoff {
  const Section* section = nullptr;  ///< one stage of an attribution, on one machine
  /// Those of the applications and of the user's own commands, without per-process switches.
  std::vector<const Row*> rows;
  model::Exposure exposure;
};

/// The share of its speed that the row's case loses with the mitigation on. `gain` is the change
/// that turning it off brought.
inline double loss_for(double gain) {
  return gain / (1 + gain);
}

/// Nothing unless the sides are the stages of an attribution.
std::vector<Tradeoff> tradeoffs_of(const Comparison& comparison);

}  // namespace mitibench::compare
