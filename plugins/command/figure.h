#pragma once

#include <cstddef>
#include <mitibench/plugin.hpp>
#include <optional>
#include <string>
#include <vector>

#include "number.h"
#include "pattern.h"
#include "program.h"

namespace mitibench::command {

/// Finds the program's own figure in its output, as the parameter `match` or `json` says.
class FigureReader {
 public:
  /// Throws std::invalid_argument if the parameters are malformed or do not go together.
  explicit FigureReader(const sdk::Host& host);

  /// Whether the case has a figure of its own.
  [[nodiscard]] bool is_wanted() const { return pattern_ || !pointer_.empty(); }
  /// Throws if the output holds no such figure, or several that differ and there is no `pick`. The
  /// reason quotes none of the output, since reasons are stored and output may hold secrets.
  [[nodiscard]] double read(const Output& output) const;

 private:
  enum class Pick { not_given, first, last };

  /// These give the figure that is picked, or every figure if there is no `pick`.
  [[nodiscard]] std::vector<double> matched_in(const std::string& text) const;
  [[nodiscard]] std::vector<double> pointed_at_in(const std::string& text) const;
  [[nodiscard]] std::size_t most_to_find() const;

  std::optional<Pattern> pattern_;
  std::string pointer_;
  Pick pick_;
  DecimalMark decimal_mark_;
};

}  // namespace mitibench::command
