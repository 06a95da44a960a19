#include "os/process/command.h"

#include <fmt/format.h>

namespace mitibench::os {

std::string CommandResult::describe() const {
  if (kind == Kind::not_started) return "could not be started: " + reason;
  if (kind == Kind::died) return "died: " + reason;
  return fmt::format("exited with status {}", status);
}

}  // namespace mitibench::os
