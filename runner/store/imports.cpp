#include "store/imports.h"

#include <algorithm>
#include <set>

#include "os/files.h"
#include "store/result.h"
#include "store/shared_result.h"
#include "text/error.h"
#include "text/files.h"
#include "text/unicode.h"

namespace mitibench::store {

std::vector<importers::ImportedFile> read_imports(const std::vector<std::string>& files,
                                                  importers::ImportSettings settings) {
  std::vector<importers::ImportedFile> imports;
  for (const std::string& file : files) {
    for (importers::ImportedFile& side : importers::import_file(
             text::read_file(text::to_path(file), importers::kMaxImportBytes), file, settings)) {
      imports.push_back(std::move(side));
      ++settings.now_us;
    }
  }
  return imports;
}

SavedImports save_imports(const std::vector<importers::ImportedFile>& imports,
                          const std::filesystem::path& folder) {
  const auto file_of = [&](const model::Run& run) {
    return folder / (run.id + std::string(kResultExtension));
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
