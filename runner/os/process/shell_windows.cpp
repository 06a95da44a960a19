#include "os/process/shell.h"

#include <algorithm>
#include <cstdlib>

#include "os/system.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::os {
namespace {

bool is_same_folder(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored);
}

bool is_on_search_path(const std::filesystem::path& folder) {
  const wchar_t* folders = _wgetenv(L"PATH");
  return folders != nullptr &&
         std::ranges::any_of(text::split(text::narrow(folders), ';'), [&](const std::string& one) {
           return is_same_folder(text::to_path(one), folder);
         });
}

/// The entries of a folder that one part of a pattern means. Letter case does not count.
std::vector<std::filesystem::path> entries_matching(const std::filesystem::path& folder,
                                                    const std::filesystem::path& part) {
  const std::string pattern = text::lower(text::to_utf8(part));
  if (pattern.find_first_of("*?") == std::string::npos) return {folder / part};
  std::vector<std::filesystem::path> found;
  std::error_code ignored;
  for (const auto& entry :
       std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    if (text::matches_glob(text::lower(text::to_utf8(entry.path().filename())), pattern))
      found.push_back(folder / entry.path().filename());
  }
  std::ranges::sort(found);
  return found;
}

std::vector<std::string> paths_matching(const std::filesystem::path& pattern) {
  std::vector paths{pattern.root_path()};
  for (const auto& part : pattern.relative_path()) {
    std::vector<std::filesystem::path> deeper;
    for (const auto& folder : paths)
      std::ranges::move(entries_matching(folder, part), std::back_inserter(deeper));
    paths = std::move(deeper);
  }
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& path : paths) {
    if (std::filesystem::exists(path, ignored)) names.push_back(text::to_utf8(path));
  }
  return names;
}

}  // namespace

std::string shell_word(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\n\"#$%&'(),;<>@^`{|}") == std::string::npos) {
    return word;
  }
  // Double quotes suit both prompts, unless PowerShell would expand something inside them.
  if (word.find_first_of("\"$%`") == std::string::npos) return '"' + word + '"';
  return "'" + text::replace_all(word, "'", "''") + "'";
}

std::string shell_line(const std::vector<std::string>& argv) {
  std::vector<std::string> quoted;
  quoted.reserve(argv.size());
  for (const std::string& word : argv) quoted.push_back(shell_word(word));
  // PowerShell takes a line that starts with a quote for text, unless & comes first.
  const bool starts_quoted = !argv.empty() && quoted.front() != argv.front();
  return (starts_quoted ? "& " : "") + text::join(quoted, " ");
}

std::string program_word() {
  const std::filesystem::path program = executable().replace_extension();
  std::string name = text::to_utf8(program.filename());
  if (is_on_search_path(program.parent_path())) return shell_line({name});
  return shell_line(
      {is_same_folder(program.parent_path(), ".") ? ".\\" + name : text::to_utf8(program)});
}

std::vector<std::string> expand_wildcards(const std::vector<std::string>& names) {
  std::vector<std::string> expanded;
  for (const std::string& name : names) {
    std::vector<std::string> found;
    if (name.find_first_of("*?") != std::string::npos) found = paths_matching(text::to_path(name));
    if (found.empty()) found.push_back(name);
    std::ranges::move(found, std::back_inserter(expanded));
  }
  return expanded;
}

}  // namespace mitibench::os
