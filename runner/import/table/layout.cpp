#include "import/table/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "import/table/headings.h"
#include "import/table/numbers.h"
#include "model/figure_unit.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::importers {
namespace {

using Indexes = std::vector<std::size_t>;

struct Column {
  std::size_t index = 0;
  Heading heading;
  bool numeric = false;   ///< At least half of its cells are figures.
  bool relative = false;  ///< All of those are percentages or factors, or have a sign.
  bool varies = false;
};

/// Whether a number with this after it is a figure. "7-Zip" and "4K random" start with digits, but
/// are names. A figure with more after its unit is no name, unless it stands in the first column.
bool follows_a_figure(const std::string& unit, bool in_first_column) {
  const std::string start(text::trim(unit.substr(0, unit.find_first_of(":("))));
  return unit.empty() || model::figure_unit(unit) ||
         (!in_first_column && model::figure_unit(start));
}

/// Gives nothing for a column that holds nothing.
std::optional<Column> describe_column(const HeadedTable& table, std::size_t index, bool is_first) {
  // So many of a column's cells show what it holds. Every figure is checked later.
  const std::size_t enough = 200'000 / table.header.size();
  std::set<std::string> seen;
  std::map<std::string, bool> is_unit;
  std::size_t filled = 0;
  std::size_t figures = 0;
  std::size_t relative = 0;
  for (const text::CsvRow& row : table.rows) {
    if (filled == enough && seen.size() > 1) break;
    const std::string cell = HeadedTable::cell(row, index);
    if (says_no_figure(cell)) continue;
    if (seen.size() < 2) seen.insert(cell);
    if (filled == enough) continue;
    ++filled;
    const auto found = split_figures(text::replace_all(cell, "\u2212", "-"));
    if (found.empty()) continue;
    const std::string& unit = found[0].unit;
    const bool is_relative =
        unit.starts_with('%') || unit == "x" || unit == "×" || cell.find_first_of("+-") == 0;
    if (!is_unit.contains(unit)) is_unit[unit] = follows_a_figure(unit, is_first);
    if (is_relative) ++relative;
    if (is_relative || is_unit[unit]) ++figures;
  }
  if (filled == 0 && table.header[index].empty()) return std::nullopt;
  return Column{index, read_heading(table.header[index]), 2 * figures >= filled,
                figures > 0 && relative == figures, seen.size() > 1};
}

std::vector<Column> describe_columns(const HeadedTable& table) {
  std::vector<Column> columns;
  for (std::size_t index = 0; index < table.header.size(); ++index) {
    if (const auto column = describe_column(table, index, columns.empty()))
      columns.push_back(*column);
  }
  return columns;
}

/// Hands out each column once.
class FreeColumns {
 public:
  explicit FreeColumns(const HeadedTable& table) : table_(table), free_(describe_columns(table)) {}

  [[nodiscard]] const std::vector<Column>& all() const { return free_; }

  std::vector<Column> take(const std::function<bool(const Column&)>& wanted,
                           std::size_t most = SIZE_MAX) {
    std::vector<Column> taken;
    std::erase_if(free_, [&](const Column& column) {
      if (taken.size() == most || !wanted(column)) return false;
      taken.push_back(column);
      return true;
    });
    return taken;
  }

  /// Those that a flag lists, by their headers or their numbers. A header may itself have a comma
  /// in it.
  std::vector<Column> take_named(const std::string& list, const char* flag) {
    std::vector<Column> taken;
    if (list.empty()) return taken;
    for (const std::string& name : table_.find(list) ? std::vector{list} : text::split(list, ',')) {
      const std::string wanted = text::lower(text::trim(name));
      const auto found = take(
          [&](const Column& column) {
            return table_.find(wanted) ? text::lower(table_.header[column.index]) == wanted
                                       : std::to_string(position_of(column)) == wanted;
          },
          1);
      if (found.empty()) {
        throw text::InputError(
            fmt::format(": {} names '{}', which is not a column or is named twice; {}", flag, name,
                        text::suggest(name, table_.header)));
      }
      taken.push_back(found.front());
    }
    return taken;
  }

 private:
  /// It counts from 1. The bar that starts a Markdown row makes no column.
  [[nodiscard]] std::size_t position_of(const Column& column) const {
    return column.index + 1 - first_;
  }

