// Dates, as other tools write them.
#pragma once

#include <string>

namespace mitibench::importers {

/// Reads a date and time with the year first and any separators, and returns it as format_time
/// does. The result is empty if the text is not a date.
std::string time_from_digits(const std::string& text);

}  // namespace mitibench::importers
