#pragma once

#include <string>
#include <string_view>

#include "model/redaction.h"

namespace mitibench::store {

/// A result's text as it may be passed on: without credentials, and with its commands shown or
/// hidden. If there is nothing to take out, it is the same text. Otherwise a line that is not JSON,
/// such as a torn last one, is left out. Throws InputError if the header is damaged.
std::string shareable_result(std::string_view text, model::Commands commands);

}  // namespace mitibench::store
