#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mitibench::text {

struct CsvRow {
  int line = 0;
  std::vector<std::string> cells;  ///< Each is without the white space around it.
};

inline constexpr std::size_t kMostCells = 1000;

/// Rows that are not blank, with quotes as in RFC 4180. A row that has more than kMostCells keeps
/// only one more, which shows that it is too long.
std::vector<CsvRow> parse_csv(std::string_view text, char separator);

/// Text as one cell that no spreadsheet takes for a formula.
std::string csv_text(const std::string& text);

}  // namespace mitibench::text
