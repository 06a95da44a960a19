// What the standard library cannot do with files. Failures throw std::system_error.
#pragma once

#include <filesystem>
#include <map>
#include <string_view>
#include <vector>

#include "os/handle.h"

namespace mitibench::os {

/// Returns whether all of it was written; if not, last_error() says why.
bool write_all(RawHandle handle, std::string_view bytes);
std::error_code last_error();

/// A file for writing that did not exist before.
Handle create_new(const std::filesystem::path& file);
/// The same, but the file gets its name only once it holds `start`, so that killing the program
/// cannot leave it empty. The handle is empty if that failed, or if this system cannot do it.
Handle try_create_holding(const std::filesystem::path& file, std::string_view start);
/// Returns once what was written would survive a power cut.
void sync(const Handle& file);

/// Files that are written as hidden drafts, and get their real names once all are on the disk. So a
/// full disk changes none of them. A link is replaced, not followed.
class FileBatch {
 public:
  static constexpr std::string_view kDraftGlob = ".mitibench-????????.tmp";

  FileBatch() = default;
  FileBatch(const FileBatch&) = delete;
  FileBatch& operator=(const FileBatch&) = delete;
  ~FileBatch();

  /// A file that exists keeps its permissions.
  void add(const std::filesystem::path& file, std::string_view bytes);
  void commit();

 private:
  // Each of these maps a file to its draft.
  std::map<std::filesystem::path, std::filesystem::path> additions_;
  std::map<std::filesystem::path, std::filesystem::path> replacements_;
  std::vector<std::filesystem::path> leftovers_;  ///< removed unless commit() succeeds
};

/// Gives the file these contents in one step: even after a power cut it is the old or the new.
void replace_file(const std::filesystem::path& file, std::string_view bytes);
void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to);

/// The absolute path that a name leads to through any links. Nothing need be there yet.
std::filesystem::path final_path(const std::filesystem::path& name);
/// Whether two final paths are the same by this system's rules for names.
bool is_same_path(const std::filesystem::path& a, const std::filesystem::path& b);

/// Whether the name is that of a pipe, a device or an open descriptor such as /dev/stdout. These
/// can be written to, but not replaced.
bool is_stream(const std::filesystem::path& name);
Handle open_stream(const std::filesystem::path& name);

/// An empty file in `folder` that vanishes with its last handle, however the program ends.
Handle create_scratch(const std::filesystem::path& folder);

/// The right to measure on this machine, held until the handle closes or the process ends. No
/// handle if another process has it.
Handle try_lock_machine();

}  // namespace mitibench::os
