#pragma once

#include "compare/comparison.h"
#include "report/page.h"

namespace mitibench::report {

/// Writes a comparison or a history. A short comparison has every row, whatever `detail` says.
void write_comparison(Page& page, const compare::Comparison& comparison,
                      Detail detail = Detail::what_moved);

}  // namespace mitibench::report
