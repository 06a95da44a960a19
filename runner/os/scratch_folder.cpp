#include "os/scratch_folder.h"

#include <fmt/format.h>

#include <random>

#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::os {
namespace {

constexpr const char* kInUse = "in-use";

void remove_abandoned_folders(const std::filesystem::path& parent) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
    // The lock is let go of before the removal, which Windows would otherwise refuse.
    const bool abandoned = ScratchFolder::is_named_so(entry.path()) && !entry.is_symlink(ignored) &&
                           std::filesystem::exists(entry.path() / kInUse, ignored) &&
                           try_lock_file(entry.path() / kInUse);
    if (abandoned) std::filesystem::remove_all(entry.path(), ignored);
  }
}

}  // namespace

ScratchFolder::ScratchFolder(const std::filesystem::path& parent)
    : path_(std::filesystem::absolute(parent) /
            fmt::format("mitibench-scratch-{:08x}", std::random_device()())),
      janitor_(path_) {
  remove_abandoned_folders(parent);
  if (!std::filesystem::create_directory(path_))
    throw std::system_error(std::make_error_code(std::errc::file_exists));
  std::error_code ignored;
  std::filesystem::permissions(path_, std::filesystem::perms::owner_all, ignored);
  in_use_ = try_lock_file(path_ / kInUse);
}

ScratchFolder::~ScratchFolder() {
  in_use_.reset();
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

bool ScratchFolder::is_named_so(const std::filesystem::path& folder) {
  return text::matches_glob(text::to_utf8(folder.filename()), "mitibench-scratch-????????");
}

}  // namespace mitibench::os
