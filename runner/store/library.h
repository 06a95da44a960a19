// Runs from the files and folders that a user names.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include "model/redaction.h"
#include "model/run.h"

namespace mitibench::store {

/// This file marks a folder that `publish` made. Such a subfolder is skipped: it holds only copies.
inline constexpr const char* kSiteMark = ".mitibench-site";

using model::Commands;

/// How much of each run in a folder stays in memory.
enum class Keeping : std::uint8_t {
  everything,
  figures  ///< only what a comparison needs, so that many thousands of runs fit
};

/// Owns the runs that it has read. Copies of one run are read as one. No run holds a credential.
/// If one run's commands were hidden, so are those of all, so that their cases match.
class Library {
 public:
  explicit Library(Commands commands = Commands::shown, Keeping keeping = Keeping::everything)
      : commands_(commands), keeping_(keeping) {}

  /// Reads a result, another tool's file, or a folder with its subfolders. A bad file in a folder
  /// is skipped and named in warnings(). If `path` itself is a bad file, it throws InputError.
  std::vector<const model::Run*> read(const std::filesystem::path& path);

  /// The files that runs were read from.
  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }
  [[nodiscard]] const std::vector<model::Warning>& warnings() const { return warnings_; }

 private:
  const model::Run* keep(model::Run run);
  std::vector<const model::Run*> read_folder(const std::filesystem::path& folder);

  Commands commands_;
  Keeping keeping_;
  std::map<std::string, std::unique_ptr<model::Run>> by_id_;
  model::Strings ids_;  ///< the first id that was seen for each identity
  std::vector<std::string> files_;
  std::vector<model::Warning> warnings_;
};

/// Removes duplicates, and sorts the runs with the earliest first.
void put_in_order(std::vector<const model::Run*>& runs);

/// The file itself, or the other tools' files in a folder. Throws InputError if a folder has none.
std::vector<std::filesystem::path> files_to_import(const std::filesystem::path& path);

}  // namespace mitibench::store
