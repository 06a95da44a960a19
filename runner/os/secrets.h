// Where a password can come from.
#pragma once

#include <string>

namespace mitibench::os {

/// Empty if it is not set.
std::string environment_variable(const std::string& name);

/// Asks at the terminal, and does not show what is typed. Empty if the input is not a terminal.
std::string ask_unseen(const std::string& prompt);

}  // namespace mitibench::os
