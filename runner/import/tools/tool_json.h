// JSON as tools really print it.
#pragma once

#include <string>

#include "text/json.h"

namespace mitibench::importers {

/// Parses the one JSON object in a tool's output. Stray lines are ignored, and NaN and infinities
/// become null. Throws InputError if the object is damaged or there are two.
text::Json parse_tool_json(const std::string& text);

}  // namespace mitibench::importers
