// A table of figures that a person typed, or that a spreadsheet or script saved.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "import/formats.h"
#include "import/headed_table.h"
#include "import/table_cells.h"
#include "import/table_layout.h"
#include "import/table_units.h"
#include "import/table_words.h"
#include "model/figure_unit.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::importers {
namespace {

const std::vector<std::string>& plain_header() {
  static const std::vector<std::string> names{"name", "value", "unit"};
  return names;
}

text::InputError row_error(const text::CsvRow& row, const std::string& why) {
  return text::InputError(fmt::format(":{}: {}", row.line, why));
}

std::string quoted_headers(const HeadedTable& table, const std::vector<std::size_t>& columns) {
  std::vector<std::string> names;
  for (const std::size_t column : columns) {
    const std::string& name = table.header[column];
    names.push_back(name.empty() ? fmt::format("number {}", column + 1) : '\'' + name + '\'');
  }
  return text::listed(names, 8);
}

/// Removes prose and the headings of sections, which have only one cell. Returns the lines of those
/// that have digits, and so might hold a figure.
std::vector<std::string> drop_prose(HeadedTable& table) {
  std::vector<std::string> lines;
  std::erase_if(table.rows, [&](const text::CsvRow& row) {
    if (std::ranges::count(row.cells, "") + 1 < std::ssize(row.cells)) return false;
    if (row.cells.back().find_first_of("0123456789") != std::string::npos)
      lines.push_back(std::to_string(row.line));
    table.breaks.push_back(row.line);
    return true;
  });
  std::ranges::sort(table.breaks);
  return lines;
}

/// Removes the rows such as "Average" that sum up the others, and adds their lines to `lines`.
void drop_summaries(HeadedTable& table, std::vector<std::string>& lines) {
  const auto round = std::ranges::find_if(
      table.header, [](const std::string& name) { return Heading{name}.is(WordKind::round); });
  const auto column = static_cast<std::size_t>(round - table.header.begin());
  if (round == table.header.end()) return;
  std::erase_if(table.rows, [&](const text::CsvRow& row) {
    const Heading cell{HeadedTable::cell(row, column)};
    const bool sums_up = cell.has(WordKind::average) || cell.has(WordKind::spread) ||
                         text::lower(cell.label) == "total";
    if (sums_up) lines.push_back(std::to_string(row.line));
    return sums_up;
  });
}

class TableReader {
 public:
  TableReader(const HeadedTable& table, TableLayout layout, const std::string& text,
              ImportedSides& sides)
      : table_(table),
        layout_(std::move(layout)),
        units_(table, layout_, sides.columns().unit, text),
        sides_(sides) {}

  void read() {
    std::vector<std::size_t> columns;
    for (const ValueColumn& value : layout_.values) columns.push_back(value.column);
    std::vector<ColumnNumbers> numbers;
    numbers.reserve(columns.size());
    for (const std::size_t column : columns) numbers.push_back(numbers_of(table_, column, columns));
    for (std::size_t i = 0; i < table_.rows.size(); ++i) {
      check_repetition(table_.rows[i]);
      for (std::size_t j = 0; j < columns.size(); ++j)
        add(table_.rows[i], layout_.values[j], numbers[j].values[i]);
    }
    for (Imported& imported : sides_.all()) {
      imported.tool = model::kTypedTable;
      note_columns(imported);
      if (const auto guess = std::ranges::find_if(
              numbers, [](const ColumnNumbers& one) { return !one.assumed.empty(); });
          guess != numbers.end()) {
        imported.note({"number_format",
                       fmt::format("In numbers such as '{}', a point was taken as the decimal mark "
                                   "and a comma as marking thousands.",
                                   guess->assumed),
                       "If that is wrong, the figures are, but the changes are not."},
                      "");
      }
      if (pooled_across_ > 0) {
        imported.note({"pooled_sections",
                       fmt::format("Rows above and below line {} were taken as rounds of one test.",
                                   pooled_across_),
                       "If they are different sides, add a column named side."},
                      "");
      }
    }
  }

 private:
  [[nodiscard]] std::string side_of(const text::CsvRow& row) const {
    std::vector<std::string> parts;
    for (const std::size_t column : layout_.sides) {
      parts.push_back(HeadedTable::cell(row, column));
      if (parts.back().empty())
        throw row_error(
            row, fmt::format("its side, under '{}', is empty; fill it in", table_.header[column]));
    }
    return text::join(parts, ", ");
  }

  void add(const text::CsvRow& row, const ValueColumn& value, std::optional<double> number) {
    std::string name = name_in(table_, row, layout_.names);
    if (name.empty() && !layout_.names.empty()) throw row_error(row, "the name is empty");
    if (!value.measure.empty()) name += (name.empty() ? "" : ", ") + value.measure;
    if (name.empty())
      name =
          value.side.empty() && layout_.values.size() == 1 ? table_.header[value.column] : "value";
    // A test may have had fewer runs than the table has columns for.
    if (!number && read_heading(table_.header[value.column]).is_one_run) return;
    const model::FigureUnit unit = units_.of(row, value, name);
    if (number && *number <= 0)
      throw row_error(row, "the value must be above 0; leave it empty if there is none");
    model::Trial trial{.status = model::Status::skipped, .reason = "the table gives no value"};
    if (number)
      trial = {.given_value = *number * unit.scale, .boot = HeadedTable::cell(row, layout_.boot)};
    sides_.side(value.side + side_of(row))
        .add(named_case(name, unit.name, unit.higher_is_better), trial);
  }

