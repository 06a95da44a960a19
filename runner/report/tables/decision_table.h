#pragma once

#include "compare/comparison.h"
#include "report/page.h"

namespace mitibench::report {

/// Sets each mitigation's cost beside what it protects against, if the comparison is an
/// attribution.
void write_decision(Page& page, const compare::Comparison& comparison);

}  // namespace mitibench::report
