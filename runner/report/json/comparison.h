#pragma once

#include "compare/comparison.h"
#include "text/json.h"

namespace mitibench::report {

/// "mitibench-comparison/1".
text::Json comparison_json(const compare::Comparison& comparison);

}  // namespace mitibench::report
