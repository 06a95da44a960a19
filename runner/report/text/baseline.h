#pragma once

#include "compare/sides.h"
#include "report/page.h"

namespace mitibench::report {

/// Says the smallest loss that these runs could show as a baseline, if they can be one.
void write_baseline(Page& page, const compare::Runs& runs);

}  // namespace mitibench::report
