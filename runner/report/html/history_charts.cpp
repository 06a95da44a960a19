#include "report/html/history_charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/power.h"
#include "report/html/captions.h"
#include "report/html/line_chart.h"
#include "report/terminal/history.h"
#include "report/words/finding.h"
#include "report/words/names.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

constexpr double kCellHeight = 19;
/// The columns of history_grid() that come before the families.
constexpr std::size_t kNameColumns = 3;

void draw_cell(Sheet& sheet, const std::string& cell, double left, double width) {
  const std::string shown = cell.substr(0, cell.find('\n'));
  const bool proved = shown.ends_with('%') && !shown.starts_with('<');
  const bool slower = shown.starts_with('-');
  Ink ink = shown == "slide" ? Ink::text : Ink::soft;
  Ink wash = Ink::wash;
  if (proved) {
    ink = slower ? Ink::slower : Ink::faster;
    wash = slower ? Ink::slower_wash : Ink::faster_wash;
  }
  sheet.box(left + 1, sheet.y + 1, width - 2, kCellHeight - 2, wash);
  sheet.text(left + width / 2, sheet.y + 13.5, shown, ink, Anchor::middle, Sheet::kSmallText,
             proved);
}

/// A machine's sides in order, and the speed of each case at each against the first.
struct Levels {
  std::vector<std::string> sides;
  struct Course {
    const compare::Row* row = nullptr;
    std::map<std::string, double> speeds;
    bool moved = false;
  };
  std::map<figures::SeriesRef, Course, figures::ByWork> cases;
  compare::Runs runs;

  void add(const compare::Section& step) {
    if (sides.empty()) sides.push_back(step.against);
    sides.push_back(step.side);
    runs.push_back(step.after.front());
    for (const compare::Row& row : step.rows) {
      if (model::is_power(row.item())) continue;
      Course& course =
          cases.try_emplace(row.match.before.front(), Course{&row, {{sides.front(), 1}}})
              .first->second;
      course.moved = course.moved || row.lead().moved();
      if (const auto from = course.speeds.find(step.against); from != course.speeds.end())
        course.speeds[step.side] = from->second * (1 + row.lead().change);
    }
  }
};

/// A baseline that the user chose was moved to the front, and goes back to its place.
void restore_order(const compare::Comparison& comparison, std::vector<std::string>& sides) {
  if (sides.front() != comparison.sides.front().name) return;
  auto place = sides.begin() + 1;
  for (std::size_t i = 1; i <= comparison.sides.front().moved_past && i < comparison.sides.size();
       ++i)
    place += std::ranges::count(sides, comparison.sides[i].name);
  std::rotate(sides.begin(), sides.begin() + 1, std::min(place, sides.end()));
}

Drawing lines_of(const compare::Comparison& comparison, Levels levels) {
  const std::string first = levels.sides.front();
  restore_order(comparison, levels.sides);
  const std::string noun = side_noun(comparison);
  const std::string machine = machines_in_words(levels.runs);
  LineChart chart{
      .caption = caption_for(
          fmt::format("Speed from one {} to the next{}", noun.empty() ? "side" : noun + " version",
                      machine.empty() ? "" : " on " + machine),
          levels.runs,
          "The steps are added up. A named line has a proved change; the pale lines are the other "
          "tests. A line ends at a step that could not be compared."),
      .x_axis = noun.empty() ? "" : noun + " version",
      .y_axis = "Speed against " + first,
      .y_tick = percent_tick};
  for (const std::string& side : levels.sides)
    chart.x_ticks.emplace_back(static_cast<double>(chart.x_ticks.size()), side);
  std::size_t named = 0;
  for (const auto& [work, course] : levels.cases) {
    Line& line = chart.lines.emplace_back();
    if (course.moved && ++named <= kMostNamedLines) line.name = row_title(*course.row);
    for (const auto& [x, side] : chart.x_ticks)
      line.points.emplace_back(x, course.speeds.contains(side) ? course.speeds.at(side) - 1 : NAN);
  }
  if (named > kMostNamedLines)
    chart.caption.caveat +=
        fmt::format(" Only {} of the {} that moved are named.", kMostNamedLines, named);
  return draw(chart);
}

}  // namespace

Drawing grid_chart(const compare::Comparison& comparison) {
  const Table grid = history_grid(comparison);
  const auto families = static_cast<double>(grid.columns.size() - kNameColumns);
  if (grid.rows.empty() || families == 0) return {};
  const double width = std::max(Sheet::kWidth, 52 * families + 2 * Sheet::kEdge);
  const double cell = (width - 2 * Sheet::kEdge) / families;
  const auto left_of = [&](std::size_t column) {
    return Sheet::kEdge + cell * static_cast<double>(column - kNameColumns);
  };
  const std::string noun = side_noun(comparison);
  Sheet sheet(
      caption_for(
          fmt::format("Change in speed with each {}", noun.empty() ? "side" : noun + " version"),
          every_run(comparison),
          fmt::format(
              "Each cell is the largest proved change in that kind of work; "
              "negative is slower. = is unchanged within {:g}%, <5% is a change of less than that, "
              "? is not proved either way, and a slide is small steps that add up.",
              comparison.judging.margin * 100)),
      width);
  sheet.y += 26;
  for (std::size_t c = kNameColumns; c < grid.columns.size(); ++c) {
    const std::vector<std::string> lines = text::words(
        grid.columns[c].heading == "app" ? "Apps" : family_title(grid.columns[c].heading));
    for (std::size_t i = 0; i < lines.size(); ++i) {
      sheet.text(left_of(c) + cell / 2, sheet.y - 12 * static_cast<double>(lines.size() - 1 - i),
                 fitted(lines[i], cell + 2, Sheet::kSmallText), Ink::soft, Anchor::middle,
                 Sheet::kSmallText);
    }
  }
  sheet.y += 3;
  for (const std::vector<std::string>& row : grid.rows) {
    if (!row[0].empty() && comparison.is_fleet()) {
      sheet.paragraph(row[0], Ink::text, 11, true);
      sheet.y += 3;
    }
    sheet.paragraph(row[2] + " → " + row[1], Ink::text, Sheet::kSmallText);
    sheet.y += 3;
    for (std::size_t c = kNameColumns; c < row.size(); ++c)
      draw_cell(sheet, row[c], left_of(c), cell);
    sheet.y += kCellHeight;
  }
  return std::move(sheet).finish();
}

std::vector<Drawing> history_lines(const compare::Comparison& comparison) {
  std::map<std::string, Levels> machines;
  for (const compare::Section& section : comparison.sections) {
    if (section.machines == 1) machines[section.machine].add(section);
  }
  for (const compare::Trend& trend : comparison.trends) {
    if (trend.kind != compare::Trend::Kind::slide) continue;
    auto& cases = machines[trend.section.machine].cases;
    for (const compare::Row& row : trend.section.rows) {
      if (const auto found = cases.find(row.match.before.front()); found != cases.end())
        found->second.moved = true;
    }
  }
  std::vector<Drawing> charts;
  for (const auto& [machine, levels] : machines) {
    if (levels.sides.size() > 2) charts.push_back(lines_of(comparison, levels));
  }
  return charts;
}

}  // namespace mitibench::report
