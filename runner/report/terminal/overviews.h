// What doctor, list and a dry run print.
#pragma once

#include "model/conditions.h"
#include "model/listing.h"
#include "model/schedule.h"
#include "report/page.h"

namespace mitibench::report {

void write_checkup(Page& page, const model::Conditions& conditions,
                   const std::vector<model::Warning>& warnings);

void write_listing(Page& page, const model::Listing& listing);

/// "quick: 420 trials in 15 rounds, about 35 s. Writes at most 256 MiB."
std::string schedule_line(const model::Schedule& schedule, int runs);

void write_schedule(Page& page, const model::Schedule& schedule, int runs);

}  // namespace mitibench::report
