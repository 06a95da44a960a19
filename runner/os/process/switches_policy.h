// Windows' per-process switches. The caller supplies the system calls, so any OS can test this.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "os/capture/answers.h"

namespace mitibench::os {

/// Does the work of switch_on(), or of ensure_on() if `accept_on` is true.
std::optional<std::string> turn_policy_on(const WindowsCalls& calls, std::string_view mitigation,
                                          bool accept_on);

}  // namespace mitibench::os
