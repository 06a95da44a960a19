#include "text/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

#include "text/error.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "text/units.h"

namespace mitibench::text {

std::string read_file(const std::filesystem::path& file, std::size_t limit_bytes) {
  std::error_code ignored;
  if (std::filesystem::is_directory(file, ignored)) {
    throw InputError(fmt::format("{} is a folder; name a file in it", to_utf8(file)));
  }
  std::ifstream stream(file, std::ios::binary);
  if (!stream) {
    throw InputError(fmt::format("cannot read {}: {}; check the path", to_utf8(file),
                                 std::generic_category().message(errno)));
  }
  // Read in pieces, since a pipe has no size to ask for.
  std::string bytes;
  std::array<char, 65536> piece{};
  while (stream.read(piece.data(), piece.size()) || stream.gcount() > 0) {
    bytes.append(piece.data(), static_cast<std::size_t>(stream.gcount()));
    if (bytes.size() > limit_bytes) {
      throw InputError(
          fmt::format("{} is over the limit of {} for such a file; is it the right one?",
                      to_utf8(file), format_bytes(static_cast<double>(limit_bytes))));
    }
  }
  if (stream.bad()) throw InputError(fmt::format("cannot read {} to its end", to_utf8(file)));
  return bytes;
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) {
    throw InputError(fmt::format("cannot create the folder {}: {}; choose another place",
                                 to_utf8(folder), error.message()));
  }
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            std::string_view extension) {
  std::vector<std::filesystem::path> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.is_regular_file(ignored) && lower(to_utf8(entry.path())).ends_with(extension)) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

std::filesystem::path nearest_existing(const std::filesystem::path& folder) {
  auto path = std::filesystem::absolute(folder);
  std::error_code ignored;
  while (!std::filesystem::exists(path, ignored) && path.has_relative_path()) {
    path = path.parent_path();
  }
  return path;
}

}  // namespace mitibench::text
