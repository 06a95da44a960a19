#include "pattern.h"

#include <pcre2.h>

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace mitibench::command {
namespace {

/// Where ECMAScript and Perl differ, these choose ECMAScript, as in \u0041 and [^].
constexpr std::uint32_t kAsEcmaScript =
    PCRE2_ALT_BSUX | PCRE2_ALLOW_EMPTY_CLASS | PCRE2_MATCH_UNSET_BACKREF | PCRE2_ALT_CIRCUMFLEX;
/// Enough for .* to cross the longest output that is read, several times.
constexpr std::uint32_t kMostSteps = 100'000'000;
constexpr std::uint32_t kMostKibibytes = 256 * 1024;

template <typename T>
std::unique_ptr<T, void (*)(T*)> owned(T* made, void (*release)(T*)) {
  if (made == nullptr) throw std::bad_alloc();
  return {made, release};
}

PCRE2_SPTR bytes_of(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.data());
}

std::string words_for(int error) {
  std::array<PCRE2_UCHAR, 256> words{};
  pcre2_get_error_message(error, words.data(), words.size());
  return reinterpret_cast<const char*>(words.data());
}

}  // namespace

Pattern::Pattern(std::string_view expression) {
  const auto context = owned(pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
  pcre2_set_newline(context.get(), PCRE2_NEWLINE_ANYCRLF);
  int error = 0;
  PCRE2_SIZE offset = 0;
  code_.reset(pcre2_compile(bytes_of(expression), expression.size(),
                            PCRE2_MULTILINE | kAsEcmaScript, &error, &offset, context.get()),
              pcre2_code_free);
  if (!code_) {
    throw std::invalid_argument("match is not a regular expression: " + words_for(error) +
                                ", after " + std::to_string(offset) + " characters");
  }
}

bool Pattern::has_group() const {
  std::uint32_t groups = 0;
  pcre2_pattern_info(code_.get(), PCRE2_INFO_CAPTURECOUNT, &groups);
  return groups > 0;
}

std::vector<std::string_view> Pattern::groups_in(std::string_view text, std::size_t most) const {
  const auto limits = owned(pcre2_match_context_create(nullptr), pcre2_match_context_free);
  pcre2_set_match_limit(limits.get(), kMostSteps);
  pcre2_set_heap_limit(limits.get(), kMostKibibytes);
  const auto match =
      owned(pcre2_match_data_create_from_pattern(code_.get(), nullptr), pcre2_match_data_free);
  // The start and end of the match, followed by those of each group.
  const PCRE2_SIZE* edges = pcre2_get_ovector_pointer(match.get());

  std::vector<std::string_view> groups;
  for (std::size_t from = 0; groups.size() < most;) {
    // An empty match must not be found again.
    const int found =
        pcre2_match(code_.get(), bytes_of(text), text.size(), from,
                    groups.empty() ? 0 : PCRE2_NOTEMPTY_ATSTART, match.get(), limits.get());
    if (found == PCRE2_ERROR_NOMATCH) break;
    if (found < 0) {
      throw std::runtime_error("match is too much work on this output (" + words_for(found) +
                               "); use a simpler pattern, with no repeat inside a repeat");
    }
    const bool took_part = found > 1 && edges[2] != PCRE2_UNSET;
    groups.push_back(took_part ? text.substr(edges[2], edges[3] - edges[2]) : text.substr(0, 0));
    from = edges[1];
  }
  return groups;
}

}  // namespace mitibench::command
