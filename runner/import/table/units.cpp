#include "import/table/units.h"

#include <fmt/format.h>

#include <cmath>

#include "import/table/headings.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::importers {
namespace {

/// Whether the words stand in the text more often than in its table.
bool is_in_prose(const std::string& words, const std::string& text, const HeadedTable& table) {
  const auto count_in = [&](const std::string& part) {
    return part.size() - text::replace_all(text::lower(part), words, "").size();
  };
  std::size_t in_table = count_in(text::join(table.header, "\n"));
  for (const text::CsvRow& row : table.rows) in_table += count_in(text::join(row.cells, "\n"));
  return count_in(text) > in_table;
}

/// Splits "MB/s", "GiB/s" or "k ops/s" into the size of its prefix and the rest.
std::pair<double, std::string> split_prefix(const std::string& unit) {
  const auto power =
      unit.empty() ? std::string::npos : std::string_view("kmgt").find(text::lower(unit).front());
  const bool binary = unit.size() > 1 && unit[1] == 'i';
  const std::string rest = unit.substr(std::min<std::size_t>(unit.size(), binary ? 2 : 1));
  const bool is_prefix =
      power != std::string::npos && unit.front() != 'm' &&
      (rest.starts_with(' ') || rest == "B/s" || rest == "b/s" || rest == "bit/s");
  if (!is_prefix) return {1, unit};
  return {std::pow(binary ? 1024.0 : 1000.0, static_cast<double>(power + 1)),
          std::string(text::trim(rest))};
}

/// Whether the test's name suggests the other direction than its unit has.
bool contradicts(const std::string& test, const model::FigureUnit& unit) {
  const std::string name = text::lower(test);
  if (unit.name == "ns")
    return text::contains(name, "battery life") || text::contains(name, "battery run");
  return unit.name == "score" && (name.ends_with(" time") || text::contains(name, "latency"));
}

}  // namespace

TableUnits::TableUnits(const HeadedTable& table, const TableLayout& layout, std::string given,
                       const std::string& text)
    : table_(table), layout_(layout), given_(std::move(given)) {
  if (!text::contains(text::lower(text), " is better") || layout.is_explicit) return;
  const auto says = [&](const std::string& word) {
    return is_in_prose(word + " is better", text, table);
  };
  const bool higher = says("higher") || says("more");
  if (higher != (says("lower") || says("less"))) prose_says_higher_ = higher;
}

/// The most specific place that gives a unit decides it.
std::string TableUnits::typed_unit(const text::CsvRow& row, const ValueColumn& value,
                                   const std::string& in_cell, const std::string& in_row) const {
  // "Score" is a unit only for want of any other.
  const bool only_score = text::lower(value.unit) == "score";
  std::vector<std::string> places{in_cell, HeadedTable::cell(row, layout_.unit), given_,
                                  only_score ? "" : value.unit};
  std::erase(places, "");
  if (places.empty() && !layout_.names.empty()) {
    places = {unit_in_name(HeadedTable::cell(row, layout_.names[0])), in_row,
              read_heading(table_.header[layout_.names[0]]).unit};
  }
  places.push_back(in_row);
  if (text::contains(text::lower(table_.header[value.column]), "score"))
    places.emplace_back("score");
  std::erase(places, "");
  if (places.empty()) {
    throw text::InputError(fmt::format(
        ":{}: the figure under '{}' has no known unit, so which way is better is unknown; import "
        "the file with --unit, such as --unit ms or --unit points, or put the unit in brackets in "
        "the header or the name",
        row.line, table_.header[value.column]));
  }
  // The flag may add a direction to the table's own unit.
  return text::lower(given_).starts_with(text::lower(places[0]) + " (") ? given_ : places[0];
}

model::FigureUnit TableUnits::directed(const text::CsvRow& row, const std::string& typed) const {
  const std::string direction = text::lower(HeadedTable::cell(row, layout_.direction));
  for (const char* word : {"higher", "more", "hib", "up", "↑"}) {
    if (direction.starts_with(word)) return model::figure_unit(typed, true);
  }
  for (const char* word : {"lower", "less", "lib", "down", "↓"}) {
    if (direction.starts_with(word)) return model::figure_unit(typed, false);
  }
  if (!direction.empty())
    throw text::InputError(
        fmt::format(":{}: '{}' is no direction; write higher or lower", row.line, direction));
  const auto unit = model::figure_unit(typed);
  if (!unit)
    throw text::InputError(fmt::format(":{}: {}", row.line, model::unknown_unit_message(typed)));
  if (prose_says_higher_ == !unit->higher_is_better &&
      !text::contains(text::lower(typed), " better")) {
    throw text::InputError(fmt::format(
        ":{0}: the text says that {1} is better, which is not usual for '{2}'; write the unit as "
        "'{2} ({1} is better)' or give that with --unit, or remove those words",
        row.line, unit->higher_is_better ? "lower" : "higher", typed));
  }
  return *unit;
}

model::FigureUnit TableUnits::of(const text::CsvRow& row, const ValueColumn& value,
                                 const std::string& test, const std::string& in_cell,
                                 const std::string& in_row) {
  const std::string typed = typed_unit(row, value, in_cell, in_row);
  model::FigureUnit unit = directed(row, typed);
  if (!layout_.is_explicit && !layout_.direction &&
      !text::contains(text::lower(typed), " better") && contradicts(test, unit)) {
    throw text::InputError(fmt::format(
        ":{}: it is not clear which way is better in '{}'; add a column named Better, with higher "
        "or lower in this row",
        row.line, test));
  }
  const std::string& first = first_units_.emplace(test, unit.name).first->second;
  const auto [size, rest] = split_prefix(unit.name);
  if (const auto [first_size, first_rest] = split_prefix(first);
      rest == first_rest && first != unit.name) {
    unit.scale *= size / first_size;
    unit.name = first;
  }
  return unit;
}

}  // namespace mitibench::importers
