// Inside the program all text is UTF-8. These functions convert it on the way in and out.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace mitibench::text {

std::filesystem::path to_path(std::string_view utf8);
std::string to_utf8(const std::filesystem::path& path);
std::wstring widen(std::string_view utf8);
std::string narrow(std::wstring_view wide);

/// Bytes as valid UTF-8 with LF line ends. They are read as UTF-8, unless a byte order mark says
/// UTF-16. Whatever is not valid becomes U+FFFD.
std::string decode_text(std::string_view bytes);
/// Throws InputError, which says how to save the file, if decode_text() would not read it whole.
void require_unicode(std::string_view bytes, const std::string& file);

/// Text that is safe on one line of a terminal: control characters become visible escapes.
std::string printable(std::string_view text);

/// How many columns of a terminal the text takes.
std::size_t display_width(std::string_view text);
/// Bytes in the longest prefix of whole characters that fits in `columns`.
std::size_t prefix_fitting(std::string_view text, std::size_t columns);

}  // namespace mitibench::text
