// What `list` shows.
#pragma once

#include "model/listing.h"
#include "report/page.h"

namespace mitibench::report {

void write_listing(Page& page, const model::Listing& listing);

}  // namespace mitibench::report
