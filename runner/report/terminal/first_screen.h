// What `run`, `show` and `compare` print without --all.
#pragma once

#include <string>

#include "compare/comparison.h"
#include "report/terminal/run.h"
#include "report/terminal/text_page.h"

namespace mitibench::report {

inline constexpr std::size_t kScreenColumns = 80;

/// The latest of the runs, in 24 lines. `baseline` has the runs that an update would be set
/// against.
void write_first_screen(TextPage& page, const compare::Runs& runs, const compare::Runs& baseline,
                        const NextStep& next);

/// Whether the comparison is of two sides on one machine, and so has a first screen.
bool fits_first_screen(const compare::Comparison& comparison);
/// It takes about 30 lines, and more for a gate that does not pass.
void write_first_screen(TextPage& page, const compare::Comparison& comparison);

}  // namespace mitibench::report
