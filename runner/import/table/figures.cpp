// The last step in reading a table that a person typed, or that a program saved: its figures.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "import/formats.h"
#include "import/table/cells.h"
#include "import/table/headings.h"
#include "import/table/layout.h"
#include "import/table/numbers.h"
#include "import/table/units.h"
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

/// One figure, or the lack of one, with where it belongs.
struct Entry {
  const text::CsvRow* row;
  const ValueColumn* column;
  const CellNumbers* numbers;
  std::string test;
  std::string side;
  std::string unit_in_row;
};

/// Gives each name as it was first spelt, whatever its spacing and the letter case of its words.
class Spellings {
 public:
  const std::string& operator()(const std::string& name) {
    std::vector<std::string> words = text::words(name);
    for (std::string& word : words) {
      // Letter case has a meaning in a flag or a unit, such as "-R", "1M" or "MB/s".
      const bool is_symbol = word.find_first_of("-([0123456789") == 0 || text::contains(word, "/");
      if (!is_symbol) word = text::lower(word);
    }
    return first_.try_emplace(text::join(words, " "), name).first->second;
  }

 private:
  model::Strings first_;
};

/// Whether a cell's figures can be repeats, and not something like "min / avg / max". Repeats lie
/// close together, and the `words` that name them list nothing.
bool are_repeats(const std::vector<double>& values, const std::string& words) {
  constexpr double kWidestRatio = 1.25;
  const Heading heading{words};
  const bool listed = heading.has(WordKind::spread) || heading.has(WordKind::average) ||
                      text::contains(words, " / ") || std::ranges::count(words, '/') > 1 ||
                      std::ranges::count(words, ',') + 1 == std::ssize(values);
  return !listed && std::ranges::max(values) <= kWidestRatio * std::ranges::min(values);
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
    require_within_limits();
    std::vector<std::size_t> columns;
    for (const ValueColumn& value : layout_.values) columns.push_back(value.column);
    const TableNumbers numbers = read_numbers(table_, columns);
    std::vector<Entry> entries;
    for (std::size_t i = 0; i < table_.rows.size(); ++i)
      add_entries(table_.rows[i], numbers.cells[i], entries);
    add_trials(entries);
    for (Imported& imported : sides_.all()) {
      imported.tool = model::kTypedTable;
      note_columns(imported);
      if (!numbers.assumed.empty()) {
        imported.warn({"number_format",
                       fmt::format("In numbers such as '{}', a point was taken as the decimal mark "
                                   "and a comma as marking thousands.",
                                   numbers.assumed),
                       "If that is wrong, the figures are, but the changes are not."},
                      "");
      }
      if (!table_.left_out.empty()) {
        imported.warn({"not_read",
                       fmt::format("Prose and rows that sum up others were left out, on line {}.",
                                   text::listed(table_.left_out, 5)),
                       "If one holds a figure of its own, make it a row like the rest."},
                      "");
      }
      if (has_repeats_) {
        imported.warn(
            {"repeats_in_cell", "Figures that share a cell were taken as runs of one test.",
             "If they are different things, give each a column of its own."},
            "");
      }
      if (pooled_across_ > 0) {
        imported.warn({"pooled_sections",
                       fmt::format("Rows above and below line {} were taken as rounds of one test.",
                                   pooled_across_),
                       "If they are different sides, add a column named side."},
                      "");
      }
    }
  }

 private:
  /// Finds too many sides or tests before the time is spent on their figures.
  void require_within_limits() {
    std::set<std::string> measures;
    for (const ValueColumn& value : layout_.values) {
      measures.insert(value.measure);
      if (!value.side.empty()) sides_.side(side_names_(value.side));
    }
    constexpr std::size_t kMostFiguresOfSide = 250'000;
    std::set<std::string> tests;
    for (const text::CsvRow& row : table_.rows) {
      if (row.cells.size() > table_.header.size()) {
        throw row_error(
            row, "more cells than the header has; put a name or number that has a comma in quotes");
      }
      if (!layout_.sides.empty()) sides_.side(side_of(row));
      tests.insert(name_of(row));
      if (tests.size() * measures.size() > kMostCases)
        throw text::InputError(": it is over the limit of 20,000 cases; split it");
    }
    if (table_.rows.size() * layout_.values.size() >
        kMostFiguresOfSide * std::max<std::size_t>(sides_.all().size(), 1))
      throw text::InputError(": it is over the limit of 250,000 figures for a side; split it");
  }

  std::string name_of(const text::CsvRow& row) {
    const std::string name = name_in(table_, row, layout_.names);
    if (name.empty() && !layout_.names.empty()) throw row_error(row, "the name is empty");
    return test_names_(name);
  }

  std::string side_of(const text::CsvRow& row) {
    std::vector<std::string> parts;
    for (const std::size_t column : layout_.sides) {
      parts.push_back(HeadedTable::cell(row, column));
      if (parts.back().empty())
        throw row_error(
            row, fmt::format("its side, under '{}', is empty; fill it in", table_.header[column]));
    }
    return side_names_(text::join(parts, ", "));
  }

  void add_entries(const text::CsvRow& row, const std::vector<CellNumbers>& cells,
                   std::vector<Entry>& entries) {
    const std::string name = name_of(row);
    const std::string side = side_of(row);
    check_repetition(row, name + '\n' + side);
    // A unit is often typed in only one of a row's cells.
    model::Strings units;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (!cells[i].unit.empty()) units.emplace(layout_.values[i].measure, cells[i].unit);
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const ValueColumn& value = layout_.values[i];
      // A test may have had fewer runs than the table has columns for.
      if (cells[i].values.empty() && value.is_one_run) continue;
      std::string test = name + (name.empty() || value.measure.empty() ? "" : ", ") + value.measure;
      if (test.empty())
        test = value.side.empty() && cells.size() == 1 ? table_.header[value.column] : "value";
      if (cells[i].values.size() > 1)
        take_as_repeats(row, cells[i].values, test + ' ' + table_.header[value.column]);
      entries.push_back({&row, &value, &cells[i], test,
                         value.side.empty() ? side : side_names_(value.side),
                         units[value.measure]});
    }
  }

  void take_as_repeats(const text::CsvRow& row, const std::vector<double>& values,
                       std::string words) {
    if (!layout_.names.empty()) words += ' ' + table_.header[layout_.names[0]];
    if (!are_repeats(values, words)) {
      throw row_error(row,
                      "a cell holds several different figures; give each a column of its own, "
                      "headed like 'Old run 1' if they are repeats");
    }
    has_repeats_ = true;
  }

  void add_trials(const std::vector<Entry>& entries) {
    const auto unit_of = [&](const Entry& entry) {
      return units_.of(*entry.row, *entry.column, entry.test, entry.numbers->unit,
                       entry.unit_in_row);
    };
    // A missing figure has the unit of its test's other figures.
    std::map<std::string, const Entry*> with_figure;
    for (const Entry& entry : entries) {
      if (!entry.numbers->values.empty()) with_figure.emplace(entry.test, &entry);
    }
    for (const Entry& entry : entries) {
      const std::vector<double>& values = entry.numbers->values;
      const model::FigureUnit unit = unit_of(
          values.empty() ? *with_figure.try_emplace(entry.test, &entry).first->second : entry);
      const model::Case item = named_case(entry.test, unit.name, unit.higher_is_better);
      Imported& side = sides_.side(entry.side);
      if (values.empty())
        side.add(item, {.status = model::Status::skipped, .reason = "the table gives no value"});
      for (const double value : values) {
        if (value <= 0)
          throw row_error(*entry.row, "the value must be above 0; leave it empty if there is none");
        side.add(item, {.given_value = value * unit.scale,
                        .boot = HeadedTable::cell(*entry.row, layout_.boot)});
      }
    }
  }

  /// Rows of one test and side become rounds. If they differ in a column that is not read, they may
  /// be different work, unless the table itself counts them as rounds.
  void check_repetition(const text::CsvRow& row, const std::string& test_and_side) {
    const std::string key =
        fmt::format("{}\n{}\n{}", test_and_side, HeadedTable::cell(row, layout_.round),
                    HeadedTable::cell(row, layout_.boot));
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
      imported.warn({"derived_columns",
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
      imported.warn(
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
  Spellings test_names_;
  Spellings side_names_;
  std::vector<std::size_t> pooled_;
  bool has_repeats_ = false;
  int pooled_across_ = 0;  ///< This is the line of a heading between rounds, if there is one.
};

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
  if (!table) table = find_any_table(text, !sides.columns().any());
  if (!table || table->rows.empty()) return;
  TableReader(*table, find_layout(*table, sides.columns()), text, sides).read();
}

}  // namespace mitibench::importers
