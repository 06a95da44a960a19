// What a run would do.
#pragma once

#include "model/schedule.h"
#include "report/page.h"

namespace mitibench::report {

/// "quick: 420 trials in 15 rounds, about 35 s. Writes at most 256 MiB."
std::string schedule_line(const model::Schedule& schedule, int runs);

void write_schedule(Page& page, const model::Schedule& schedule, int runs);

}  // namespace mitibench::report
