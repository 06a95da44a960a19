// Other tools' results.
#pragma once

#include <string>
#include <vector>

#include "import/imported.h"
#include "model/run.h"

namespace mitibench::importers {

inline constexpr std::size_t kMaxImportBytes = std::size_t{16} << 20;

struct ImportSettings {
  model::Evidence evidence;
  std::string label;
  model::Strings meta;
  std::string machine;
  /// When it was imported, which dates a file that has no date of its own; 0 to leave it undated.
  std::int64_t now_us = 0;
  std::string home;  ///< the user's home folder, which is stored as "~"
  ColumnChoice columns;
};

struct ImportedFile {
  model::Run run;
  std::string text;  ///< the same run as a result file holds it
};

/// Reads a file whose format is recognised from its content, and gives a run for each side in it.
/// The same figures, label, meta and machine always give the same id. Throws InputError, naming
/// `file`.
std::vector<ImportedFile> import_file(const std::string& bytes, const std::string& file,
                                      ImportSettings settings);

}  // namespace mitibench::importers
