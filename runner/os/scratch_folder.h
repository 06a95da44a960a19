#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "os/handle.h"

namespace mitibench::os {

/// The argument that makes this program a Janitor's process, on a system that needs it for that.
inline constexpr const char* kJanitorArgument = "--internal-janitor";

/// A process that waits for this one to end, even by being killed, and then removes the folder.
class Janitor {
 public:
  explicit Janitor(const std::filesystem::path& folder);
  Janitor(const Janitor&) = delete;
  Janitor& operator=(const Janitor&) = delete;
  /// Ends that process.
  ~Janitor();

 private:
  RawHandle process_ = 0;  ///< its id on Linux, and its handle on Windows
  Handle lifeline_;        ///< On Linux it waits for this pipe to close.
};
int janitor_main(const std::string& parent_id, const std::string& folder);

/// Creates the file if need be, and holds it against other processes. No handle if one has it.
Handle try_lock_file(const std::filesystem::path& file);

/// A new folder in `parent` that vanishes, with all that it holds, however the program ends. One
/// that a power cut left there is removed when the next is made. Throws std::system_error.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::filesystem::path& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  static bool is_named_so(const std::filesystem::path& folder);

 private:
  std::filesystem::path path_;
  Janitor janitor_;
  Handle in_use_;
};

}  // namespace mitibench::os
