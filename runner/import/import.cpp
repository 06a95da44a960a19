#include "import/import.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "import/formats.h"
#include "model/result_lines.h"
#include "text/digest.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "text/units.h"

namespace mitibench::importers {
namespace {

void refuse_our_own(const std::string& text) {
  if (model::looks_like_result(text))
    throw text::InputError(": it is a mitibench result, and needs no import");
  if (text::contains(text.substr(0, 100), "\"mitibench-runs/"))
    throw text::InputError(
        ": it is a summary without the trials; name the .jsonl file that it came from");
}

/// The formats that the text may be in, the likeliest first.
std::vector<std::pair<Match, const Format*>> formats_of(const std::string& text,
                                                        const ColumnChoice& columns) {
  std::vector<std::pair<Match, const Format*>> matches;
  for (const Format& format : kFormats) {
    const Match match = format.recognises(text);
    if (columns.any() && format.read == read_typed_table) {
      matches.emplace_back(Match::layout, &format);
    } else if (match != Match::none && !columns.any()) {
      matches.emplace_back(match, &format);
    }
  }
  std::ranges::sort(matches);
  return matches;
}

std::vector<Imported> read_any_format(const std::string& text, const ImportSettings& settings) {
  refuse_our_own(text);
  const auto matches = formats_of(text, settings.columns);
  const bool has_signature = !matches.empty() && matches.front().first == Match::signature;
  for (const auto& [match, format] : matches) {
    if (has_signature && match != Match::signature) break;
    ImportedSides sides(settings.home, settings.columns);
    format->read(text, sides);
    if (auto found = std::move(sides).take(); !found.empty()) return found;
  }
  if (has_signature) throw text::InputError(": it holds no finished measurement");
  if (settings.columns.any()) {
    throw text::InputError(
        ": no table with a header and figures was found in it. The column flags and --unit are "
        "only for a table in CSV, TSV or Markdown");
  }
  std::string message = ": no results were found in it. Accepted are:";
  for (const Format& format : kFormats) message += fmt::format("\n  - {}", format.name);
  throw text::InputError(message);
}

ImportedFile finish_import(Imported imported, const std::string& file,
                           const ImportSettings& settings) {
  // The digest covers only what the reader found, so a copy in another encoding, or one imported
  // with a state, is the same run.
  model::Run run{.label = std::string(text::trim(settings.label + ' ' + imported.side)),
                 .figures = imported.digest()};
  if (imported.side.empty()) run.label = settings.label;
  run.meta = settings.meta;
  run.machine = settings.machine;
  const std::string meta = run.meta.empty() ? "" : text::to_line(run.meta);
  run.id = "imported-" + text::digest(run.figures + run.label + meta + run.machine, 12);
  run.evidence = settings.evidence.os.empty() ? imported.evidence : settings.evidence;
  if (run.evidence.os.empty()) {
    imported.warn({"state_unknown", "The mitigation state of imported results is unknown.",
                   "Import them with --state FILE."},
                  "");
  }
  if (settings.now_us > 0) run.started = text::format_time(settings.now_us / 1'000'000);
  run.created_us = settings.now_us;
  run.file = file;
  return {imported.as_run(run), imported.as_text(run)};
}

}  // namespace

std::vector<ImportedFile> import_file(const std::string& bytes, const std::string& file,
                                      ImportSettings settings) {
  text::require_unicode(bytes, file);
  std::vector<Imported> sides;
  try {
    sides = read_any_format(text::decode_text(bytes), settings);
  } catch (const text::InputError& error) {
    throw text::InputError(file + error.what());
  } catch (const text::Json::exception& error) {
    throw text::InputError(
        fmt::format("{}: not as its tool writes it: {}", file, text::describe(error)));
  }
  if (sides.size() > 1 && !settings.evidence.os.empty()) {
    throw text::InputError(
        file +
        ": it holds several sides, and one --state cannot describe them all; import each with its "
        "own state, choosing a table's column with --value-column");
  }
  std::vector<ImportedFile> imports;
  for (Imported& side : sides) {
    imports.push_back(finish_import(std::move(side), file, settings));
    if (settings.now_us > 0) ++settings.now_us;
  }
  return imports;
}

}  // namespace mitibench::importers
