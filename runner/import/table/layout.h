// The second step in reading a table: what each column is for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/imported.h"
#include "import/table/cells.h"

namespace mitibench::importers {

struct ValueColumn {
  std::size_t column = 0;
  std::string side;     ///< It is empty unless the table has a column for each side.
  std::string measure;  ///< If the table has several measures of each test, this ends the name.
  std::string unit;     ///< This is the unit that its header gives, if any.
  bool is_one_run = false;
};

struct TableLayout {
  std::vector<std::size_t> names;
  std::vector<std::size_t> sides;
  std::vector<ValueColumn> values;
  std::optional<std::size_t> unit;
  std::optional<std::size_t> direction;
  std::optional<std::size_t> round;
  std::optional<std::size_t> boot;
  std::vector<std::size_t> derived;
  std::vector<std::size_t> ignored;
  /// Whether the user named the columns, with flags or with the header name,value,unit.
  bool is_explicit = false;
};

/// Every column that holds anything gets a part. Throws InputError, which says what to pass, if
/// the layout is in doubt.
TableLayout find_layout(const HeadedTable& table, const ColumnChoice& choice);

/// The test's name, from the row's cells in these columns.
std::string name_in(const HeadedTable& table, const text::CsvRow& row,
                    const std::vector<std::size_t>& columns);

}  // namespace mitibench::importers
