#include "store/library.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "figures/slimming.h"
#include "import/import.h"
#include "os/system.h"
#include "store/result.h"
#include "text/error.h"
#include "text/files.h"
#include "text/parallel.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "text/units.h"

namespace mitibench::store {
namespace {

/// Only another tool's file can hold several runs, one for each of its sides.
std::vector<model::Run> read_any(const std::filesystem::path& file) {
  InputFile input(file);
  std::vector<model::Run> runs;
  if (input.is_result() || file.extension() == kResultExtension) {
    runs.push_back(read_result(input));
    return runs;
  }
  for (importers::ImportedFile& side :
       importers::import_file(std::move(input).all(importers::kMaxImportBytes), text::to_utf8(file),
                              {.home = os::home_folder()}))
    runs.push_back(std::move(side.run));
  return runs;
}

bool is_importable(const std::filesystem::path& file) {
  try {
    return !importers::import_file(text::read_file(file, importers::kMaxImportBytes), "", {})
                .empty();
  } catch (const text::InputError&) {
    return false;
  }
}

/// The folder's results. If it has none, the files that may be other tools' output.
std::vector<std::filesystem::path> candidates_in(const std::filesystem::path& folder,
                                                 std::vector<model::Warning>& warnings) {
  std::vector<std::filesystem::path> results;
  std::vector<std::filesystem::path> others;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    const std::string extension = text::lower(text::to_utf8(entry->path().extension()));
    std::error_code ignored;
    if (text::to_utf8(entry->path().filename()).starts_with('.') ||
        entry->path().filename() == "lost+found" ||
        std::filesystem::exists(entry->path() / kSiteMark, ignored)) {
      entry.disable_recursion_pending();
    } else if (!entry->is_regular_file(ignored)) {
      continue;
    } else if (extension == kResultExtension) {
      results.push_back(entry->path());
    } else if (text::contains(" .txt .json .csv .tsv ", ' ' + extension + ' ') ||
               (text::contains(" .log .out .md .xml ", ' ' + extension + ' ') &&
                is_importable(entry->path()))) {
      others.push_back(entry->path());
    }
  }
  if (error)
    throw text::InputError(
        fmt::format("cannot list all of {}: {}", text::to_utf8(folder), error.message()));
  std::ranges::sort(others);
  if (results.empty()) return others;
  if (const auto other = std::ranges::find_if(others, is_importable); other != others.end()) {
    model::add_once(
        warnings,
        {"not_imported",
         fmt::format(
             "Other tools' files, such as {}, are not read from a folder that holds results.",
             text::to_utf8(other->filename())),
         "Import them, unless you have."});
  }
  std::ranges::sort(results);
  return results;
}

std::size_t trial_count(const model::Run& run) {
  std::size_t count = run.complete ? 1 : 0;
  for (const model::Series& series : run.series)
    count += series.samples.size() + series.errors.size();
  return count;
}

/// Runs and sides are put in order by their dates, and a firmware update often resets the clock.
void warn_of_date(const model::Run& run, std::vector<model::Warning>& warnings) {
  constexpr std::string_view kBeforeAnyRelease = "2026";
  if (run.imported || run.started.empty()) return;
  const auto tomorrow = std::chrono::system_clock::now() + std::chrono::hours(24);
  const bool early = run.started < kBeforeAnyRelease;
  if (!early && run.started <= text::format_time(std::chrono::system_clock::to_time_t(tomorrow)))
    return;
  if (std::ranges::count(warnings, "wrong_date", &model::Warning::code) > 0) return;
  warnings.push_back({"wrong_date",
                      fmt::format("The run {} is dated {}, which is {}. A clock was wrong, so the "
                                  "order of the runs and of the sides is in doubt.",
                                  run.id, run.started.substr(0, 10),
                                  early ? "before this release existed" : "in the future"),
                      "Check which side is the baseline, and name it with --baseline."});
}

}  // namespace

