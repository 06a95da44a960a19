#include "report/html/curves.h"

#include <fmt/format.h>

#include <cmath>
#include <span>

#include "figures/figure.h"
#include "report/html/captions.h"
#include "report/html/line_chart.h"
#include "report/words/names.h"
#include "stats/statistics.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

std::string place_words(const compare::Runs& runs) {
  const std::string machine = machines_in_words(runs);
  return machine.empty() ? "" : " on " + machine;
}

/// The median over the runs at each size. Of a run's cases of one size, the first counts.
Line latency_line(const compare::Side& side) {
  std::map<std::int64_t, std::vector<double>> by_size;
  for (const model::Run* run : side.runs) {
    std::set<std::int64_t> seen;
    for (const model::Series& series : run->series) {
      const model::Case& item = run->case_of(series);
      const auto size = item.params.find("size");
      if (item.workload != "memory.latency" || !item.bundled || size == item.params.end() ||
          series.variant_index > 0 || series.samples.empty())
        continue;
      const auto* bytes = std::get_if<std::int64_t>(&size->second);
      if (bytes != nullptr && *bytes > 0 && seen.insert(*bytes).second)
        by_size[*bytes].push_back(figures::value_of(series).value_or(0));
    }
  }
  Line line{side.name};
  for (const auto& [bytes, times] : by_size)
    line.points.emplace_back(std::log2(static_cast<double>(bytes)),
                             stats::median(times).value_or(0));
  return line;
}

Drawing latency_curve(std::span<const compare::Side> sides, const compare::Runs& runs) {
  LineChart chart{.caption = caption_for("Memory latency against size" + place_words(runs), runs,
                                         "Both axes are logarithmic. The line steps up where the "
                                         "data no longer fits in a cache."),
                  .x_axis = "Size of the data that is read",
                  .y_axis = "Time of one load; lower is better",
                  .y_tick = [](double value) { return figure_tick(value, "ns"); },
                  .logarithmic_y = true};
  for (const compare::Side& side : sides) {
    if (Line line = latency_line(side); line.points.size() >= 3)
      chart.lines.push_back(std::move(line));
  }
  if (chart.lines.empty()) return {};
  std::map<std::int64_t, std::string> caches;
  for (const model::Case& item : runs.back()->cases) {
    if (item.workload != "memory.latency" || !item.details.contains("cache_kib")) continue;
    if (const auto kib = text::parse_integer(item.details.at("cache_kib"));
        kib > 0 && kib < 1 << 30)
      caches[*kib << 10] = model::Evidence{"", item.details}.get("fits_in").value_or("");
  }
  for (const auto& [bytes, level] : caches)
    chart.landmarks.emplace_back(std::log2(static_cast<double>(bytes)),
                                 level + ' ' + text::exact_bytes(bytes));
  const auto& points = chart.lines.front().points;
  for (auto power = static_cast<int>(std::ceil(points.front().first)); power <= points.back().first;
       power += 4)
    chart.x_ticks.emplace_back(power, text::exact_bytes(std::int64_t{1} << power));
  return draw(chart);
}

/// The side's last timeline; null if it has none.
const model::Timeline* last_timeline(const compare::Side& side) {
  const model::Timeline* last = nullptr;
  for (const model::Run* run : side.runs) {
    for (const model::Series& series : run->series) {
      if (!series.timeline) continue;
      last = &*series.timeline;
      break;
    }
  }
  return last;
}

Drawing sustained_curve(std::span<const compare::Side> sides, const compare::Runs& runs) {
  LineChart chart{
      .caption = caption_for("Speed under sustained load" + place_words(runs), runs,
                             "Each line is one run, the latest. A drop is where a limit "
                             "on power, heat or CPU time begins to bite."),
      .x_axis = "Time since the load began",
      .y_axis = "Operations a second; higher is better",
      .y_tick = [](double rate) { return text::format_scaled(rate, ""); }};
  double longest_ns = 0;
  for (const compare::Side& side : sides) {
    const model::Timeline* timeline = last_timeline(side);
    if (timeline == nullptr) continue;
    longest_ns = std::max(longest_ns, timeline->duration_ns());
    Line& line = chart.lines.emplace_back(Line{side.name});
    for (const double ops : timeline->ops) {
      line.points.emplace_back(timeline->step_ns * (static_cast<double>(line.points.size()) + 0.5),
                               ops / timeline->step_ns * 1e9);
    }
  }
  for (const double part : {0.0, 1 / 3.0, 2 / 3.0, 1.0})
    chart.x_ticks.emplace_back(longest_ns * part, fmt::format("{:.3g} s", longest_ns * part / 1e9));
  return draw(chart);
}

}  // namespace

std::vector<Drawing> curve_charts(const std::vector<compare::Side>& sides) {
  const std::span last = std::span(sides).last(std::min(sides.size(), kMostNamedLines));
  compare::Runs runs;
  for (const compare::Side& side : last)
    runs.insert(runs.end(), side.runs.begin(), side.runs.end());
  std::vector charts{latency_curve(last, runs), sustained_curve(last, runs)};
  std::erase_if(charts, [](const Drawing& chart) { return chart.svg.empty(); });
  return charts;
}

}  // namespace mitibench::report
