#include "os/files.h"

#include <fmt/format.h>

#include <random>

#include "text/unicode.h"

namespace mitibench::os {

FileBatch::~FileBatch() {
  std::error_code ignored;
  for (const auto& file : leftovers_) std::filesystem::remove(file, ignored);
}

void FileBatch::add(const std::filesystem::path& file, std::string_view bytes) {
  const auto draft =
      file.parent_path() / fmt::format(".mitibench-{:08x}.tmp", std::random_device()());
  std::error_code ignored;
  const auto earlier = std::filesystem::symlink_status(file, ignored);
  try {
    const Handle handle = create_new(draft);
    leftovers_.push_back(draft);
    if (std::filesystem::is_regular_file(earlier))
      std::filesystem::permissions(draft, earlier.permissions(), ignored);
    if (!write_all(handle.get(), bytes)) throw std::system_error(last_error());
    sync(handle);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + text::to_utf8(file));
  }
  (std::filesystem::exists(earlier) ? replacements_ : additions_)[file] = draft;
}

void FileBatch::commit() {
  // New files come first, because they can be taken back if a later rename fails.
  for (const auto& [file, draft] : additions_) {
    leftovers_.push_back(file);
    rename_durably(draft, file);
  }
  for (const auto& [file, draft] : replacements_) rename_durably(draft, file);
  leftovers_.clear();
}

void replace_file(const std::filesystem::path& file, std::string_view bytes) {
  FileBatch batch;
  batch.add(file, bytes);
  batch.commit();
}

}  // namespace mitibench::os
