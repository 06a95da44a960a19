#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mitibench::os {

/// Turns on one of kSwitches for the calling thread and all that it starts later, and reads it
/// back. It must go from off to on, or else the reason is returned. With a switch that is absent,
/// has no effect or is on already, both variants would measure the same thing.
std::optional<std::string> switch_on(std::string_view mitigation);

/// The same for a process that may have inherited the switch: being on already is success.
std::optional<std::string> ensure_on(std::string_view mitigation);

}  // namespace mitibench::os
