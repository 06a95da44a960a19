#pragma once

#include <string>

#include "model/run.h"
#include "report/page.h"

namespace mitibench::report {

/// Commands to suggest, and what they are for.
struct NextStep {
  std::string label;
  std::string purpose;
  std::vector<std::string> commands;
};

/// Why no case at all ran under the variant, as when the machine lacks its switch; else nothing.
std::optional<std::string> why_skipped(const model::Run& run, std::size_t variant_index);

/// Writes what is on and what it costs, and then every case. Both `run` and `show` print this.
/// Without `next`, the result's file is not named, which suits a page that will be published.
void write_run(Page& page, const model::Run& run, const std::vector<NextStep>& next = {});

}  // namespace mitibench::report
