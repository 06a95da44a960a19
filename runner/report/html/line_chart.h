// Lines against two axes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "report/html/svg.h"

namespace mitibench::report {

struct Line {
  std::string name;  ///< empty for a pale line in the background, which the legend leaves out
  /// In order from left to right. A y that is NaN breaks the line.
  std::vector<std::pair<double, double>> points;
};

struct LineChart {
  Caption caption;
  std::string x_axis;
  std::string y_axis;
  std::vector<std::pair<double, std::string>> x_ticks;
  std::function<std::string(double)> y_tick;
  std::vector<Line> lines;
  bool logarithmic_y = false;  ///< Otherwise the axis takes in zero.
  /// Places along the x axis that get an upright line and a name.
  std::vector<std::pair<double, std::string>> landmarks = {};
};

/// This many lines can have a name.
inline constexpr std::size_t kMostNamedLines = 5;

Drawing draw(const LineChart& chart);

}  // namespace mitibench::report