  const HeadedTable& table_;
  std::vector<Column> free_;
  std::size_t first_ = free_.empty() ? 0 : free_.front().index;
};

auto is_word(WordKind kind) {
  return [kind](const Column& column) {
    return column.heading.is(kind) && !column.heading.is_one_run;
  };
}

Indexes indexes_of(const std::vector<Column>& columns) {
  Indexes indexes;
  for (const Column& column : columns) indexes.push_back(column.index);
  return indexes;
}

void append(Indexes& indexes, const std::vector<Column>& columns) {
  for (const Column& column : columns) indexes.push_back(column.index);
}

std::optional<std::size_t> first_index(const std::vector<Column>& columns) {
  return columns.empty() ? std::nullopt : std::optional(columns.front().index);
}

/// Whether some test occurs under two of the column's values, as it must if they are sides.
bool sets_tests_side_by_side(const HeadedTable& table, const Indexes& names, std::size_t column) {
  std::map<std::string, std::string> first_side;
  return std::ranges::any_of(table.rows, [&](const text::CsvRow& row) {
    const std::string side = HeadedTable::cell(row, column);
    return first_side.emplace(name_in(table, row, names), side).first->second != side;
  });
}

/// Whether each of the column's cells has a word such as "off" or "before".
bool names_sides(const HeadedTable& table, std::size_t column) {
  return std::ranges::all_of(table.rows, [&](const text::CsvRow& row) {
    return Heading{HeadedTable::cell(row, column)}.has(WordKind::one_side);
  });
}

/// Whether the column numbers the boots, from 0 or 1. One headed "Boot" may also hold the time that
/// a boot took.
bool counts_boots(const HeadedTable& table, const Column& column) {
  const auto words =
      text::words(text::replace_all(text::lower(table.header[column.index]), "_", " "));
  if (words.empty() || words.size() > 2 || (words[0] != "boot" && words[0] != "reboot") ||
      !column.heading.unit.empty())
    return false;
  std::set<std::int64_t> numbers;
  for (const text::CsvRow& row : table.rows)
    numbers.insert(text::parse_integer(HeadedTable::cell(row, column.index)).value_or(-1));
  return (*numbers.begin() == 0 || *numbers.begin() == 1) &&
         *numbers.rbegin() <= 2 * std::ssize(numbers);
}

bool is_derived(const Column& column) {
  const Heading& heading = column.heading;
  // In "Loss on (ms)" a side's word outweighs the other, unless the sides are set against each
  // other.
  const bool compares = text::contains(text::lower(heading.label), " vs");
  const auto halves = text::split(heading.label, '/');
  const bool divides = halves.size() == 2 && Heading{halves[0]}.has(WordKind::one_side) &&
                       Heading{halves[1]}.has(WordKind::one_side);
  return column.relative || divides || heading.has(WordKind::spread) ||
         (heading.has(WordKind::derived) && (compares || !heading.has(WordKind::one_side)));
}

/// Takes the columns of figures. If some headers say that they hold figures, the rest do not.
std::vector<Column> take_values(FreeColumns& free) {
  const auto count = [&](const auto& wanted) { return std::ranges::count_if(free.all(), wanted); };
  const auto is_side = [](const Column& column) {
    return column.numeric && column.heading.has(WordKind::one_side);
  };
  const auto is_run = [](const Column& column) {
    return column.numeric && column.heading.is_one_run;
  };
  const auto says_figures = [](const Column& column) {
    const Heading& heading = column.heading;
    return column.numeric && (!heading.unit.empty() || heading.has(WordKind::figure) ||
                              heading.has(WordKind::average));
  };
  if (count(is_run) > 0) return free.take(is_run);
  if (count(is_side) > 1) return free.take(is_side);
  if (count(is_side) == 0 && count(says_figures) > 0) return free.take(says_figures);
  return free.take([](const Column& column) { return column.numeric; });
}

/// Whether several columns of figures are different measures of each test, and not its sides.
bool are_measures(const std::vector<Column>& values) {
  std::set<std::string> units;
  std::size_t sides = 0;
  std::size_t measures = 0;
  for (const Column& column : values) {
    const Heading& heading = column.heading;
    if (const auto unit = model::figure_unit(heading.unit)) units.insert(unit->name);
    sides += heading.has(WordKind::one_side) ? 1 : 0;
    const bool is_measure = heading.label.empty() || heading.has(WordKind::measure) ||
                            heading.is(WordKind::figure) || heading.is(WordKind::average);
    measures += is_measure ? 1 : 0;
  }
  return sides == 0 && (units.size() > 1 || measures == values.size());
}

/// The label without the words for what was measured, as "Before" of "Read before", and those
/// words.
std::pair<std::string, std::string> side_and_measure(const Heading& heading) {
  std::vector<std::string> side;
  std::vector<std::string> measure;
  for (const std::string& word : text::words(text::replace_all(heading.label, "_", " "))) {
    const Heading alone{word};
    const bool says_what =
        alone.has(WordKind::measure) || alone.is(WordKind::figure) || alone.is(WordKind::average);
    (says_what ? measure : side).push_back(word);
  }
  if (side.empty() || measure.empty()) return {heading.label, ""};
  return {text::join(side, " "), text::join(measure, " ")};
}

void assign_values(const HeadedTable& table, const std::vector<Column>& values, bool chosen,
                   TableLayout& layout) {
  std::set<std::string> labels;
  for (const Column& column : values)
    labels.insert(column.heading.label + '\n' + column.heading.unit);
  const bool as_measures = !layout.sides.empty() || (!chosen && are_measures(values));
  std::set<std::pair<std::string, std::string>> seen;
  std::set<std::string> measures;
  for (const Column& column : values) {
    ValueColumn value{.column = column.index,
                      .unit = column.heading.unit,
                      .is_one_run = column.heading.is_one_run};
    if (labels.size() > 1 && as_measures) {
      value.measure = column.heading.is_one_run ? column.heading.label : table.header[column.index];
    } else if (labels.size() > 1) {
      std::tie(value.side, value.measure) = side_and_measure(column.heading);
      if (value.side.empty()) value.side = table.header[column.index];
      if (!value.measure.empty()) measures.insert(value.measure);
    }
    if (!seen.emplace(value.side, value.measure).second && !column.heading.is_one_run) {
      throw text::InputError(
          fmt::format(": two columns of figures are headed '{}'; name each after its side, as in "
                      "name,before,after,unit, or choose one with --value-column",
                      table.header[column.index]));
    }
    layout.values.push_back(value);
  }
  // A word that all sides share, as in "Time before" and "Time after", names no measure.
  if (!as_measures && measures.size() == 1) {
    for (ValueColumn& value : layout.values) value.measure.clear();
  }
}

void take_names(FreeColumns& free, TableLayout& layout) {
  const std::vector<Column> columns = free.all();
  append(layout.names, free.take([](const Column& column) {
    return column.heading.is(WordKind::name) && (!column.numeric || column.index <= 1);
  }));
  if (!layout.names.empty()) return;
  // Versions such as 6.1 look like figures.
  append(layout.names, free.take(
                           [&](const Column& column) {
                             return column.index <= 1 && column.numeric &&
                                    column.heading.is(WordKind::maybe_side) && column.varies &&
                                    std::ranges::none_of(columns, [](const Column& other) {
                                      return !other.numeric;
                                    });
                           },
                           1));
  if (!layout.names.empty()) return;
  append(layout.names, free.take(
                           [](const Column& column) {
                             return !column.numeric && !column.heading.is(WordKind::side) &&
                                    !column.heading.is(WordKind::remark) &&
                                    !column.heading.has(WordKind::one_side) &&
                                    !column.heading.has(WordKind::derived);
                           },
                           1));
}

/// A table may have a row for each side and a column for each test. Its first column was then taken
/// for the names. If neither the rows nor the columns show which they are, the user must say.
void find_sides_in_rows(const HeadedTable& table, const FreeColumns& free, TableLayout& layout) {
  if (layout.names.size() != 1 || !layout.sides.empty()) return;
  const std::size_t first = layout.names.front();
  const Heading heading{table.header[first]};
  const auto any_column = [&](const auto& wanted) {
    return std::ranges::any_of(
        free.all(), [&](const Column& column) { return column.numeric && wanted(column); });
  };
  if (heading.is(WordKind::name) || heading.is(WordKind::parameter) ||
      any_column([](const Column& column) {
        return column.heading.has(WordKind::one_side) || column.heading.is_one_run;
      }))
    return;
  std::vector<Column> figures;
  std::ranges::copy_if(free.all(), std::back_inserter(figures),
                       [](const Column& column) { return column.numeric; });
  if (table.rows.size() > 1 &&
      (names_sides(table, first) || (heading.is(WordKind::maybe_side) && figures.size() > 1))) {
    std::swap(layout.names, layout.sides);
    return;
  }
  // Versions have digits, and the names of tests mostly have none.
  const bool has_versions = any_column([](const Column& column) {
    return column.heading.label.find_first_of("0123456789") != std::string::npos;
  });
  if (figures.size() < 2 || has_versions || are_measures(figures)) return;
  throw text::InputError(
      ": it is not clear whether its rows or its columns are the sides. Import it with "
      "--name-column 1 if each row is a test, or with --side-column 1 if each row is a side");
}

}  // namespace

