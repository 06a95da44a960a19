#pragma once

#include "compare/sides.h"
#include "report/page.h"

namespace mitibench::report {

/// Says the smallest loss that these runs could show as a baseline, if they can be one.
void write_baseline(Page& page, const compare::Runs& runs);

/// The same with each case's speed, the grade and the warnings: all that is to be known before a
/// step that cannot be undone.
void write_baseline_in_full(Page& page, const compare::Runs& runs);

}  // namespace mitibench::report
