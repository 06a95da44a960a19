#include "import/tools/tool_json.h"

#include <fmt/format.h>

#include <algorithm>

#include "text/error.h"
#include "text/strings.h"

namespace mitibench::importers {
namespace {

/// A line that is nothing but JSON's tokens.
struct JsonLine {
  std::string text;
  int depth_change = 0;
};

std::size_t string_size(std::string_view text) {
  for (std::size_t i = 1; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text[i] == '"') return i + 1;
  }
  return 0;
}

/// A number or literal as JSON spells it; empty if the word is neither.
std::string_view bare_token(std::string_view word) {
  if (text::parse_real(word) || word == "null" || word == "true" || word == "false") return word;
  const std::string name = text::lower(word.substr(word.starts_with('-') ? 1 : 0));
  return name == "nan" || name == "inf" || name == "infinity" ? "null" : "";
}

std::optional<JsonLine> as_json_line(std::string_view line) {
  JsonLine result;
  while (!(line = text::trim(line)).empty()) {
    const char c = line.front();
    const bool bare = !text::contains("{}[],:\"", line.substr(0, 1));
    std::size_t size = c == '"' ? string_size(line) : 1;
    if (bare) size = std::min(line.find_first_of(" \t{}[],:\""), line.size());
    const std::string_view token = bare ? bare_token(line.substr(0, size)) : line.substr(0, size);
    if (token.empty()) return std::nullopt;
    line.remove_prefix(size);
    if (c == '{' || c == '[') ++result.depth_change;
    if (c == '}' || c == ']') --result.depth_change;
    result.text.append(token).append(" ");
  }
  return result;
}

/// The lines of the JSON object, without the lines around and between them.
std::string salvage_json(const std::string& text) {
  std::string kept;
  int depth = 0;
  bool ended = false;
  int number = 0;
  // Dropped lines leave their line end, so that an error's position still holds.
  for (std::string_view rest = text; !rest.empty(); kept += '\n') {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    ++number;
    const auto json = as_json_line(line);
    if (!json && depth > 0 && text::trim(line).starts_with('"')) {
      throw text::InputError(fmt::format(":{}: this line is not valid JSON", number));
    }
    if (!json || (depth == 0 && !json->text.starts_with('{'))) continue;
    if (ended)
      throw text::InputError(
          fmt::format(":{}: a second report starts here; keep one to a file", number));
    kept += json->text;
    depth += json->depth_change;
    ended = depth <= 0;
    depth = std::max(depth, 0);
  }
  if (!ended) throw text::InputError(": its JSON is cut off or damaged; run the tool again");
  return kept;
}

}  // namespace

text::Json parse_tool_json(const std::string& text) {
  const std::string salvaged = salvage_json(text);
  try {
    return text::parse_json(salvaged);
  } catch (const text::InputError& error) {
    throw text::InputError(fmt::format(": {}", error.what()));
  }
}

}  // namespace mitibench::importers