std::string name_in(const HeadedTable& table, const text::CsvRow& row, const Indexes& columns) {
  std::vector<std::string> parts;
  for (const std::size_t column : columns) {
    const std::string cell = HeadedTable::cell(row, column);
    const Heading heading{table.header[column]};
    // A bare number means little without its header.
    const bool bare =
        text::parse_real(cell) && !heading.is(WordKind::name) && !heading.label.empty();
    if (!cell.empty()) parts.push_back(bare ? heading.label + ' ' + cell : cell);
  }
  return text::join(parts, ", ");
}

TableLayout find_layout(const HeadedTable& table, const ColumnChoice& choice) {
  const bool is_plain = table.find("name") && table.find("value") && table.find("unit");
  FreeColumns free(table);
  TableLayout layout{.names = indexes_of(free.take_named(choice.names, "--name-column")),
                     .sides = indexes_of(free.take_named(choice.side, "--side-column"))};
  std::vector<Column> values = free.take_named(choice.values, "--value-column");
  if (is_plain && layout.names.empty()) append(layout.names, free.take_named("name", "the header"));
  if (is_plain && values.empty()) {
    values = free.take(
        [&](const Column& column) { return text::lower(table.header[column.index]) == "value"; });
  }
  layout.is_explicit = !layout.names.empty();
  layout.unit = first_index(
      free.take([](const Column& column) { return column.heading.is(WordKind::unit); }, 1));
  layout.direction = first_index(free.take(is_word(WordKind::direction), 1));
  layout.round = first_index(free.take(is_word(WordKind::round), 1));
  layout.boot =
      first_index(free.take([&](const Column& column) { return counts_boots(table, column); }, 1));
  append(layout.ignored, free.take(is_word(WordKind::remark)));
  if (!layout.is_explicit) {
    take_names(free, layout);
    append(layout.names, free.take([](const Column& column) {
      return column.heading.is(WordKind::parameter) && !column.heading.is_one_run;
    }));
  }
  if (layout.sides.empty() && values.size() < 2) {
    append(layout.sides, free.take([&](const Column& column) {
      const bool may_be = column.heading.is(WordKind::side) || names_sides(table, column.index) ||
                          (column.heading.is(WordKind::maybe_side) && !layout.names.empty());
      // A column of figures may be headed "Mitigations" too, but then no test occurs twice.
      return may_be && sets_tests_side_by_side(table, layout.names, column.index);
    }));
  }
  // A column that names one and the same version throughout holds no figures.
  append(layout.ignored, free.take([&](const Column& column) {
    const bool names_a_side =
        column.heading.is(WordKind::side) || column.heading.is(WordKind::maybe_side);
    return names_a_side && !column.varies && table.rows.size() > 1;
  }));
  layout.derived = indexes_of(free.take(is_derived));
  if (!layout.is_explicit)
    append(layout.names, free.take([](const Column& column) {
      return !column.numeric && column.varies && !column.heading.has(WordKind::one_side);
    }));
  if (!layout.is_explicit && values.empty()) find_sides_in_rows(table, free, layout);
  if (values.empty()) values = take_values(free);
  if (values.empty()) {
    throw text::InputError(
        ": no column of figures was found in its table; name one with --value-column, and write "
        "each figure as a plain number, with or without a unit");
  }
  assign_values(table, values, !choice.values.empty(), layout);
  append(layout.ignored, free.all());
  return layout;
}

}  // namespace mitibench::importers
