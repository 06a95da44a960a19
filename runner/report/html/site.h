// A static site of results. The same runs give the same bytes, in whatever order they come.
#pragma once

#include <functional>
#include <string>

#include "compare/sides.h"

namespace mitibench::report {

/// Where the site expects the run's result file.
std::string data_path(const model::Run& run);

/// Calls `write` with each page's path and contents.
void write_site(compare::Runs runs,
                const std::function<void(const std::string&, const std::string&)>& write);

/// Sentences that tell the user what publishing these runs would make public.
std::vector<std::string> disclosures(const compare::Runs& runs);

}  // namespace mitibench::report
