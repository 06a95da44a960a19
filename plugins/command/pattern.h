// Regular expressions, through PCRE2. It keeps its state on the heap, so no length of text can
// overflow the stack.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

struct pcre2_real_code_8;

namespace mitibench::command {

/// A regular expression as ECMAScript writes one. ^ and $ match at each line.
class Pattern {
 public:
  /// Throws std::invalid_argument, which says what is wrong and where.
  explicit Pattern(std::string_view expression);

  [[nodiscard]] bool has_group() const;
  /// The first group of each match, up to `most` of them, as parts of `text`. A group that took no
  /// part in its match is empty. Throws if the search takes too many steps or too much memory.
  [[nodiscard]] std::vector<std::string_view> groups_in(std::string_view text,
                                                        std::size_t most) const;
  [[nodiscard]] bool is_in(std::string_view text) const { return !groups_in(text, 1).empty(); }

 private:
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace mitibench::command
