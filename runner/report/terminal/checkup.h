// What `doctor` shows.
#pragma once

#include "model/conditions.h"
#include "report/page.h"

namespace mitibench::report {

void write_checkup(Page& page, const model::Conditions& conditions,
                   const std::vector<model::Warning>& warnings);

}  // namespace mitibench::report
