#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace mitibench::store {

struct SavedReport {
  std::filesystem::path folder;     ///< empty if the page went to a pipe or a device
  std::vector<std::string> charts;  ///< their paths
  std::vector<std::string> edited;  ///< the user's files that had the name of a new chart
};

/// Writes a page, and its charts in a folder beside it: all of them, or none if it throws
/// InputError. `charts` maps file names to SVG. An earlier report's charts are removed, so that
/// none is posted by mistake. Edited charts and other files stay, and a new chart takes another
/// name than theirs. No chart may be the file `other_output`.
SavedReport save_page_and_charts(const std::filesystem::path& page, const std::string& html,
                                 const std::map<std::string, std::string>& charts,
                                 const std::filesystem::path& other_output);

}  // namespace mitibench::store
