// Finds the unit of each figure in a table, and which way is better.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "import/table/layout.h"
#include "model/figure_unit.h"

namespace mitibench::importers {

class TableUnits {
 public:
  /// `given` is the unit from the command line, and `text` is the whole file.
  TableUnits(const HeadedTable& table, const TableLayout& layout, std::string given,
             const std::string& text);

  /// `in_cell` is the unit that the cell gives, and `in_row` one that a cell beside it does. A test
  /// keeps the unit of its first figure, so 950 MB/s after 1.2 GB/s is scaled to GB/s. Throws
  /// InputError if the unit is missing, unknown or contradicted.
  model::FigureUnit of(const text::CsvRow& row, const ValueColumn& value, const std::string& test,
                       const std::string& in_cell, const std::string& in_row);

 private:
  [[nodiscard]] std::string typed_unit(const text::CsvRow& row, const ValueColumn& value,
                                       const std::string& in_cell, const std::string& in_row) const;
  [[nodiscard]] model::FigureUnit directed(const text::CsvRow& row, const std::string& typed) const;

  const HeadedTable& table_;
  const TableLayout& layout_;
  std::string given_;
  /// It is set if the text round the table gives one direction.
  std::optional<bool> prose_says_higher_;
  std::map<std::string, std::string> first_units_;
};

}  // namespace mitibench::importers
