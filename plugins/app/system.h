// What the applications need from the OS. Each function makes the system's own calls, so that no
// library's version can change the work. A folder that is full or read-only skips the case.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "common/os.h"

namespace mitibench::app {

using Path = std::filesystem::path;

/// Names are then short and relative, so the work is the same wherever the folder is.
inline void enter_work_folder(const sdk::Host& host) {
  const std::string name = host.work_folder();
  std::error_code error;
  std::filesystem::current_path(std::u8string(name.begin(), name.end()), error);
  if (error) throw sdk::Unsupported("the scratch folder cannot be entered: " + error.message());
}

void make_folder(const Path& folder);
/// The file must not exist.
void write_file(const Path& file, std::string_view bytes);
std::uint64_t size_of(const Path& file);
/// Reads as much as the buffer holds, and returns what it read.
std::string_view read_file(const Path& file, std::string& buffer);
void remove_file(const Path& file);

/// The program beside this plugin that stands for a compiler. It runs on this thread's CPU, with
/// this process's mitigations.
class BuildStep {
 public:
  BuildStep();
  BuildStep(const BuildStep&) = delete;
  BuildStep& operator=(const BuildStep&) = delete;
  ~BuildStep();

  /// Starts it with no environment, and waits for it to succeed.
  void run();

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

/// A pipe from which a partner can read the port. Windows does not let it be handed a socket.
common::OwnedHandle pipe_holding(std::uint16_t port);
std::uint16_t port_in(sdk::Handle pipe);

}  // namespace mitibench::app
