#include "text/unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <boost/nowide/utf/convert.hpp>
#include <iterator>

#include "text/error.h"
#include "text/strings.h"

namespace mitibench::text {
namespace {

namespace utf = boost::nowide::utf;

template <typename To, typename From>
std::basic_string<To> transcode(std::basic_string_view<From> text) {
  return utf::convert_string<To>(text.data(), text.data() + text.size());
}

/// Removes the first character from `text` and returns it, or nothing if it is not UTF-8.
std::optional<char32_t> take_character(std::string_view& text) {
  const char* next = text.data();
  const auto code = utf::utf_traits<char>::decode(next, text.data() + text.size());
  const bool valid = code != utf::illegal && code != utf::incomplete;
  text.remove_prefix(valid ? static_cast<std::size_t>(next - text.data()) : 1);
  if (!valid) return std::nullopt;
  return code;
}

std::string from_utf16(std::string_view bytes, boost::endian::order order) {
  std::u16string units(bytes.size() / 2, u'\0');
  bytes.copy(reinterpret_cast<char*>(units.data()), units.size() * 2);
  for (char16_t& unit : units)
    unit = boost::endian::conditional_reverse<std::uint16_t>(unit, order,
                                                             boost::endian::order::native);
  return transcode<char, char16_t>(units);
}

bool has_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::size_t columns_of(char32_t c) {
  const auto in = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  if (in(0x300, 0x36F) || in(0x200B, 0x200F) || in(0xFE00, 0xFE0F)) return 0;
  const bool wide = in(0x1100, 0x115F) || in(0x2E80, 0xA4CF) || in(0xAC00, 0xD7A3) ||
                    in(0xF900, 0xFAFF) || in(0xFF00, 0xFF60) || in(0x1F300, 0x1FAFF) ||
                    in(0x20000, 0x3FFFD);
  return wide ? 2 : 1;
}

}  // namespace

std::filesystem::path to_path(std::string_view utf8) {
  // Where paths are bytes they pass through untouched, so that any file can be named.
  if constexpr (std::is_same_v<std::filesystem::path::value_type, char>) return utf8;
  return widen(utf8);
}

std::string to_utf8(const std::filesystem::path& path) {
  const auto text = path.u8string();
  return {text.begin(), text.end()};
}

std::wstring widen(std::string_view utf8) {
  return transcode<wchar_t>(utf8);
}

std::string narrow(std::wstring_view wide) {
  return transcode<char>(wide);
}

std::string decode_text(std::string_view bytes) {
  using boost::endian::order;
  std::string text = has_utf16_mark(bytes)
                         ? from_utf16(bytes, bytes[0] == '\xFF' ? order::little : order::big)
                         : transcode<char>(bytes);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  text = replace_all(std::move(text), "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

void require_unicode(std::string_view bytes, const std::string& file) {
  if (has_utf16_mark(bytes)) return;
  for (int line = 1; !bytes.empty();) {
    const char32_t c = take_character(bytes).value_or(0);
    if (c == '\n') ++line;
    if (c != 0) continue;
    throw InputError(fmt::format(
        "{}:{}: this is not text in UTF-8, or in UTF-16 with a byte order mark. Save it as UTF-8: "
        "in Notepad under Save As > Encoding, or in Excel as 'CSV UTF-8'",
        file, line));
  }
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char32_t c = take_character(text).value_or(0xFFFD);
    if (c < 0x20 || (c >= 0x7F && c < 0xA0)) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned>(c));
    } else {
      utf::utf_traits<char>::encode(c, std::back_inserter(result));
    }
  }
  return result;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += columns_of(take_character(text).value_or('?'));
  return width;
}

std::size_t prefix_fitting(std::string_view text, std::size_t columns) {
  std::size_t width = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t before = text.size() - rest.size();
    width += columns_of(take_character(rest).value_or('?'));
    if (width > columns) return before;
  }
  return text.size();
}

}  // namespace mitibench::text
