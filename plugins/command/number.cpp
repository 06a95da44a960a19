#include "number.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <stdexcept>
#include <string>

#include "pattern.h"

namespace mitibench::command {
namespace {

std::optional<double> with_decimal_point(std::string_view text) {
  static const Pattern kNumber(
      R"(\A\s*\+?([1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|-?[\d.]+(?:[eE][-+]?\d+)?) ?[kKMG]?\s*\z)");
  const auto groups = kNumber.groups_in(text, 1);
  if (groups.empty()) return std::nullopt;
  std::string digits(groups.front());
  std::erase(digits, ',');
  double number = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, number).ptr != end) return std::nullopt;
  const auto has = [&](const char* any) {
    return text.find_first_of(any) != std::string_view::npos;
  };
  return number * (has("G") ? 1e9 : has("M") ? 1e6 : has("kK") ? 1e3 : 1);
}

std::optional<double> with_decimal_comma(std::string_view text) {
  std::string swapped(text);
  for (char& c : swapped) c = c == ',' ? '.' : c == '.' ? ',' : c;
  return with_decimal_point(swapped);
}

}  // namespace

double number_in(std::string_view text, DecimalMark mark) {
  const auto by_point = with_decimal_point(text);
  const auto by_comma = with_decimal_comma(text);
  if (mark == DecimalMark::not_given && by_point && by_comma && std::ranges::count(text, ',') > 0) {
    throw std::runtime_error(
        "the figure's comma may separate thousands or decimals; add 'decimal_mark: point' if "
        "1,234 means 1234, or 'decimal_mark: comma' if it means 1.234");
  }
  if (const auto number = mark == DecimalMark::comma ? by_comma : by_point) return *number;
  if (by_comma) {
    throw std::runtime_error(
        "the figure is not a number, unless its decimal mark is a comma; if so, set "
        "'decimal_mark: comma'");
  }
  throw std::runtime_error(mark == DecimalMark::comma
                               ? "the figure is not a number such as 4975, 4.975,2 or 19,3k, "
                                 "which 'decimal_mark: comma' asks for"
                               : "the figure is not a number such as 4975, 4,975.2 or 19.3k");
}

bool cuts_a_number(std::string_view text, std::string_view part) {
  // A line break marks the edge, among the characters on either side of it.
  static const Pattern kJoinedBefore(R"((\d[.,]?|\d[eE][-+]?|[\s=:][-.])\n[\d.])");
  static const Pattern kJoinedAfter(R"([\d.]\n([.,]?\d|[eE][-+]?\d|[kKMG]\b))");
  // Some locales separate thousands with an apostrophe or a no-break space.
  static const Pattern kAtThousands(R"(\d(?=\D*\n)\n?(?:'|\xE2\x80[\x99\xAF]|\xC2?\xA0)\n?\d{3})");
  const auto is_joined = [&](const Pattern& joined, std::size_t edge) {
    const std::size_t start = edge - std::min<std::size_t>(edge, 4);
    std::string around(text.substr(start, edge - start + 6));
    std::ranges::replace(around, '\n', ' ');
    around.insert(edge - start, 1, '\n');
    return joined.is_in(around) || kAtThousands.is_in(around);
  };
  const auto begin = static_cast<std::size_t>(part.data() - text.data());
  return !part.empty() &&
         (is_joined(kJoinedBefore, begin) || is_joined(kJoinedAfter, begin + part.size()));
}

}  // namespace mitibench::command
