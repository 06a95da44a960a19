// What the commands print with --json, other than runs.
#pragma once

#include "compare/comparison.h"
#include "model/conditions.h"
#include "model/listing.h"
#include "model/schedule.h"
#include "model/warning.h"
#include "text/json.h"

namespace mitibench::report {

/// "mitibench-doctor/1".
text::Json checkup_json(const model::Conditions& conditions,
                        const std::vector<model::Warning>& warnings);

/// "mitibench-comparison/1".
text::Json comparison_json(const compare::Comparison& comparison);

/// "mitibench-list/1".
text::Json listing_json(const model::Listing& listing);

/// "mitibench-plan/1".
text::Json schedule_json(const model::Schedule& schedule, int runs);

}  // namespace mitibench::report
