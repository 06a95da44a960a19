#include "store/imports.h"

#include <algorithm>
#include <set>

#include "os/files.h"
#include "store/library.h"
#include "store/result.h"
#include "store/shared_result.h"
#include "text/error.h"
#include "text/files.h"
#include "text/unicode.h"

namespace mitibench::store {
namespace {

/// The files of the imports that a folder holds, by their identity.
std::map<std::string, std::filesystem::path> imports_in(const std::filesystem::path& folder) {
  std::map<std::string, std::filesystem::path> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (!text::to_utf8(entry.path().filename()).starts_with("imported-")) continue;
    try {
      files.emplace(read_result(entry.path()).identity(), entry.path());
    } catch (const text::InputError&) {
      continue;  // Whatever reads the folder later names a damaged file.
    }
  }
  return files;
}

}  // namespace

std::vector<importers::ImportedFile> read_imports(const std::vector<std::string>& files,
                                                  importers::ImportSettings settings) {
  std::vector<importers::ImportedFile> imports;
  for (const std::string& name : files) {
    for (const std::filesystem::path& file : files_to_import(text::to_path(name))) {
      for (importers::ImportedFile& side : importers::import_file(
               text::read_file(file, importers::kMaxImportBytes), text::to_utf8(file), settings)) {
        imports.push_back(std::move(side));
        ++settings.now_us;
      }
    }
  }
  return imports;
}

SavedImports save_imports(const std::vector<importers::ImportedFile>& imports,
                          const std::filesystem::path& folder) {
  const auto earlier_files = imports_in(folder);
  const auto file_of = [&](const model::Run& run) {
    const auto earlier = earlier_files.find(run.identity());
    return earlier != earlier_files.end() ? earlier->second
                                          : folder / (run.id + std::string(kResultExtension));
  };
  SavedImports saved;
  os::FileBatch batch;
  std::set<std::string> ids;
  for (const importers::ImportedFile& imported : imports) {
    const model::Run& run = imported.run;
    std::error_code ignored;
    if (!ids.insert(run.id).second) {
      saved.known.push_back(run.file);
    } else if (!std::filesystem::exists(file_of(run), ignored)) {
      batch.add(file_of(run), shareable_result(imported.text, model::Commands::shown));
    } else {
      saved.known.push_back(run.file);
      const model::Evidence earlier = read_result(file_of(run)).evidence;
      if (run.evidence.os.empty() || earlier == run.evidence) continue;
      // A later release may read more from the same paste.
      if (!earlier.os.empty() && !std::ranges::includes(run.evidence.values, earlier.values)) {
        if (std::ranges::includes(earlier.values, run.evidence.values)) continue;
        throw text::InputError(run.file +
                               " was imported before with another state; give it another --label");
      }
      batch.add(file_of(run), shareable_result(imported.text, model::Commands::shown));
    }
  }
  batch.commit();
  for (const importers::ImportedFile& imported : imports)
    saved.runs.push_back(read_result(file_of(imported.run)));
  return saved;
}

}  // namespace mitibench::store
