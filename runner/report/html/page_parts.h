// The parts that a report and a site's pages share.
#pragma once

#include <string>
#include <vector>

#include "compare/sides.h"
#include "report/html/html_page.h"

namespace mitibench::report {

/// How many tests the chart at the top of a page has.
inline constexpr std::size_t kSummaryLanes = 10;

/// One line under the finding: the machine, the runs, their dates, and what kind of data they are.
void write_byline(HtmlPage& page, const compare::Runs& runs);

/// Each mitigation's state, with a column for each side.
Table states_table(const std::vector<compare::Side>& sides);

/// How the runs were made, and how to repeat them. `file` is a result that the visitor can get; it
/// is empty if there is none.
void write_method(HtmlPage& page, const compare::Runs& runs, const Link& file = {});

/// ", 2026-01-09" or ", 2026-01-09 to 2026-01-12"; empty if no run has a date.
std::string dates_of(const compare::Runs& runs);

}  // namespace mitibench::report