std::vector<std::filesystem::path> files_to_import(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(path, ignored)) return {path};
  // The other files in a folder of the Phoronix Test Suite are its logs.
  if (std::filesystem::exists(path / "composite.xml", ignored)) return {path / "composite.xml"};
  std::vector<model::Warning> unused;
  auto files = candidates_in(path, unused);
  if (files.empty() || files.front().extension() == kResultExtension) {
    throw text::InputError(
        fmt::format("{} holds {}; name the files to import", text::to_utf8(path),
                    files.empty() ? "no other tool's output" : "mitibench results"));
  }
  return files;
}

const model::Run* Library::keep(model::Run run) {
  const auto is_hidden = [](const model::Case& item) { return model::is_hidden(item); };
  if (commands_ == Commands::shown && std::ranges::any_of(run.cases, is_hidden)) {
    commands_ = Commands::hidden;
    for (auto& [id, earlier] : by_id_) model::redact(*earlier, commands_);
  }
  const std::string identity = run.identity();
  model::redact(run, commands_);
  warn_of_date(run, warnings_);
  files_.push_back(run.file);
  std::unique_ptr<model::Run>& kept = by_id_[ids_.try_emplace(identity, run.id).first->second];
  if (!kept) {
    kept = std::make_unique<model::Run>(std::move(run));
  } else if (run.imported &&
             text::to_path(run.file).filename() != text::to_path(kept->file).filename()) {
    model::add_once(warnings_,
                    {"same_figures",
                     fmt::format("{} and {} hold the same figures, so they count as one run.",
                                 text::to_utf8(text::to_path(kept->file).filename()),
                                 text::to_utf8(text::to_path(run.file).filename())),
                     "If they are separate measurements, put them in one table as repeated rows."});
  } else if (trial_count(run) > trial_count(*kept)) {
    *kept = std::move(run);  // The shorter copy was taken before the run had ended.
  }
  return kept.get();
}

std::vector<const model::Run*> Library::read_folder(const std::filesystem::path& folder) {
  const auto files = candidates_in(folder, warnings_);
  std::vector<std::vector<model::Run>> runs(files.size());
  std::vector<std::string> errors(files.size());
  text::in_parallel(files.size(), [&](std::size_t i) {
    try {
      runs[i] = read_any(files[i]);
      if (keeping_ == Keeping::figures) std::ranges::for_each(runs[i], figures::slim);
    } catch (const text::InputError& error) {
      errors[i] = text::split(error.what(), '\n').front();
    }
  });

  // A checkout's results folder holds the examples, which must not be mixed with the user's runs.
  // A file that could not be read has left no runs.
  const bool only_examples = std::ranges::all_of(runs, [](const std::vector<model::Run>& read) {
    return read.empty() || read.front().example;
  });
  std::vector<const model::Run*> found;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const bool in_subfolder = files[i] != folder / files[i].filename();
    for (model::Run& run : runs[i]) {
      if (!run.example || !in_subfolder || only_examples) found.push_back(keep(std::move(run)));
    }
    if (!errors[i].empty()) {
      model::add_once(
          warnings_,
          {std::string(model::kDamagedFile),
           "Skipped " + text::replace_all(
                            text::replace_all(errors[i], text::to_utf8(files[i]),
                                              text::to_utf8(files[i].lexically_relative(folder))),
                            " Accepted are:", ""),
           "Restore the file, or move it out of the folder."});
    }
  }
  return found;
}

std::vector<const model::Run*> Library::read(const std::filesystem::path& path) {
  std::error_code ignored;
  std::vector<const model::Run*> runs;
  if (!std::filesystem::is_directory(path, ignored)) {
    for (model::Run& run : read_any(path)) runs.push_back(keep(std::move(run)));
    return runs;
  }
  runs = read_folder(path);
  put_in_order(runs);
  return runs;
}

void put_in_order(std::vector<const model::Run*>& runs) {
  std::set<const model::Run*> seen;
  std::erase_if(runs, [&](const model::Run* run) { return !seen.insert(run).second; });
  std::ranges::stable_sort(
      runs, {}, [](const model::Run* run) { return std::tie(run->started, run->created_us); });
}

}  // namespace mitibench::store
