// The charts of what a comparison found.
#pragma once

#include <vector>

#include "compare/comparison.h"
#include "report/html/svg.h"

namespace mitibench::report {

/// Sections of the same two sides, each on a machine of its own.
using SameSides = std::vector<const compare::Section*>;

/// Each case's change with its interval, on one axis for all the machines. If there are over `most`
/// cases, those that moved most are drawn.
Drawing changes_chart(const compare::Comparison& comparison, const SameSides& sections,
                      std::size_t most);
/// Before and after as bars, of at most that many cases.
Drawing bars_chart(const compare::Comparison& comparison, const compare::Section& section,
                   std::size_t most);
/// One for each case of an attribution, those with the largest shares first.
std::vector<Drawing> attribution_charts(const compare::Comparison& comparison);

}  // namespace mitibench::report
