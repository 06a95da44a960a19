// Compares the two sides of one pairing. That takes two calls, because the width of an interval
// depends on how many rows the whole comparison has.
#pragma once

#include <vector>

#include "compare/section.h"

namespace mitibench::compare {

struct MatchedStep {
  Section section;  ///< without rows as yet
  std::vector<Match> matches;
  std::vector<Unmatched> unmatched;
};

/// Finds the cases that both sides have, and what else differs between the sides.
MatchedStep match_step(Pairing pairing, const Judging& judging);

/// Each interval misses with probability `alpha`.
Section judge_step(MatchedStep step, const Judging& judging, double alpha);

}  // namespace mitibench::compare
