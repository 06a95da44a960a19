#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace mitibench::store {

/// A file whose kind is judged by its start before the rest is read. It is opened once and read
/// forwards, so it may be a pipe. Failures throw InputError.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& file);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Whether it starts as a result does, in UTF-8 or UTF-16.
  [[nodiscard]] bool is_result() const { return is_result_; }

  /// All its bytes. Throws if there are more than `limit_bytes`.
  std::string all(std::size_t limit_bytes) &&;
  /// Its first `count` bytes, or all if it is shorter. Valid until anything else is read.
  std::string_view first(std::size_t count);
  /// The next few whole lines of a result, as UTF-8 with LF line ends. Empty at the end.
  std::string next_lines();

 private:
  /// Adds a block to the buffer. Returns false at the end of the file.
  bool read_block();

  std::string name_;
  std::ifstream stream_;
  std::string buffer_;  ///< bytes that were read but not yet handed out
  bool is_result_ = false;
  bool needs_decoding_ = false;
};

}  // namespace mitibench::store
