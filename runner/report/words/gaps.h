#pragma once

#include <string>

#include "compare/comparison.h"

namespace mitibench::report {

/// Why the evidence is missing: "not measured in F.42".
std::string reason_of(const compare::Comparison& comparison, const compare::Unmatched& item);

}  // namespace mitibench::report
