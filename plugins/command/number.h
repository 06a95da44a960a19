// Numbers as programs print them.
#pragma once

#include <string_view>

namespace mitibench::command {

/// The parameter `decimal_mark`. The other mark separates thousands.
enum class DecimalMark { not_given, point, comma };

/// Reads "4975", "1.5e3", "4,975.2" or "19.3k". Throws if the text is no number, or if its comma
/// may be a decimal mark and `mark` does not say. The reason quotes none of the text.
double number_in(std::string_view text, DecimalMark mark);

/// Whether `part` of `text` begins or ends inside a number, as the digits "19" do in "19.3k".
bool cuts_a_number(std::string_view text, std::string_view part);

}  // namespace mitibench::command
