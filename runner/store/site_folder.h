#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "store/output_files.h"

namespace mitibench::store {

/// The folder of a published site. A list in it names the files that `publish` wrote, and no other
/// file is ever removed. No page or result changes before finish(). Failures throw InputError.
///
/// A `path` is relative to the site, with forward slashes.
class SiteFolder {
 public:
  /// The folder must be new, empty, or an earlier site. A result that leaves the site is kept in
  /// `archive`, unless it is known to be elsewhere too.
  SiteFolder(const std::string& name, std::filesystem::path archive);

  [[nodiscard]] std::filesystem::path file(const std::string& path) const;
  /// Whether the file is in the site, once links are followed.
  [[nodiscard]] bool contains(const std::filesystem::path& file) const;
  [[nodiscard]] bool is_listed(const std::string& path) const { return earlier_.contains(path); }
  /// The paths of the results in data/, listed or not.
  [[nodiscard]] std::vector<std::string> results() const;

  /// The paths of the results that were taken off the site on request. The list remembers them.
  std::set<std::string>& removed() { return removed_; }

  /// Lets the result at `path` be replaced, or else removed. It is archived first if that loses
  /// anything and `is_elsewhere` is false.
  void release_result(const std::string& path, bool is_elsewhere);
  void write(const std::string& path, const std::string& bytes);

  struct Finished {
    std::vector<std::string> files;     ///< all that are published
    std::vector<std::string> archived;  ///< the copies that were put in the archive
  };
  /// Puts what was written in place, and removes the files that are no longer published.
  Finished finish();

 private:
  void make_folders();
  std::vector<std::string> archive_results();
  void remove_outdated() const;

  std::filesystem::path root_;
  std::filesystem::path archive_;
  std::set<std::string> earlier_;
  std::set<std::string> removed_;
  std::set<std::string> released_;
  std::set<std::string> to_archive_;
  std::set<std::string> written_;
  OutputFiles files_;
};

}  // namespace mitibench::store
