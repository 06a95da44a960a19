// What a single figure hides: a speed that dropped under load, and interruptions.
#pragma once

#include <string>
#include <vector>

#include "compare/section.h"
#include "report/page.h"

namespace mitibench::report {

/// A sentence for each such case, which is called by its title or else by its name.
std::vector<std::string> over_time_sentences(const model::Run& run, bool by_title);
/// Writes nothing if the run has no such case.
void write_over_time(Page& page, const model::Run& run);

/// A sentence for each of these things that the row's two sides show.
std::vector<std::string> over_time_remarks(const compare::Row& row, const std::string& name);

}  // namespace mitibench::report
