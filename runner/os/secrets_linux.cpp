#include "os/secrets.h"

#include <unistd.h>

#include <cstdlib>

namespace mitibench::os {

std::string environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

std::string ask_unseen(const std::string& prompt) {
  const char* answer = isatty(STDIN_FILENO) == 1 ? getpass(prompt.c_str()) : nullptr;
  return answer != nullptr ? answer : "";
}

}  // namespace mitibench::os
