// Judges the cases of two sides on one machine.
#pragma once

#include <vector>

#include "compare/section.h"

namespace mitibench::compare {

/// A row for each match of one pairing, in order. Each interval misses with probability `alpha`.
std::vector<Row> judge_rows(const std::vector<Match>& matches, const Pairing& pairing,
                            const Judging& judging, double alpha);

}  // namespace mitibench::compare
