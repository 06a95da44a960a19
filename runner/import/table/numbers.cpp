#include "import/table/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "text/error.h"
#include "text/strings.h"

namespace mitibench::importers {
namespace {

/// The decimal mark that a number must be using. It is 0 if the number has none, or if the mark
/// could also be grouping digits, as in "1,234".
char evident_mark(const std::string& number) {
  const auto last = number.find_last_of(".,");
  if (last == std::string::npos) return 0;
  const char mark = number[last];
  const auto first = number.find_first_of(".,");
  if (first != last) {
    if (number[first] != mark) return mark;
    return mark == '.' ? ',' : '.';
  }
  const bool could_group = last >= 1 && last <= 3 && number[0] != '0' &&
                           number.size() == last + 4 &&
                           number.find_first_of("eE") == std::string::npos;
  return could_group ? '\0' : mark;
}

/// The decimal mark of a number, or 0 if it cannot be told. The number itself decides if it can,
/// then the `marks` that the rest of its column uses, and then the separator between the cells.
char decimal_mark_of(const std::string& number, const std::set<char>& marks, char separator) {
  if (const char own = evident_mark(number); own != 0) return own;
  if (!marks.empty()) return marks.size() == 1 ? *marks.begin() : '\0';
  if (separator == ';' && !text::contains(number, ".")) return ',';
  return separator == ',' && !text::contains(number, ",") ? '.' : '\0';
}

/// Whether any grouping marks stand every three digits.
bool is_well_grouped(const std::string& number, char decimal_mark) {
  const auto groups =
      text::split(number.substr(0, number.find(decimal_mark)), decimal_mark == '.' ? ',' : '.');
  return std::all_of(groups.begin() + 1, groups.end(),
                     [](auto& group) { return group.size() == 3; });
}

std::string without_spacing(std::string number) {
  for (const char* space : {" ", "\u202F", "\u2009", "'", "’"})
    number = text::replace_all(number, space, "");
  return number.starts_with('+') ? number.substr(1) : number;
}

/// The size of the number that the text starts with, with its grouping and its exponent.
std::size_t number_size(std::string_view text) {
  const auto is_digit = [&](std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
  };
  std::size_t size = 0;
  for (bool more = true; more;) {
    more = false;
    while (is_digit(size)) ++size;
    for (const std::string_view lead : {".", ",", " ", "\u202F", "\u2009", "'", "’", "e", "E", "e+",
                                        "E+", "e-", "E-", "+", "-"}) {
      const bool is_sign = lead == "+" || lead == "-";
      const bool may_lead = size == 0 ? is_sign || lead == "." || lead == "," : !is_sign;
      if (!may_lead || !text.substr(size).starts_with(lead) || !is_digit(size + lead.size()))
        continue;
      size += lead.size() + 1;
      more = true;
      break;
    }
  }
  return size > 0 && text.substr(size) == "." ? text.size() : size;
}

/// Whether the number's one mark could be either kind.
bool is_in_doubt(const std::string& number) {
  return evident_mark(number) == 0 && number.find_first_of(".,") != std::string::npos;
}

/// The decimal marks that the columns evidently use. Failing that, percentages anywhere in the
/// table tell, since they are never versions or dates.
std::set<char> marks_in(const HeadedTable& table, const std::vector<std::size_t>& columns) {
  std::set<char> marks;
  for (const text::CsvRow& row : table.rows) {
    for (const std::size_t column : columns) {
      for (const FigureText& figure : split_figures(HeadedTable::cell(row, column)))
        marks.insert(evident_mark(figure.number));
    }
  }
  marks.erase(0);
  if (!marks.empty() || table.separator == ',' || table.separator == ';') return marks;
  for (const text::CsvRow& row : table.rows) {
    for (const std::string& cell : row.cells) {
      if (const auto figures = split_figures(cell); !figures.empty() && figures[0].unit == "%")
        marks.insert(evident_mark(figures[0].number));
    }
  }
  marks.erase(0);
  return marks;
}

/// What the figures of a row say about one whose mark is in doubt.
struct RowEvidence {
  /// If several all have one doubtful mark, the change is the same whichever way they are read.
  bool all_alike = false;
  std::map<std::string, std::int64_t> largest_whole;  ///< by unit

