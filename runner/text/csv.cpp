#include "text/csv.h"

#include <algorithm>

#include "text/strings.h"

namespace mitibench::text {
namespace {

/// Takes one cell from `text`, up to but not including its separator or line end.
std::string take_cell(std::string_view& text, char separator) {
  std::string cell;
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  for (bool first = true; text.starts_with('"'); first = false) {
    const auto close = text.find('"', 1);
    if (close == std::string_view::npos) break;
    cell.append(first ? "" : "\"").append(text.substr(1, close - 1));
    text.remove_prefix(close + 1);
  }
  const auto end = std::min(text.find_first_of(std::string{separator, '\n'}), text.size());
  cell += text.substr(0, end);
  text.remove_prefix(end);
  return std::string(trim(replace_all(cell, "\u00A0", " ")));
}

}  // namespace

std::vector<CsvRow> parse_csv(std::string_view text, char separator) {
  std::vector<CsvRow> rows;
  for (int line = 1; !text.empty();) {
    const std::string_view start = text;
    CsvRow row{line, {}};
    for (bool more = true; more;) {
      std::string cell = take_cell(text, separator);
      if (row.cells.size() < kMostCells || (row.cells.size() == kMostCells && !cell.empty()))
        row.cells.push_back(std::move(cell));
      more = text.starts_with(separator);
      text.remove_prefix(text.empty() ? 0 : 1);
    }
    line += static_cast<int>(std::ranges::count(start.substr(0, start.size() - text.size()), '\n'));
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

std::string csv_text(const std::string& text) {
  const bool formula = trim(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
  if (!formula && text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  return (formula ? "\"'" : "\"") + replace_all(text, "\"", "\"\"") + '"';
}

}  // namespace mitibench::text
