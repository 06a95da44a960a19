// Figures as people type them into a table's cells.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/table/cells.h"

namespace mitibench::importers {

/// A cell such as "44.45 ± 0.3 µs (+18%)", as its number and the unit after it.
struct FigureText {
  std::string number;
  std::string unit;
};

/// The figures in a cell, which are several if it lists three repeats or more, as
/// "61.2, 61.5, 61.9" does. There are none if it does not start with a number.
std::vector<FigureText> split_figures(const std::string& cell);
/// Whether the cell is empty or says that there is no figure.
bool says_no_figure(const std::string& cell);

struct CellNumbers {
  std::vector<double> values;
  std::string unit;
};

struct TableNumbers {
  std::vector<std::vector<CellNumbers>> cells;  ///< They are by row, and then by column.
  /// One number whose mark was taken as English has it, for want of any sign; else empty.
  std::string assumed;
};

/// Reads the columns. Throws InputError for a cell that is neither a figure nor says that it has
/// none.
TableNumbers read_numbers(const HeadedTable& table, const std::vector<std::size_t>& columns);

}  // namespace mitibench::importers
