#include "store/chart_folder.h"

#include <set>

#include "store/output_files.h"
#include "store/overwrite.h"
#include "text/digest.h"
#include "text/error.h"
#include "text/files.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::store {
namespace {

constexpr std::string_view kChecksumOpening = "<!-- mitibench checksum ";

/// The checksum covers the name too, so a copy under another name is the user's.
std::string with_checksum(const std::filesystem::path& file, const std::string& svg) {
  return svg + std::string(kChecksumOpening) +
         text::digest(text::to_utf8(file.filename()) + svg, 16) + " -->\n";
}

/// Whether the file is a chart just as a report wrote it.
bool is_unedited(const std::filesystem::path& file, const std::string& earlier_page) {
  if (std::filesystem::is_symlink(file)) return false;
  const std::string svg = bytes_of(file);
  if (svg == with_checksum(file, svg.substr(0, svg.rfind(kChecksumOpening)))) return true;
  // Releases 0.1 and 0.2 wrote no checksum, but their page holds each chart too. The first numbered
  // its charts, and the second put each one's name in it.
  const std::string stem = text::to_utf8(file.stem());
  const std::string named = "<svg data-name=\"" + stem + '"';
  const bool numbered = stem.find_first_not_of("0123456789") == 3 && stem[3] == '-';
  return (numbered || svg.starts_with(named)) && text::contains(svg, "</svg>") &&
         text::contains(earlier_page, text::replace_all(svg, named, "<svg"));
}

}  // namespace

SavedReport save_page_and_charts(const std::filesystem::path& page, const std::string& html,
                                 const std::map<std::string, std::string>& charts,
                                 const std::filesystem::path& other_output) {
  if (os::is_stream(page)) {
    write_output(page, html);
    return {};
  }
  SavedReport saved{page.parent_path() / text::to_path(text::to_utf8(page.stem()) + "-charts")};
  const auto require_apart = [&](const std::filesystem::path& file) {
    if (!is_one_file(file, other_output)) return;
    throw text::InputError(text::to_utf8(other_output) +
                           " is needed for the report's charts; choose another name");
  };
  require_apart(saved.folder);
  const std::string earlier_page = std::filesystem::is_regular_file(page) ? bytes_of(page) : "";
  std::set<std::filesystem::path> outdated;
  for (const auto& file : text::files_in(saved.folder, ".svg")) {
    if (is_unedited(file, earlier_page)) outdated.insert(file);
  }

  std::map<std::filesystem::path, std::string> contents;
  for (const auto& [name, svg] : charts) {
    auto file = saved.folder / text::to_path(name);
    require_no_measurements(file);
    while (std::filesystem::exists(std::filesystem::symlink_status(file)) &&
           outdated.erase(file) == 0) {
      saved.edited.push_back(text::to_utf8(file));
      file.replace_extension(".new.svg");
    }
    require_apart(file);
    contents[file] = with_checksum(file, svg);
    saved.charts.push_back(text::to_utf8(file));
  }

  text::make_folder(saved.folder);
  OutputFiles files;
  files.add_named(page, html);
  for (const auto& [file, svg] : contents) files.add(file, svg);
  files.commit();
  for (const auto& file : outdated) std::filesystem::remove(file);
  return saved;
}

}  // namespace mitibench::store
