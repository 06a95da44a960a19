// Writing what a command makes, whole or not at all. Failures throw InputError.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "os/files.h"

namespace mitibench::store {

/// No file changes before commit(), by when all are on the disk.
class OutputFiles {
 public:
  /// For a file that the user named. A link is followed. A pipe or device gets the bytes at once.
  void add_named(const std::filesystem::path& name, std::string_view bytes);
  /// For a file that the command names by itself. A link is replaced, since it may lead anywhere.
  void add(const std::filesystem::path& file, std::string_view bytes);
  void commit();

 private:
  os::FileBatch batch_;
};

/// Writes one file that the user named.
void write_output(const std::filesystem::path& name, std::string_view bytes);

/// All of a file, whatever its size.
std::string bytes_of(const std::filesystem::path& file);

/// A name in `folder` for a copy of `file`, which holds `bytes`. Other contents get another name.
std::filesystem::path name_for_copy(const std::filesystem::path& file, std::string_view bytes,
                                    const std::filesystem::path& folder);

}  // namespace mitibench::store
