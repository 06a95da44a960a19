// The first step in reading a table: from text, as people and programs save it, to cells.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "text/csv.h"

namespace mitibench::importers {

struct HeadedTable {
  char separator = ',';
  std::vector<std::string> header;  ///< The names are as they were typed.
  std::vector<text::CsvRow> rows;
  std::vector<int> breaks;  ///< These are the lines of the headings and prose between the rows.
  std::vector<std::string>
      left_out;  ///< These are the lines of summaries and of prose with digits.

  /// The first column with this name, in any letter case.
  [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const;
  /// Each is empty if there is no such column.
  [[nodiscard]] static std::string cell(const text::CsvRow& row, std::optional<std::size_t> column);
  [[nodiscard]] std::string cell(const text::CsvRow& row, const std::string& name) const {
    return cell(row, find(name));
  }
};

/// Whether a row near the top of the text names all these columns.
bool has_header(const std::string& text, const std::vector<std::string>& columns);
/// The table under that row, or nothing if there is no such row.
std::optional<HeadedTable> find_table(const std::string& text,
                                      const std::vector<std::string>& columns);

/// The first table near the top of the text that has words above a row of figures. Its rows are
/// only those that may hold figures of their own. With `needs_known_word`, its header must say
/// something, because most text has some line with a comma above one with a number.
std::optional<HeadedTable> find_any_table(const std::string& text, bool needs_known_word);

}  // namespace mitibench::importers
