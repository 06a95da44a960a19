// When to stop measuring. The rule looks only at how closely each figure is known, and never at a
// verdict, so measuring for longer cannot make a difference appear.
#pragma once

#include <variant>
#include <vector>

#include "model/run.h"

namespace mitibench::run {

/// The indexes of the cases that have a precision and are not yet known that closely. A sliced case
/// is known by its cycles, and any other by its median. A case that failed or was
/// skipped is not among them, since more trials would not mend it.
std::vector<std::size_t> imprecise_cases(const model::Run& run);

/// The cases to measure in the next round, or why there is none.
using NextRound = std::variant<std::vector<std::size_t>, model::StopReason>;

/// Applies the run's own stopping rule after `rounds_made` rounds and `elapsed_ns` of time.
/// `case_ns` is how long one round of each case is expected to take.
NextRound next_round(const model::Run& run, int rounds_made, double elapsed_ns,
                     const std::vector<double>& case_ns);

/// What to tell the user of a run whose time ran out.
std::vector<model::Warning> stopping_warnings(const model::Run& run);

}  // namespace mitibench::run
