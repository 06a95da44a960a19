#include "report/html/line_chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/html/scale.h"

namespace mitibench::report {
namespace {

constexpr double kPlotHeight = 170;
constexpr double kPlotLeft = 62;
constexpr double kPlotRight = Sheet::kWidth - 34;
constexpr double kTickText = Sheet::kSmallText;

/// Dashes tell the lines apart where colour cannot.
constexpr auto kLineStyles =
    std::to_array<std::pair<Ink, std::string_view>>({{Ink::first, ""},
                                                     {Ink::second, "6 3"},
                                                     {Ink::third, "2 3"},
                                                     {Ink::fourth, "9 3 2 3"},
                                                     {Ink::fifth, "12 4"}});

void draw_line(Sheet& sheet, const Line& line, const Scale& across, const Scale& up, Ink ink,
               std::string_view dashes) {
  constexpr std::size_t kMostDots = 16;
  std::string data;
  bool joined = false;
  for (const auto& [x, y] : line.points) {
    if (!std::isnan(y)) {
      data += fmt::format("{}{:.1f} {:.1f}", joined ? 'L' : 'M', across.at(x), up.at(y));
      if (!line.name.empty() && line.points.size() <= kMostDots)
        sheet.circle(across.at(x), up.at(y), 2.6, ink);
    }
    joined = !std::isnan(y);
  }
  sheet.stroke(data, ink, line.name.empty() ? 1 : 1.8, dashes);
}

void draw_x_ticks(Sheet& sheet, const LineChart& chart, const Scale& across) {
  constexpr std::size_t kMostTicks = 5;
  constexpr double kTickRoom = 62;
  // Names that would have to be cut short are numbered, and spelt out below.
  const bool are_numbered = std::ranges::any_of(chart.x_ticks, [](const auto& tick) {
    return fitted(tick.second, kTickRoom, kTickText).ends_with("…");
  });
  const std::size_t every = (chart.x_ticks.size() + kMostTicks - 1) / kMostTicks;
  for (std::size_t i = 0; i < chart.x_ticks.size(); i += every) {
    const auto& [x, label] = chart.x_ticks[i];
    sheet.stroke(fmt::format("M{:.1f} {:.1f}v4", across.at(x), sheet.y), Ink::soft);
    sheet.text(across.at(x), sheet.y + Sheet::kLineHeight,
               are_numbered ? std::to_string(i + 1) : fitted(label, kTickRoom, kTickText),
               Ink::soft, Anchor::middle, kTickText);
  }
  sheet.text((kPlotLeft + kPlotRight) / 2, sheet.y += 2 * Sheet::kLineHeight,
             fitted(chart.x_axis, 300, kTickText), Ink::soft, Anchor::middle, kTickText);
  for (std::size_t i = 0; are_numbered && i < chart.x_ticks.size(); ++i)
    sheet.paragraph(fmt::format("{}: {}", i + 1, chart.x_ticks[i].second), Ink::soft, kTickText);
}

}  // namespace

Drawing draw(const LineChart& chart) {
  std::vector<double> xs;
  std::vector<double> ys;
  std::vector<const Line*> named;
  for (const Line& line : chart.lines) {
    if (!line.name.empty() && named.size() < kLineStyles.size()) named.push_back(&line);
    for (const auto& [x, y] : line.points) {
      xs.push_back(x);
      if (!std::isnan(y)) ys.push_back(y);
    }
  }
  if (ys.empty()) return {};
  if (!chart.logarithmic_y) ys.push_back(0);

  Sheet sheet(chart.caption);
  for (std::size_t i = 0; i < named.size(); ++i) {
    sheet.y += Sheet::kLineHeight - 1;
    sheet.stroke(fmt::format("M{} {:.1f}h24", Sheet::kEdge, sheet.y - 4), kLineStyles.at(i).first,
                 1.8, kLineStyles.at(i).second);
    sheet.text(Sheet::kEdge + 30, sheet.y, fitted(named[i]->name, 310, 11), Ink::text,
               Anchor::start, 11);
  }
  sheet.y += 4;
  sheet.paragraph(chart.y_axis, Ink::soft, kTickText);
  const double top = sheet.y + 8;
  const double last_x = std::ranges::max(xs);
  const Scale across(std::move(xs), {}, false, kPlotLeft, kPlotRight);
  const Scale up(std::move(ys), {}, chart.logarithmic_y, top + kPlotHeight, top);
  for (const double value : up.ticks()) {
    sheet.stroke(fmt::format("M{} {:.1f}H{}", kPlotLeft, up.at(value), kPlotRight),
                 value == 0 ? Ink::soft : Ink::rule);
    sheet.text(kPlotLeft - 5, up.at(value) + 3.5,
               fitted(chart.y_tick(value), kPlotLeft - 5, kTickText), Ink::soft, Anchor::end,
               kTickText);
  }
  double label_y = top;
  for (const auto& [x, name] : chart.landmarks) {
    if (x > last_x) continue;
    sheet.stroke(fmt::format("M{:.1f} {:.1f}v{}", across.at(x), top, kPlotHeight), Ink::soft, 0.8,
                 "3 3");
    sheet.text(across.at(x) + 3, label_y += 13, name, Ink::soft, Anchor::start, kTickText);
  }
  for (const Line& line : chart.lines) {
    if (line.name.empty()) draw_line(sheet, line, across, up, Ink::rule, "");
  }
  for (std::size_t i = 0; i < named.size(); ++i)
    draw_line(sheet, *named[i], across, up, kLineStyles.at(i).first, kLineStyles.at(i).second);
  sheet.y = top + kPlotHeight;
  draw_x_ticks(sheet, chart, across);
  return std::move(sheet).finish();
}

}  // namespace mitibench::report