  /// Rows of one test and side become rounds. If they differ in a column that is not read, they may
  /// be different work, unless the table itself counts them as rounds.
  void check_repetition(const text::CsvRow& row) {
    const std::string key =
        fmt::format("{}\n{}\n{}\n{}", name_in(table_, row, layout_.names), side_of(row),
                    HeadedTable::cell(row, layout_.round), HeadedTable::cell(row, layout_.boot));
    const auto [first, added] = first_rows_.emplace(key, &row);
    if (added) return;
    const auto heading = std::ranges::upper_bound(table_.breaks, first->second->line);
    if (heading != table_.breaks.end() && *heading < row.line) {
      if (!layout_.is_explicit) {
        throw row_error(row, fmt::format("it repeats the test of line {}, under the heading on "
                                         "line {}. Put what the heading "
                                         "says into the test's name, or into a column named side",
                                         first->second->line, *heading));
      }
      pooled_across_ = *heading;
    }
    for (const std::size_t column : layout_.ignored) {
      if (HeadedTable::cell(row, column) == HeadedTable::cell(*first->second, column) ||
          Heading{table_.header[column]}.is(WordKind::remark))
        continue;
      if (!layout_.is_explicit) {
        throw row_error(
            row, fmt::format(
                     "it repeats the test of line {} but differs under '{}'. Import the file with "
                     "--name-column to say which columns name a test, and with --side-column if "
                     "one names "
                     "the sides",
                     first->second->line, table_.header[column]));
      }
      if (std::ranges::count(pooled_, column) == 0) pooled_.push_back(column);
    }
  }

  void note_columns(Imported& imported) const {
    if (!layout_.derived.empty()) {
      imported.note({"derived_columns",
                     fmt::format("Columns that are worked out from others were left out: {}.",
                                 quoted_headers(table_, layout_.derived)),
                     "To read one, import the file with --value-column."},
                    "");
    }
    if (!layout_.ignored.empty()) {
      const std::string pooled =
          pooled_.empty()
              ? ""
              : fmt::format(" Rows that differ under {} were taken as rounds of one test.",
                            quoted_headers(table_, pooled_));
      imported.note(
          {"ignored_columns",
           fmt::format("These columns were ignored: {}.{}", quoted_headers(table_, layout_.ignored),
                       pooled),
           "To use one, import the file with --name-column, --side-column or --value-column."},
          "");
    }
  }

  const HeadedTable& table_;
  TableLayout layout_;
  TableUnits units_;
  ImportedSides& sides_;
  std::map<std::string, const text::CsvRow*> first_rows_;
  std::vector<std::size_t> pooled_;
  int pooled_across_ = 0;  ///< This is the line of a heading between rounds, if there is one.
};

/// Most text has some line with a comma above one with a number, so a header must also say
/// something.
bool has_telling_header(const HeadedTable& table) {
  return table.separator == '|' || table.separator == '\t' ||
         std::ranges::any_of(table.header, [](const std::string& name) {
           const Heading heading = read_heading(name);
           return is_header_word(name) || !heading.unit.empty() || heading.is_one_run ||
                  (heading.has(WordKind::one_side) && text::words(name).size() <= 3);
         });
}

}  // namespace

Match recognise_typed_table(const std::string& text) {
  if (has_header(text, plain_header())) return Match::header;
  const bool is_other =
      text::trim(text).find_first_of("{<") == 0 || text.find('\0') != std::string::npos;
  return is_other ? Match::none : Match::layout;
}

void read_typed_table(const std::string& text, ImportedSides& sides) {
  if (has_header(text, {"run", "started", "tool", "case", "workload", "round"}))
    throw text::InputError(": it is an export of mitibench results; name their .jsonl files");
  std::optional<HeadedTable> table = find_table(text, plain_header());
  std::vector<std::string> prose_lines;
  if (!table) {
    table = find_any_table(text);
    if (!table || (!sides.columns().any() && !has_telling_header(*table))) return;
    prose_lines = drop_prose(*table);
  }
  drop_summaries(*table, prose_lines);
  if (table->rows.empty()) return;
  if (table->rows.size() * table->header.size() > 2'000'000)
    throw text::InputError(": it is over the limit of 2,000,000 cells; split it");
  for (const text::CsvRow& row : table->rows) {
    if (row.cells.size() > table->header.size())
      throw row_error(
          row, "more cells than the header has; put a name or number that has a comma in quotes");
  }
  TableReader(*table, find_layout(*table, sides.columns()), text, sides).read();
  if (prose_lines.empty()) return;
  for (Imported& imported : sides.all()) {
    imported.note({"not_read",
                   fmt::format("Prose and rows that sum up others were left out, on line {}.",
                               text::listed(prose_lines, 5)),
                   "If one holds a figure of its own, make it a row like the rest."},
                  "");
  }
}

}  // namespace mitibench::importers
