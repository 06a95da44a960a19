// Running another program to its end.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace mitibench::os {

struct CommandResult {
  enum class Kind : std::uint8_t {
    not_started,
    exited,  ///< by its own choice, with `status`
    died     ///< it crashed or was interrupted, so its work may be half done
  };

  Kind kind = Kind::exited;
  int status = 0;
  std::string reason;  ///< why it was not started, or what it died of

  [[nodiscard]] bool ok() const { return kind == Kind::exited && status == 0; }
  /// Words to follow the command's name in a message, such as "exited with status 1".
  [[nodiscard]] std::string describe() const;
};

/// Runs a program in `folder`, without a shell and with its output on stderr.
CommandResult run_program(const std::vector<std::string>& argv,
                          const std::filesystem::path& folder);

}  // namespace mitibench::os
