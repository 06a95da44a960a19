#include "store/site_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "store/library.h"
#include "store/overwrite.h"
#include "store/result.h"
#include "text/error.h"
#include "text/files.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::store {
namespace {

constexpr std::array<std::string_view, 3> kSiteFolders{"data", "machines", "runs"};
/// In the list, this is put before the path of a result that was taken off the site.
constexpr std::string_view kRemovedPrefix = "removed/";

/// The list may have been edited, so a path in it could lead anywhere.
bool is_in_a_site_folder(const std::string& path) {
  const auto parts = text::split(path, '/');
  return parts.size() == 2 && std::ranges::count(kSiteFolders, parts[0]) > 0 &&
         parts[1].find_first_of("\\:") == std::string::npos && !parts[1].starts_with('.') &&
         !parts[1].empty();
}

}  // namespace

SiteFolder::SiteFolder(const std::string& name, std::filesystem::path archive)
    : root_(text::to_path(name)), archive_(std::move(archive)) {
  std::error_code error;
  const auto list = root_ / kSiteMark;
  if (std::filesystem::is_regular_file(list, error) && !holds_measurements(list)) {
    for (const std::string& path : text::words(text::read_file(list, 64 * text::kMiB))) {
      if (path.starts_with(kRemovedPrefix)) {
        removed_.insert(path.substr(kRemovedPrefix.size()));
      } else {
        earlier_.insert(path);
      }
    }
  } else if (std::filesystem::exists(root_, error) && !std::filesystem::is_empty(root_, error)) {
    throw text::InputError(name + " holds files that publish did not make; choose a new folder");
  }
  for (const std::string_view folder : kSiteFolders) {
    if (std::filesystem::is_symlink(root_ / folder, error))
      throw text::InputError(fmt::format("{}/{} is a link; choose a new folder", name, folder));
  }
}

std::filesystem::path SiteFolder::file(const std::string& path) const {
  return root_ / text::to_path(path);
}

bool SiteFolder::contains(const std::filesystem::path& file) const {
  std::error_code ignored;
  for (auto path = os::final_path(file); path.has_relative_path(); path = path.parent_path()) {
    if (std::filesystem::equivalent(path, root_, ignored)) return true;
  }
  return false;
}

std::vector<std::string> SiteFolder::results() const {
  std::vector<std::string> paths;
  for (const auto& result : text::files_in(root_ / "data", kResultExtension)) {
    const std::string path = "data/" + text::to_utf8(result.filename());
    // Our own copy may be too damaged to be known by its content.
    if (InputFile(result).is_result() || (is_listed(path) && !holds_measurements(result)))
      paths.push_back(path);
  }
  return paths;
}

void SiteFolder::release_result(const std::string& path, bool is_elsewhere) {
  released_.insert(path);
  if (!is_elsewhere) to_archive_.insert(path);
}

void SiteFolder::write(const std::string& path, const std::string& bytes) {
  if (!released_.contains(path)) require_no_measurements(file(path));
  if (to_archive_.contains(path) && bytes.starts_with(bytes_of(file(path))))
    to_archive_.erase(path);
  if (written_.empty()) make_folders();
  files_.add(file(path), bytes);
  written_.insert(path);
}

SiteFolder::Finished SiteFolder::finish() {
  Finished finished;
  std::string list;
  for (const std::string& path : written_) {
    list += path + '\n';
    finished.files.push_back(text::to_utf8(file(path)));
  }
  for (const std::string& path : removed_) list += fmt::format("{}{}\n", kRemovedPrefix, path);
  files_.add(root_ / kSiteMark, list);
  finished.archived = archive_results();
  // The old list must outlive the files that only it names.
  remove_outdated();
  files_.commit();
  // Any draft that is left comes from an attempt that was killed.
  for (const std::string_view folder : {kSiteFolders[0], kSiteFolders[1], kSiteFolders[2], {"."}}) {
    for (const auto& draft : text::files_in(root_ / folder, ".tmp")) {
      if (text::matches_glob(text::to_utf8(draft.filename()), os::FileBatch::kDraftGlob))
        std::filesystem::remove(draft);
    }
  }
  return finished;
}

/// The list is made first, so that the next attempt accepts what a failed one left.
void SiteFolder::make_folders() {
  text::make_folder(root_);
  if (!std::filesystem::exists(root_ / kSiteMark)) write_output(root_ / kSiteMark, "");
  for (const std::string_view folder : kSiteFolders) text::make_folder(root_ / folder);
}

std::vector<std::string> SiteFolder::archive_results() {
  std::vector<std::string> copies;
  if (to_archive_.empty()) return copies;
  if (contains(archive_)) {
    throw text::InputError(fmt::format(
        "{} may be the last copy of a measurement, and would be kept in {}, which is inside the "
        "site; name a folder outside it with --results",
        text::to_utf8(file(*to_archive_.begin())), text::to_utf8(archive_)));
  }
  text::make_folder(archive_);
  OutputFiles archive;
  // The mark keeps these copies from being read with the results around them.
  if (!std::filesystem::exists(archive_ / kSiteMark)) archive.add(archive_ / kSiteMark, "");
  for (const std::string& path : to_archive_) {
    const std::string bytes = bytes_of(file(path));
    const auto copy = name_for_copy(file(path), bytes, archive_);
    archive.add(copy, bytes);
    copies.push_back(text::to_utf8(copy));
  }
  archive.commit();
  return copies;
}

void SiteFolder::remove_outdated() const {
  for (const std::string& path : released_) {
    if (!written_.contains(path)) std::filesystem::remove(file(path));
  }
  for (const std::string& path : earlier_) {
    if (written_.contains(path) || !is_in_a_site_folder(path)) continue;
    if (!holds_measurements(file(path))) std::filesystem::remove(file(path));
  }
}

}  // namespace mitibench::store
