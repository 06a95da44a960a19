#include "import/tools/tool_xml.h"

#include <fmt/format.h>

#include <algorithm>

#include "text/error.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::importers {

ToolXml::ToolXml(const std::string& text, const std::string& root) {
  constexpr std::ptrdiff_t kMostTags = 1'000'000;
  const auto refuse = [&](std::size_t offset, const std::string& why) {
    const auto line = std::ranges::count(std::string_view(text).substr(0, offset), '\n') + 1;
    return text::InputError(fmt::format(":{}: {}", line, why));
  };
  // pugixml would leave such an entity as it is, and so misread a name or a figure.
  if (const auto at = text.find("<!ENTITY"); at != std::string::npos)
    throw refuse(at, "it defines an XML entity, which is not expanded; use the tool's own file");
  if (std::ranges::count(text, '<') > kMostTags)
    throw text::InputError(": it is over the limit of 1,000,000 XML tags; split it");
  const std::string opening = '<' + root + '>';
  const std::string closing = "</" + root + '>';
  const auto start = text.find(opening);
  const auto end = text.find(closing, start);
  if (end == std::string::npos)
    throw text::InputError(": its XML is cut off; run the tool again, or copy all of its output");
  if (const auto second = text.find(opening, end); second != std::string::npos)
    throw refuse(second, "a second report starts here; keep one to a file");
  const pugi::xml_parse_result result =
      document_.load_buffer(&text[start], end + closing.size() - start,
                            pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
  if (!result) {
    throw refuse(start + result.offset,
                 fmt::format("its XML is damaged ({}); use the file as the tool wrote it",
                             result.description()));
  }
}

std::string text_in(pugi::xml_node node, const char* name) {
  // A character reference can stand for something that is no character.
  return text::decode_text(node.child(name).text().get());
}

std::optional<double> number_in(pugi::xml_node node, const char* name) {
  return text::parse_real(text_in(node, name));
}

}  // namespace mitibench::importers
