#include "import/table/headings.h"

#include <algorithm>
#include <array>

#include "model/figure_unit.h"
#include "text/strings.h"

namespace mitibench::importers {
namespace {

/// They are in the order of WordKind, with a space on each side of every word.
constexpr std::array<std::string_view, 14> kWordsOfKind{
    " name test tests benchmark benchmarks bench metric case workload operation op algo algorithm "
    "function command task application app game program item description scenario subtest ",
    " size bytes threads thread cores jobs depth qd bs blocksize block clients connections n "
    "length "
    "batch resolution level concurrency ",
    " unit units scale ",
    " trial run round rep repetition repeat iteration iter pass sample attempt try # no ",
    " side bios uefi firmware microcode ucode mitigation mitigations stage ",
    " kernel version config configuration state label build system setup setting settings variant "
    "mode os ",
    " note notes comment comments remark remarks date timestamp stamp source link url id ",
    " diff difference differenz différence delta δ Δ change regression ratio speedup slowdown "
    "slower faster "
    "gain loss cost overhead improvement impact penalty relative percent pct % vs ",
    " stddev stdev std sd σ error err variance cv ± min max ",
    " better direction proportion ",
    " mean average avg median geomean ",
    " value values score scores result results time latency throughput bandwidth rate speed "
    "duration "
    "elapsed runtime performance perf figure ",
    " read write reads writes single multi singlecore multicore user sys real wall copy compress "
    "decompress compression decompression encode decode p50 p90 p95 p99 ",
    " before after old new on off baseline base patched unpatched stock default enabled disabled "
    "mitigated unmitigated vulnerable pre post auto with without vorher nachher avant après ",
};

bool is_word_of(WordKind kind, const std::string& word) {
  return !word.empty() && !text::contains(word, " ") &&
         text::contains(kWordsOfKind.at(static_cast<std::size_t>(kind)), ' ' + word + ' ');
}

std::vector<std::string> label_words(const std::string& label) {
  std::string spaced = text::replace_all(text::lower(label), "%", " % ");
  std::ranges::replace_if(
      spaced, [](char c) { return text::contains("_-=:.,/()[]", std::string_view(&c, 1)); }, ' ');
  return text::words(spaced);
}

/// Splits "Time (ms)", "Time [ms]", "Time, ms", "Time in ms" or "time_ms" before its unit.
std::pair<std::string, std::string> split_unit(const std::string& text) {
  if (text.ends_with(')') || text.ends_with(']')) {
    const auto open = text.rfind(text.back() == ')' ? '(' : '[');
    if (open == std::string::npos) return {text, ""};
    const std::string before(text::trim(text.substr(0, open)));
    const std::string inside = text.substr(open + 1, text.size() - open - 2);
    if (!model::figure_unit(inside) || inside.find_first_of("0123456789") == 0) return {text, ""};
    // In "Time (ms) (lower is better)", the unit comes before the direction.
    const bool only_direction = text::words(inside).size() == 3 && inside.ends_with(" better");
    const auto [label, unit] =
        only_direction ? split_unit(before) : std::pair(before, std::string());
    return {label, unit.empty() ? inside : unit + ", " + inside};
  }
  // A rate such as "Read MB/s" would pass for a unit as a whole, so its last word is tried first.
  const auto gap = text.find_last_of(" _");
  if (gap != std::string::npos && !text::contains(text::lower(text), " per ") &&
      model::figure_unit(text.substr(gap + 1))) {
    std::string label = text.substr(0, gap);
    // In "Render for 10 min", the unit belongs to the number.
    if (text[gap] == ' ' && text::parse_real(label.substr(label.rfind(' ') + 1))) return {text, ""};
    if (label.ends_with(" in")) label.resize(label.size() - 3);
    return {label.substr(0, label.find_last_not_of(" ,") + 1), text.substr(gap + 1)};
  }
  // In "tps old" it stands before a side's name.
  const std::string first = text.substr(0, text.find_first_of(" _"));
  if (gap != std::string::npos && Heading{text.substr(first.size())}.is(WordKind::one_side) &&
      text::lower(first) != "min" && model::figure_unit(first))
    return {text.substr(first.size() + 1), first};
  // Alone, "Min" is the least of some figures.
  if (model::figure_unit(text) && text::lower(text) != "min") return {"", text};
  return {text, ""};
}

}  // namespace

bool Heading::is(WordKind kind) const {
  const std::vector<std::string> words = label_words(label);
  // These words add nothing, as in "BIOS version" and "Test name".
  const bool padded =
      words.size() == 2 &&
      text::contains(" name version revision size count number no ", ' ' + words[1] + ' ');
  return (words.size() == 1 || padded) && is_word_of(kind, words[0]);
}

bool Heading::has(WordKind kind) const {
  return std::ranges::any_of(label_words(label),
                             [&](const std::string& word) { return is_word_of(kind, word); });
}

Heading read_heading(const std::string& header) {
  const auto [label, unit] = split_unit(header.substr(0, 200));
  Heading heading{label, unit};
  // "Run 1" and "Before run #2" are single runs.
  const auto digits = label.find_last_not_of("0123456789") + 1;
  const std::string stem = label.substr(0, label.substr(0, digits).find_last_not_of(" #_") + 1);
  const auto last_word = stem.find_last_of(" _,") + 1;
  if (digits < label.size() && is_word_of(WordKind::round, text::lower(stem.substr(last_word)))) {
    heading.is_one_run = true;
    heading.label = stem.substr(0, stem.substr(0, last_word).find_last_not_of(" _,") + 1);
  }
  return heading;
}

std::string unit_in_name(const std::string& name) {
  const auto [label, unit] = split_unit(name.substr(0, 200));
  // A last word such as the "s" of "Class S" is not a unit, unless it is set off as one.
  const bool set_off = name.ends_with(')') || name.ends_with(']') || unit.size() > 1;
  return set_off ? unit : "";
}

bool is_header_word(const std::string& text) {
  const Heading heading = read_heading(text);
  for (std::size_t kind = 0; kind < kWordsOfKind.size(); ++kind) {
    if (heading.is(static_cast<WordKind>(kind))) return true;
  }
  return false;
}

}  // namespace mitibench::importers
