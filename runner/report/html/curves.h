// Charts of what a single figure cannot show: latency against size, and speed over time.
#pragma once

#include <vector>

#include "compare/sides.h"
#include "report/html/svg.h"

namespace mitibench::report {

/// Those that the runs have data for, each with a line for each of the last few sides. The sides
/// are of one machine.
std::vector<Drawing> curve_charts(const std::vector<compare::Side>& sides);

}  // namespace mitibench::report