  explicit RowEvidence(const std::vector<std::vector<FigureText>>& cells) {
    std::set<char> forms;
    std::size_t count = 0;
    for (const std::vector<FigureText>& cell : cells) {
      for (const FigureText& figure : cell) {
        ++count;
        forms.insert(is_in_doubt(figure.number) ? figure.number[figure.number.find_first_of(".,")]
                                                : '0');
        std::int64_t& largest = largest_whole[figure.unit];
        largest = std::max(largest, text::parse_integer(figure.number).value_or(0));
      }
    }
    all_alike = count > 1 && forms.size() == 1;
  }
};

/// Nothing if it is no number. Throws InputError if its mark cannot be told.
std::optional<double> value_of(const FigureText& figure, char mark, const RowEvidence& beside,
                               int line, std::string& assumed) {
  const std::string& number = figure.number;
  if (is_in_doubt(number)) {
    if (mark == 0 && beside.all_alike) {
      mark = '.';
      assumed = number;
    }
    // Beside 987, the number 1.012 is more likely to be over a thousand, whatever other rows do.
    const auto whole = text::parse_integer(number.substr(0, number.find(mark))).value_or(0);
    if (mark == 0 || (number.find(mark) != std::string::npos &&
                      beside.largest_whole.at(figure.unit) > 100 * whole)) {
      throw text::InputError(fmt::format(
          ":{}: '{}' may or may not have a decimal mark; add a digit after the mark, or remove it",
          line, number));
    }
  }
  std::string plain = text::replace_all(number, mark == ',' ? "." : ",", "");
  std::ranges::replace(plain, ',', '.');
  // What follows the number may be a unit, but not more digits, as in "1:30" or "10-12".
  if (!is_well_grouped(number, mark == ',' ? ',' : '.') ||
      figure.unit.find_first_of("0123456789") != std::string::npos)
    return std::nullopt;
  return text::parse_real(plain);
}

/// Whether brackets hold a change or a spread, such as "(1.67x slower)".
bool is_derived(const std::string& brackets) {
  const std::string inside = brackets.substr(1);
  return brackets.ends_with("%)") || text::contains(brackets, "±") ||
         (number_size(inside) > 0 && inside.substr(number_size(inside)).starts_with('x'));
}

std::optional<FigureText> split_figure(const std::string& cell) {
  const std::size_t size = number_size(cell);
  if (size == 0) return std::nullopt;
  std::string unit(text::trim(std::string_view(cell).substr(size)));
  // A spread, and a change in brackets or after a colon, are derived from the figure.
  if (unit.ends_with(" slower") || unit.ends_with(" faster"))
    unit.resize(std::min(unit.find(": "), unit.size()));
  if (const auto open = unit.rfind('('); open != std::string::npos && is_derived(unit.substr(open)))
    unit.resize(open);
  for (const std::string_view sign : {"±", "+/-", "+-"}) {
    const auto at = unit.find(sign);
    if (at == std::string::npos) continue;
    const std::string_view spread = text::trim(std::string_view(unit).substr(at + sign.size()));
    const std::string after(text::trim(spread.substr(number_size(spread))));
    unit = text::trim(unit.substr(0, at)).empty() && after != "%" ? after : unit.substr(0, at);
  }
  return FigureText{without_spacing(cell.substr(0, size)), std::string(text::trim(unit))};
}

}  // namespace

std::vector<FigureText> split_figures(const std::string& cell) {
  const auto first = split_figure(cell);
  if (!first) return {};
  if (first->unit.find_first_of("/,;") == std::string::npos) return {*first};
  std::string listed = cell;
  for (const char* gap : {" / ", ", ", "; "}) listed = text::replace_all(listed, gap, "\n");
  std::vector<FigureText> repeats;
  for (const std::string& part : text::split(listed, '\n')) {
    const auto figure = split_figure(part);
    if (!figure) return {*first};
    repeats.push_back(*figure);
  }
  // Two figures are more often different things, such as reads and writes.
  if (repeats.size() < 3) return {*first};
  for (FigureText& figure : repeats) {
    if (!figure.unit.empty() && figure.unit != repeats.back().unit) return {*first};
    figure.unit = repeats.back().unit;
  }
  return repeats;
}

bool says_no_figure(const std::string& cell) {
  static const std::vector<std::string> words =
      text::words("nan -nan n/a na - -- – — ? null skipped failed dnf");
  return cell.empty() || cell == "not significant" ||
         std::ranges::count(words, text::lower(cell)) > 0;
}

TableNumbers read_numbers(const HeadedTable& table, const std::vector<std::size_t>& columns) {
  const std::set<char> marks = marks_in(table, columns);
  TableNumbers numbers;
  for (const text::CsvRow& row : table.rows) {
    std::vector<std::vector<FigureText>> figures;
    figures.reserve(columns.size());
    for (const std::size_t column : columns)
      figures.push_back(split_figures(HeadedTable::cell(row, column)));
    const RowEvidence beside(figures);
    for (std::size_t i = 0; CellNumbers & read : numbers.cells.emplace_back(columns.size())) {
      for (const FigureText& figure : figures[i]) {
        const char mark = decimal_mark_of(figure.number, marks, table.separator);
        if (const auto value = value_of(figure, mark, beside, row.line, numbers.assumed))
          read.values.push_back(*value);
        read.unit = figure.unit;
      }
      const std::string cell = HeadedTable::cell(row, columns[i]);
      if (read.values.size() < std::max<std::size_t>(figures[i].size(), 1) &&
          !says_no_figure(cell)) {
        throw text::InputError(
            fmt::format(":{}: the value '{}' under '{}' is not a number; correct it, or keep one "
                        "table to a file",
                        row.line, cell, table.header.at(columns[i])));
      }
      ++i;
    }
  }
  return numbers;
}

}  // namespace mitibench::importers
