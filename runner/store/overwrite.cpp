#include "store/overwrite.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

#include "import/formats.h"
#include "import/import.h"
#include "mitigations/pasted/pasted.h"
#include "os/files.h"
#include "store/result.h"
#include "text/error.h"
#include "text/json.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::store {
namespace {

/// `start` is the first few kilobytes of the file.
bool is_our_output(std::string_view start) {
  constexpr std::array<std::string_view, 4> kOpenings{
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite "
      "package=\"mitibench\"",
      "run,started,tool,machine,boot,label,stage,", "{\n  \"format\": \"mitibench-runs/",
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"};
  const bool gbench = start.starts_with("{\n  \"context\": {") &&
                      text::contains(start, "\n    \"executable\": \"mitibench ");
  // A storage table in our Markdown would pass for a damaged report of CrystalDiskMark's.
  const bool markdown =
      text::contains(start, "\n### History: ") || text::contains(start, "### Sides\n\n| Side |") ||
      text::contains(start, "### Overview\n\n") || text::contains(start, "\n### Mitigations: ");
  return gbench || markdown ||
         std::ranges::any_of(kOpenings, [&](auto opening) { return start.starts_with(opening); });
}

bool names_a_stored_format(std::string_view text) {
  constexpr std::array kFormats{"\"mitibench-result/", "\"mitibench-evidence/",
                                "\"mitibench-campaign-state/"};
  return std::ranges::any_of(kFormats, [&](auto format) { return text::contains(text, format); });
}

/// It also counts if it is damaged or too long to import, since its figures can still be rescued.
bool is_output_of(const importers::Format& format, const std::string& text) {
  const importers::Match match = format.recognises(text);
  if (match != importers::Match::keyword && match != importers::Match::layout)
    return match != importers::Match::none;
  try {
    importers::ImportedSides sides("", {});
    format.read(text, sides);
    return !std::move(sides).take().empty();
  } catch (const text::InputError&) {
    return true;
  }
}

bool is_other_tools_output(const std::string& text) {
  // This is fio's default output, which cannot be imported.
  if (text::contains(text, ": (groupid=")) return true;
  return std::ranges::any_of(importers::kFormats,
                             [&](const auto& format) { return is_output_of(format, text); });
}

bool is_pasted_state(const std::string& text) {
  try {
    return !mitigations::from_pasted(text).os.empty();
  } catch (const text::InputError&) {
    return false;
  }
}

/// Such a file may be a compressed result or a spreadsheet, and no command writes one.
bool is_binary(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return false;
  const std::string start = text::decode_text(InputFile(file).first(4096));
  return !is_our_output(start) && start.find('\0') != std::string::npos;
}

}  // namespace

bool holds_measurements(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return false;
  InputFile input(file);
  if (input.is_result()) return true;
  if (is_our_output(text::decode_text(input.first(4096)))) return false;
  const std::string text = text::decode_text(input.first(importers::kMaxImportBytes));
  return names_a_stored_format(text) || is_other_tools_output(text) || is_pasted_state(text);
}

void require_replaceable(const std::string& name, const std::vector<std::string>& inputs,
                         const std::string& flag) {
  const auto file = text::to_path(name);
  std::error_code ignored;
  if (name.ends_with(kResultExtension) || name.ends_with(".campaign.json") ||
      holds_measurements(file)) {
    throw text::InputError(flag + ' ' + name + " would replace measurements; choose another name");
  }
  for (const std::string& input : inputs) {
    if (!std::filesystem::equivalent(file, text::to_path(input), ignored)) continue;
    throw text::InputError(
        fmt::format("{} {} would replace {}, which this command reads; choose another name", flag,
                    name, input));
  }
  if (std::filesystem::is_directory(file, ignored))
    throw text::InputError(flag + ' ' + name + " is a folder; name a file in it");
  if (std::filesystem::is_regular_file(file, ignored) && !std::ofstream(file, std::ios::app)) {
    throw text::InputError(fmt::format("cannot write {}: {}; choose another place", name,
                                       std::generic_category().message(errno)));
  }
  if (is_binary(file)) {
    throw text::InputError(flag + ' ' + name +
                           " would replace a file that is not text, and may hold measurements; "
                           "choose another name");
  }
}

bool is_one_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  if (a.empty() || b.empty()) return false;
  try {
    if (os::is_stream(a) && os::is_stream(b)) return false;
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored) ||
           os::is_same_path(os::final_path(a), os::final_path(b));
  } catch (const std::system_error& error) {
    throw text::InputError(fmt::format("cannot reach {} or {}: {}; choose another place",
                                       text::to_utf8(a), text::to_utf8(b), error.code().message()));
  }
}

void require_no_measurements(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::is_symlink(file, ignored) && holds_measurements(file)) {
    throw text::InputError("writing " + text::to_utf8(file) +
                           " would replace measurements; move that file, or choose another -o");
  }
}

}  // namespace mitibench::store
