// Takes each machine through its own versions.
#pragma once

#include <vector>

#include "compare/comparison.h"

namespace mitibench::history {

/// A comparison of each version with the one before it on the same machine, with its slides and
/// shifts. If `judging` asks for other pairs of sides, it is the plain comparison of those.
compare::Comparison history_of(std::vector<compare::Side> versions, const compare::Judging& judging,
                               std::vector<model::Warning> warnings = {});

}  // namespace mitibench::history
