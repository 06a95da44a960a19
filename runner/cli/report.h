#pragma once

#include <string>

#include "report/html/html_page.h"

namespace mitibench::cli {

/// Writes the page, with its charts in a folder beside it, and says so. `junit` is the file that
/// the command will write next, if any.
void save_report(const report::HtmlPage& page, const std::string& output, bool json,
                 const std::string& junit = "");

}  // namespace mitibench::cli
