#pragma once

#include "compare/comparison.h"
#include "report/html/svg.h"

namespace mitibench::report {

/// A picture of 1200 by 630 pixels that tells the section's finding without its page.
Drawing card(const compare::Comparison& comparison, const compare::Section& section);

}  // namespace mitibench::report
