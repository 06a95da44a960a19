#include "store/input_file.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <utility>

#include "model/result_lines.h"
#include "text/error.h"
#include "text/files.h"
#include "text/unicode.h"
#include "text/units.h"

namespace mitibench::store {
namespace {

/// How far the first line is searched for the name of the format.
constexpr std::size_t kMaxStartBytes = 16 * text::kMiB;
constexpr std::size_t kMaxLineBytes = 1024 * text::kMiB;

}  // namespace

InputFile::InputFile(const std::filesystem::path& file) : name_(text::to_utf8(file)) {
  std::error_code ignored;
  if (std::filesystem::is_directory(file, ignored))
    throw text::InputError(name_ + " is a folder; name a file in it");
  stream_.open(file, std::ios::binary);
  if (!stream_) {
    throw text::InputError(fmt::format("cannot read {}: {}; check the path", name_,
                                       std::generic_category().message(errno)));
  }
  std::size_t searched = 0;
  while (buffer_.find('\n', searched) == std::string::npos && buffer_.size() < kMaxStartBytes) {
    searched = buffer_.size();
    if (!read_block()) break;
  }
  needs_decoding_ = !buffer_.starts_with("{\"") || buffer_.find('\r') < buffer_.find('\n');
  is_result_ = model::looks_like_result(needs_decoding_ ? text::decode_text(buffer_) : buffer_);
}

bool InputFile::read_block() {
  std::array<char, 65536> block{};
  stream_.read(block.data(), block.size());
  if (stream_.bad()) throw text::InputError(fmt::format("cannot read {} to its end", name_));
  buffer_.append(block.data(), static_cast<std::size_t>(stream_.gcount()));
  return stream_.gcount() > 0;
}

std::string_view InputFile::first(std::size_t count) {
  while (buffer_.size() < count && read_block()) {
  }
  return std::string_view(buffer_).substr(0, count);
}

std::string InputFile::all(std::size_t limit_bytes) && {
  if (first(limit_bytes + 1).size() > limit_bytes) {
    throw text::InputError(
        fmt::format("{} is over the limit of {} for such a file; is it the right one?", name_,
                    text::format_bytes(static_cast<double>(limit_bytes))));
  }
  return std::move(buffer_);
}

std::string InputFile::next_lines() {
  // A result that an editor has saved again is decoded in one piece.
  if (std::exchange(needs_decoding_, false)) {
    while (buffer_.size() <= kMaxLineBytes && read_block()) {
    }
    if (buffer_.size() > kMaxLineBytes)
      throw text::InputError(name_ + " is over 1 GiB; save it as plain UTF-8 with LF line ends");
    buffer_ = text::decode_text(buffer_);
  }
  std::size_t end = buffer_.rfind('\n') + 1;
  while (end == 0) {
    const std::size_t searched = buffer_.size();
    if (searched > kMaxLineBytes)
      throw text::InputError(name_ + " has a line over the limit of 1 GiB; is it damaged?");
    if (!read_block()) return std::exchange(buffer_, {});
    if (buffer_.find('\n', searched) != std::string::npos) end = buffer_.rfind('\n') + 1;
  }
  std::string lines = buffer_.substr(0, end);
  buffer_.erase(0, end);
  return lines;
}

}  // namespace mitibench::store
