// The gate's outcome in words.
#pragma once

#include <string>
#include <vector>

#include "compare/gate.h"
#include "report/page.h"

namespace mitibench::report {

/// What a check found, such as "slower: -10.0% (-11.2% to -8.8%), and 5% is tolerated".
std::string check_reason(const compare::Comparison& comparison, const compare::Check& check);

/// The outcome, and for a pass how large a loss is still possible. It is empty if there is no gate.
std::string gate_line(const compare::Comparison& comparison);

/// Writes that line, and then what kept the gate from passing, and what to measure next.
void write_gate(Page& page, const compare::Comparison& comparison, Detail detail);

}  // namespace mitibench::report
