#pragma once

#include "compare/comparison.h"
#include "report/html/html_page.h"

namespace mitibench::report {

/// Writes the finding, its chart, what else differed, and then the figures under a list of
/// contents.
void write_comparison_page(HtmlPage& page, const compare::Comparison& comparison);

/// The same as a whole report, with every trial and the method. `title` is empty for the finding's.
HtmlPage comparison_page(const compare::Comparison& comparison, const std::string& title);

}  // namespace mitibench::report
