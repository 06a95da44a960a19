// One kind of chart: marks along a horizontal axis, in lanes that each have a label above them.
// That suits long names and a narrow screen. Shape and fill carry the meaning, and colour only
// repeats it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "report/html/svg.h"
#include "stats/change.h"

namespace mitibench::report {

enum class Shape : std::uint8_t { dot, ring, square, diamond, speck, bar, pale_bar };

struct Mark {
  double value = 0;
  Shape shape = Shape::dot;
  std::optional<stats::Interval> interval;
  stats::Verdict verdict = stats::Verdict::inconclusive;
};

struct Track {
  std::vector<Mark> marks;
  bool starts_group = false;  ///< a rule is drawn above it
  std::string label;          ///< at its left, such as a machine or a side
  std::string note;           ///< at its right
};

struct Lane {
  std::string label;
  std::string note;  ///< at the right of the label
  std::vector<Track> tracks;
};

struct Chart {
  Caption caption;
  std::string axis;
  /// Without it there is no axis, and each lane has a scale of its own.
  std::function<std::string(double)> tick;
  std::vector<Lane> lanes;
  std::vector<std::pair<Shape, std::string>> legend;
  bool from_zero = false;
  bool logarithmic = false;
  double margin = 0;  ///< shaded on either side of zero
};

Drawing draw(const Chart& chart);

}  // namespace mitibench::report
