#pragma once

#include "compare/sides.h"
#include "report/html/html_page.h"

namespace mitibench::report {

/// Writes a run's finding and its chart, and then its figures and its mitigation state under a list
/// of contents.
void write_run_page(HtmlPage& page, const model::Run& run);

/// The report for a single side. It is of the latest run, and has the figures of a few before that.
/// `title` is empty for the finding's.
HtmlPage runs_page(const compare::Side& side, const std::vector<model::Warning>& warnings,
                   const std::string& title);

}  // namespace mitibench::report
