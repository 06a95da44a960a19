// The charts of a comparison that has several steps.
#pragma once

#include <vector>

#include "compare/comparison.h"
#include "report/html/svg.h"

namespace mitibench::report {

/// Each step's largest proved change in each family, as in the terminal's history.
Drawing grid_chart(const compare::Comparison& comparison);
/// For each machine, the speed of each case from version to version.
std::vector<Drawing> history_lines(const compare::Comparison& comparison);

}  // namespace mitibench::report
