#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace mitibench::text {

inline constexpr std::size_t kMiB = std::size_t{1} << 20;

/// A file's bytes. Throws InputError if it cannot be read or holds more than `limit_bytes`.
std::string read_file(const std::filesystem::path& file, std::size_t limit_bytes);

/// Creates a folder and its parents. Throws InputError if that fails.
void make_folder(const std::filesystem::path& folder);

/// The regular files directly in a folder that end in `extension`, sorted; none if it is missing.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            std::string_view extension);

/// The folder's absolute path, or if it does not exist yet, that of the folder it would be made in.
std::filesystem::path nearest_existing(const std::filesystem::path& folder);

}  // namespace mitibench::text
