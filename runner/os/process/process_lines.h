#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mitibench::os {

/// What has arrived from a child.
struct Received {
  std::string replies;
  std::string output;

  std::optional<std::string> take_line() {
    const auto end = replies.find('\n');
    if (end == std::string::npos) return std::nullopt;
    std::string line = replies.substr(0, end);
    replies.erase(0, end + 1);
    return line;
  }

  void add_output(std::string_view text) {
    constexpr std::size_t kKeptBytes = 2000;
    output += text;
    if (output.size() > kKeptBytes) output.erase(0, output.size() - kKeptBytes);
  }
};

}  // namespace mitibench::os
