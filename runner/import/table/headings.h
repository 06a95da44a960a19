// What the words in a table's header say about its columns.
#pragma once

#include <cstdint>
#include <string>

namespace mitibench::importers {

enum class WordKind : std::uint8_t {
  name,        ///< Its cells name tests: "Benchmark".
  parameter,   ///< Its cells are part of each test's name: "Size".
  unit,        ///< Its cells are units.
  round,       ///< Its cells count repetitions: "Trial".
  side,        ///< Its cells name sides: "BIOS".
  maybe_side,  ///< Its cells name sides or tests: "Kernel".
  remark,      ///< It holds no figures to compare: "Notes".
  derived,     ///< Its figures are worked out from the others: "Diff".
  spread,      ///< Its figures describe the spread of others, even of one side: "Stddev".
  direction,   ///< Its cells say which way is better.
  average,     ///< Its figures are derived if the table also has single runs: "Mean".
  figure,      ///< It says no more than that it holds figures: "Score".
  measure,     ///< It says what was measured: "Read".
  one_side,    ///< It holds the figures of one side: "Before".
};

/// A header such as "Before run 2 (ms)", taken apart.
struct Heading {
  std::string label;  ///< This is "Before".
  std::string unit;   ///< It is empty if there is none, and may be one that is not known.
  bool is_one_run = false;

  /// Whether the whole label is a word of this kind.
  [[nodiscard]] bool is(WordKind kind) const;
  /// Whether any word in the label is.
  [[nodiscard]] bool has(WordKind kind) const;
};

Heading read_heading(const std::string& header);

/// A known unit at the end of a name, as in "Latency (usecs/op)" or "time_ms"; else empty.
std::string unit_in_name(const std::string& name);

/// Whether the text is one of the words that people put in a header.
bool is_header_word(const std::string& text);

}  // namespace mitibench::importers
