#include "import/table/cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "import/table/headings.h"
#include "import/table/numbers.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::importers {
namespace {

using Cells = std::vector<std::string>;

struct HeaderRow {
  char separator;
  Cells names;
  int line;
  std::string_view rest;  ///< The text after the row, starting with the row's line end.
};

/// Tries the lines near the top with each separator.
std::optional<HeaderRow> find_header(std::string_view text, std::string_view separators,
                                     const std::function<bool(const HeaderRow&)>& accepts) {
  constexpr int kTopLines = 200;
  for (int number = 1; number <= kTopLines && !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    for (const char separator : separators) {
      const auto top = text::parse_csv(line.substr(0, 100'000), separator);
      if (top.empty()) continue;
      HeaderRow header{separator, top[0].cells, number, text.substr(line.size())};
      if (accepts(header)) return header;
    }
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return std::nullopt;
}

std::optional<HeaderRow> find_named_header(std::string_view text, const Cells& columns) {
  return find_header(text, ",;\t|", [&](const HeaderRow& header) {
    return std::ranges::all_of(columns, [&](const std::string& name) {
      return std::ranges::count(header.names, text::lower(name), text::lower) > 0;
    });
  });
}

/// Whether the row is the line under a Markdown header.
bool is_rule(const text::CsvRow& row) {
  return text::join(row.cells, "").find_first_not_of("-: ") == std::string::npos;
}

std::string without_emphasis(std::string cell) {
  for (const std::string mark : {"**", "__", "*", "`"}) {
    if (cell.size() > 2 * mark.size() && cell.starts_with(mark) && cell.ends_with(mark))
      cell = cell.substr(mark.size(), cell.size() - 2 * mark.size());
  }
  return text::replace_all(cell, "**", "");
}

bool is_figure_cell(const std::string& cell) {
  const auto figures = split_figures(without_emphasis(cell));
  return !figures.empty() && text::words(figures[0].unit).size() <= 3;
}

/// Whether a row of figures follows this one. Sides may be named by numbers, such as versions, but
/// then the header must be told from a row of figures by a Markdown rule or its first word.
bool heads_figures(const HeaderRow& header) {
  const auto rows = text::parse_csv(header.rest.substr(0, 20'000), header.separator);
  if (header.names.size() < 2 || rows.empty()) return false;
  const bool ruled = is_rule(rows[0]) && rows[0].cells.size() > 1;
  const auto has_figures = [](const text::CsvRow& row) {
    return row.cells.size() > 1 && std::ranges::any_of(row.cells, is_figure_cell);
  };
  if (ruled) return std::ranges::any_of(rows, has_figures);
  // The first rows may be headings, or lack their figures.
  const auto has_words = [&] {
    return std::ranges::count_if(header.names, [](const std::string& name) {
             return is_header_word(name) || !read_heading(name).unit.empty();
           }) > 1;
  };
  const auto skipped = std::ranges::find_if(rows, has_figures) - rows.begin();
  const bool after_heading = skipped == 1 && rows[0].cells.size() == 1;
  if (skipped == std::ssize(rows) || (skipped > 0 && !after_heading && !has_words())) return false;
  if (std::ranges::none_of(header.names, is_figure_cell)) return true;
  return header.names[0].empty() || is_header_word(header.names[0]);
}

HeadedTable table_under(const HeaderRow& header) {
  if (std::ranges::count(header.rest, '\n') > 200'000 || header.names.size() > text::kMostCells ||
      std::ranges::count(header.rest, header.separator) > 2'000'000) {
    throw text::InputError(
        ": it is over the limit of 200,000 rows, 1,000 columns or 2,000,000 cells; split it");
  }
  HeadedTable table{header.separator, header.names, text::parse_csv(header.rest, header.separator)};
  for (text::CsvRow& row : table.rows) row.line += header.line - 1;
  // Drop a repeated header, a comment, and the rule under a Markdown header.
  const std::string names = text::lower(text::join(table.header, ","));
  const auto is_header = [&](const text::CsvRow& row) {
    return text::lower(text::join(row.cells, ",")) == names;
  };
  for (std::size_t i = 1; i < table.rows.size(); ++i) {
    const text::CsvRow& above = table.rows[i - 1];
    if (is_rule(table.rows[i]) && above.cells.size() > 1 &&
        std::ranges::any_of(above.cells, is_header_word) && !is_header(above))
      throw text::InputError(
          fmt::format(":{}: a second table starts here; keep one to a file", above.line));
  }
  std::erase_if(table.rows, [&](const text::CsvRow& row) {
    const bool is_comment = row.cells.size() == 1 && row.cells[0].find_first_of("#`") == 0;
    if (is_comment) table.breaks.push_back(row.line);
    return is_header(row) || is_comment || is_rule(row);
  });
  // Below a column that counts rounds, any average or total sums up the rows above it.
  const auto round = std::ranges::find_if(
      table.header, [](const std::string& name) { return Heading{name}.is(WordKind::round); });
  std::erase_if(table.rows, [&](const text::CsvRow& row) {
    const std::string first =
        text::lower(without_emphasis(row.cells[row.cells[0].empty() ? 1 : 0]));
    bool sums_up = first.starts_with("geo") && text::contains(first, "mean");
    if (round != table.header.end()) {
      const Heading cell{without_emphasis(HeadedTable::cell(row, round - table.header.begin()))};
      sums_up = sums_up || cell.has(WordKind::average) || cell.has(WordKind::spread) ||
                text::lower(cell.label) == "total";
    }
    if (sums_up) table.left_out.push_back(std::to_string(row.line));
    return sums_up;
  });
  return table;
}

bool says_something(const HeaderRow& header) {
  return std::ranges::any_of(header.names, [](const std::string& name) {
    const Heading heading = read_heading(name);
    return is_header_word(name) || !heading.unit.empty() || heading.is_one_run ||
           (heading.has(WordKind::one_side) && text::words(name).size() <= 3);
  });
}

/// Removes prose and the headings of sections, which have only one cell.
void drop_prose(HeadedTable& table) {
  std::erase_if(table.rows, [&](const text::CsvRow& row) {
    if (std::ranges::count(row.cells, "") + 1 < std::ssize(row.cells)) return false;
    if (row.cells.back().find_first_of("0123456789") != std::string::npos)
      table.left_out.push_back(std::to_string(row.line));
    table.breaks.push_back(row.line);
    return true;
  });
  std::ranges::sort(table.breaks);
}

/// The Phoronix Test Suite's CSV marks each row of figures HIB or LIB, for higher or lower is
/// better. Its other rows describe the systems, and a name ends with its unit in brackets.
std::optional<HeadedTable> find_phoronix_table(const std::string& text) {
  if (!text::contains(text, "HIB") && !text::contains(text, "LIB")) return std::nullopt;
  const auto header = find_header(text, ",;\t", [](const HeaderRow& row) {
    return row.names.size() > 2 && row.names[0].empty() && row.names[1].empty();
  });
  if (!header) return std::nullopt;
  HeadedTable table = table_under(*header);
  std::erase_if(table.rows, [&](const text::CsvRow& row) {
    if (HeadedTable::cell(row, 1) == "HIB" || HeadedTable::cell(row, 1) == "LIB") return false;
    if (row.cells[0].ends_with(')')) table.left_out.push_back(std::to_string(row.line));
    return true;
  });
  if (table.rows.empty()) return std::nullopt;
  table.header[0] = "Unit";
  table.header[1] = "Better";
  table.header.insert(table.header.begin(), "Test");
  for (text::CsvRow& row : table.rows) {
    const std::string name = row.cells[0];
    const auto open = name.ends_with(')') ? name.rfind(" (") : std::string::npos;
    row.cells[0] =
        open == std::string::npos ? "units" : name.substr(open + 2, name.size() - open - 3);
    row.cells.insert(row.cells.begin(), name.substr(0, open));
  }
  return table;
}

/// A table whose columns are set apart by two spaces or more.
std::optional<HeadedTable> find_aligned_table(const std::string& text) {
  std::string tabbed;
  for (const std::string& line : text::split(text, '\n')) {
    std::string_view rest = text::trim(line);
    for (auto gap = rest.find("  "); gap != std::string_view::npos; gap = rest.find("  ")) {
      tabbed.append(rest.substr(0, gap)) += '\t';
      rest = text::trim(rest.substr(gap));
    }
    tabbed.append(rest) += '\n';
  }
  const auto header = find_header(tabbed, "\t", [](const HeaderRow& row) {
    return std::ranges::none_of(row.names, [](const auto& name) { return name.ends_with(':'); }) &&
           heads_figures(row) && says_something(row);
  });
  if (!header) return std::nullopt;
  if (text::join(header->names, " ").starts_with("Benchmark Time CPU Iterations")) {
    throw text::InputError(
        ": it is what Google Benchmark shows on the screen; save its JSON with --benchmark_out");
  }
  HeadedTable table = table_under(*header);
  drop_prose(table);
  // The names may have nothing above them.
  if (std::ranges::all_of(table.rows, [&](const text::CsvRow& row) {
        return row.cells.size() == table.header.size() + 1 && !is_figure_cell(row.cells[0]);
      }))
    table.header.emplace(table.header.begin());
  for (const text::CsvRow& row : table.rows) {
    if (row.cells.size() == table.header.size()) continue;
    throw text::InputError(fmt::format(
        ":{}: its cells do not line up with the header's; put two spaces between cells, and a dash "
        "in an empty one",
        row.line));
  }
  return table;
}

}  // namespace

std::optional<std::size_t> HeadedTable::find(const std::string& name) const {
  const auto found = std::ranges::find(header, text::lower(name), text::lower);
  if (found == header.end()) return std::nullopt;
  return found - header.begin();
}

std::string HeadedTable::cell(const text::CsvRow& row, std::optional<std::size_t> column) {
  return column && *column < row.cells.size() ? row.cells[*column] : "";
}

bool has_header(const std::string& text, const Cells& columns) {
  return find_named_header(text, columns).has_value();
}

std::optional<HeadedTable> find_table(const std::string& text, const Cells& columns) {
  const auto header = find_named_header(text, columns);
  if (!header) return std::nullopt;
  return table_under(*header);
}

std::optional<HeadedTable> find_any_table(const std::string& text, bool needs_known_word) {
  if (auto exported = find_phoronix_table(text)) return exported;
  // Commas come last, because numbers and names in other tables have them too.
  const auto header = find_header(text, "\t|;,", heads_figures);
  if (!header || (needs_known_word && text::contains(";,", {&header->separator, 1}) &&
                  !says_something(*header)))
    return find_aligned_table(text);
  HeadedTable table = table_under(*header);
  if (table.separator == '|') {
    std::ranges::transform(table.header, table.header.begin(), without_emphasis);
    for (text::CsvRow& row : table.rows)
      std::ranges::transform(row.cells, row.cells.begin(), without_emphasis);
  }
  drop_prose(table);
  return table;
}

}  // namespace mitibench::importers
