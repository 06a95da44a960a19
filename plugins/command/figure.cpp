#include "figure.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>

namespace mitibench::command {
namespace {

using Json = nlohmann::json;

/// Reads a parameter that may be left out. `Choice` has a value for that, then one for each word.
template <typename Choice>
Choice choice_of(const sdk::Host& host, const std::string& name, const std::string& one,
                 const std::string& other) {
  const std::string given = host.text(name.c_str());
  if (given.empty()) return Choice::not_given;
  if (given != one && given != other)
    throw std::invalid_argument(name + " must be " + one + " or " + other);
  return static_cast<Choice>(given == one ? 1 : 2);
}

/// The value in each JSON document that has it, up to `most` of them. Tools such as fio print notes
/// around theirs, so a document may start on any line.
std::vector<Json> values_at(const std::string& text, const Json::json_pointer& pointer,
                            std::size_t most) {
  // What follows a false start is read again, which could otherwise take hours.
  constexpr std::streamoff kMostReadAgain = 4 * Output::kMostBytes;
  std::streamoff read_again = 0;
  std::vector<Json> values;
  std::istringstream lines(text);
  while (values.size() < most && lines >> std::ws && !lines.eof()) {
    const std::streampos start = lines.tellg();
    if (lines.peek() == '{' || lines.peek() == '[') {
      try {
        Json document;
        lines >> document;
        if (document.contains(pointer)) values.push_back(std::move(document[pointer]));
        continue;
      } catch (const Json::exception&) {
        lines.clear();
        read_again += lines.tellg() - start;
        lines.seekg(start);
      }
    }
    if (read_again > kMostReadAgain)
      throw std::runtime_error("the command printed too much broken JSON; make it print less");
    lines.ignore(static_cast<std::streamsize>(text.size()), '\n');
  }
  return values;
}

bool all_are(const std::vector<double>& figures, double figure) {
  return std::ranges::count(figures, figure) == std::ssize(figures);
}

}  // namespace

FigureReader::FigureReader(const sdk::Host& host)
    : pointer_(host.text("json")),
      pick_(choice_of<Pick>(host, "pick", "first", "last")),
      decimal_mark_(choice_of<DecimalMark>(host, "decimal_mark", "point", "comma")) {
  const std::string pattern = host.text("match");
  if (!pattern.empty() && !pointer_.empty())
    throw std::invalid_argument("give match or json, not both");
  if (!pattern.empty()) pattern_.emplace(pattern);
  try {
    [[maybe_unused]] const Json::json_pointer checked(pointer_);
  } catch (const Json::exception&) {
    throw std::invalid_argument("json must be a JSON Pointer, such as /jobs/0/read/iops");
  }
  if (pattern_ && !pattern_->has_group())
    throw std::invalid_argument("match needs brackets round the figure, as in 'IOPS=([0-9.]+k?)'");
  if (is_wanted() && host.text("unit").empty())
    throw std::invalid_argument("give the figure's unit too, such as IOPS, MB/s or ms");
  for (const char* name : {"unit", "pick", "decimal_mark"}) {
    if (!is_wanted() && !host.text(name).empty()) {
      throw std::invalid_argument(std::string(name) +
                                  " needs match or json, which say where the figure is");
    }
  }
}

double FigureReader::read(const Output& output) const {
  if (std::max(output.standard.size(), output.errors.size()) > Output::kMostBytes)
    throw std::runtime_error("the command printed over 16 MiB; make it print less");
  auto figures = pattern_ ? matched_in(output.standard) : pointed_at_in(output.standard);
  const bool in_standard = !figures.empty();
  if (pattern_ && !in_standard) figures = matched_in(output.errors);
  if (figures.empty()) {
    throw std::runtime_error(pattern_ ? "the command printed nothing that match fits"
                                      : "the command printed no JSON that holds " + pointer_);
  }
  const double figure = figures.front();
  if (!all_are(figures, figure)) {
    throw std::runtime_error("the command printed " + std::to_string(figures.size()) +
                             " figures, and they differ; add 'pick: first' or 'pick: last' to "
                             "say which counts");
  }
  if (pattern_ && in_standard && pick_ == Pick::not_given &&
      !all_are(matched_in(output.errors), figure)) {
    throw std::runtime_error(
        "the command printed different figures on stdout and stderr; add 'pick: first' or "
        "'pick: last' to take stdout's, or make match narrower");
  }
  if (!(figure > 0) || !std::isfinite(figure))
    throw std::runtime_error("the command's figure is not above 0, so it measured nothing");
  return figure;
}

std::size_t FigureReader::most_to_find() const {
  return pick_ == Pick::first ? 1 : SIZE_MAX;
}

std::vector<double> FigureReader::matched_in(const std::string& text) const {
  std::vector<std::string_view> groups = pattern_.value().groups_in(text, most_to_find());
  if (pick_ == Pick::last && !groups.empty()) groups.erase(groups.begin(), groups.end() - 1);
  std::vector<double> figures;
  for (const std::string_view group : groups) {
    if (cuts_a_number(text, group)) {
      throw std::runtime_error(
          "match takes only part of a number; let its brackets hold all of it, with any "
          "commas, decimals, exponent, k, M or G");
    }
    figures.push_back(number_in(group, decimal_mark_));
  }
  return figures;
}

std::vector<double> FigureReader::pointed_at_in(const std::string& text) const {
  std::vector<Json> values = values_at(text, Json::json_pointer(pointer_), most_to_find());
  if (pick_ == Pick::last && !values.empty()) values.erase(values.begin(), values.end() - 1);
  std::vector<double> figures;
  figures.reserve(values.size());
  for (const Json& value : values) {
    figures.push_back(
        value.is_number()
            ? value.get<double>()
            : number_in(value.is_string() ? value.get<std::string>() : "", decimal_mark_));
  }
  return figures;
}

}  // namespace mitibench::command
