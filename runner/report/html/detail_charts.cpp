#include "report/html/detail_charts.h"

#include <fmt/format.h>

#include <algorithm>

#include "figures/figure.h"
#include "figures/metrics.h"
#include "report/html/captions.h"
#include "report/tables/comparison_tables.h"
#include "report/tables/metric_tables.h"
#include "report/words/names.h"

namespace mitibench::report {
namespace {

constexpr std::size_t kMostRunsShown = 24;

compare::Runs runs_in(const std::vector<const compare::Row*>& rows) {
  compare::Runs runs;
  for (const compare::Row* row : rows) {
    for (const figures::SeriesRef& seen : row->match.before) runs.push_back(seen.run);
    for (const figures::SeriesRef& seen : row->match.after) runs.push_back(seen.run);
  }
  return runs;
}

Chart figures_chart(std::string title, const model::Case& item, const compare::Runs& runs) {
  return {.caption = caption_for(std::move(title), runs,
                                 "Each point is a trial and each row a run. A dashed rule starts a "
                                 "new boot. The axis need not start at zero."),
          .axis = item.unit == "ns" ? "Time of one operation; lower is better"
                                    : item.unit + (item.higher_is_better ? "; higher is better"
                                                                         : "; lower is better"),
          .tick = [unit = item.unit](double value) { return figure_tick(value, unit); }};
}

Lane trials_lane(const std::string& label, const std::vector<figures::SeriesRef>& seen,
                 std::optional<double> figure) {
  Lane lane{label, show_figure(figure, seen.front().item().unit), {}};
  const std::size_t skipped = seen.size() - std::min(seen.size(), kMostRunsShown);
  if (skipped > 0)
    lane.label += fmt::format(" (the last {} of {} runs)", kMostRunsShown, seen.size());
  for (std::size_t i = skipped; i < seen.size(); ++i) {
    Track& track = lane.tracks.emplace_back(
        Track{{}, i > skipped && seen[i].run->boot != seen[i - 1].run->boot});
    for (const model::Sample& sample : seen[i].series->samples)
      track.marks.push_back({sample.value, Shape::speck});
  }
  return lane;
}

/// Each case's rows, one for each later side that has it.
std::vector<std::vector<const compare::Row*>> rows_by_case(const compare::Comparison& comparison) {
  std::vector<std::vector<const compare::Row*>> groups;
  std::map<const model::Series*, std::size_t> indexes;
  for (const compare::Section& section : comparison.sections) {
    for (const compare::Row& row : section.rows) {
      if (section.machines > 1) continue;
      const auto [index, added] = indexes.emplace(row.match.before.front().series, groups.size());
      if (added) groups.emplace_back();
      groups[index->second].push_back(&row);
    }
  }
  return groups;
}

std::string case_title(const compare::Comparison& comparison, const compare::Row& row) {
  return row_title(row) +
         (comparison.is_fleet() ? " on " + machine_title(comparison, row.machine) : "");
}

Chart percentiles_chart(std::string title, std::string_view histogram, const compare::Runs& runs) {
  const bool lower_is_better = model::metric_named(model::kP50.name_for(histogram)).direction ==
                               model::Metric::Direction::lower_is_better;
  return {
      .caption = caption_for(std::move(title), runs,
                             "99% of operations took less than p99, and 99.9% less than p99.9."),
      .axis = fmt::format("{}, on a logarithmic scale{}",
                          histogram == model::kLatency ? "Latency" : "Duration",
                          lower_is_better ? "; lower is better" : ""),
      .tick = [](double value) { return figure_tick(value, "ns"); },
      .legend = {{Shape::dot, "median"}, {Shape::square, "p99"}, {Shape::diamond, "p99.9"}},
      .logarithmic = true};
}

Lane percentiles_lane(const std::string& label, std::string_view histogram,
                      const model::Metrics& metrics) {
  Lane lane{label,
            fmt::format("median {}, p99 {}", show_metric(metrics, model::kP50.name_for(histogram)),
                        show_metric(metrics, model::kP99.name_for(histogram))),
            {{}}};
  for (const auto& [percentile, shape] :
       {std::pair(model::kP50, Shape::dot), std::pair(model::kP99, Shape::square),
        std::pair(model::kP999, Shape::diamond)}) {
    const auto found = metrics.find(percentile.name_for(histogram));
    if (found != metrics.end() && found->second > 0)
      lane.tracks[0].marks.push_back({found->second, shape});
  }
  return lane;
}

/// One histogram of one case, with a lane for each side. `rows` are that case's rows.
Chart sides_percentiles_chart(const compare::Comparison& comparison,
                              const std::vector<const compare::Row*>& rows,
                              const std::string& subject, std::string_view histogram) {
  const compare::Row& first = *rows.front();
  Chart chart =
      percentiles_chart(subject + ": " + case_title(comparison, first), histogram, runs_in(rows));
  chart.lanes.push_back(percentiles_lane(first.against, histogram, first.metrics_before));
  for (const compare::Row* row : rows)
    chart.lanes.push_back(percentiles_lane(row->side, histogram, row->metrics_after));
  return chart;
}

bool has_storage_latency(const model::Case& item, const model::Metrics& metrics) {
  return is_storage(item, metrics) && metrics.contains(model::kP50.name_for(model::kLatency));
}

/// The names of the plugin's own histograms that have a median to draw.
std::vector<std::string> own_histograms(const model::Case& item, const model::Metrics& metrics) {
  std::vector<std::string> names;
  for (const std::string& name : own_metrics(item, metrics)) {
    if (name.ends_with(model::kP50.suffix) && metrics.at(name) > 0)
      names.push_back(name.substr(0, name.size() - model::kP50.suffix.size()));
  }
  return names;
}

}  // namespace

std::vector<Drawing> trials_charts(const compare::Comparison& comparison) {
  std::vector<Drawing> charts;
  for (const auto& rows : rows_by_case(comparison)) {
    const compare::Row& first = *rows.front();
    Chart chart =
        figures_chart("Trials: " + case_title(comparison, first), first.item(), runs_in(rows));
    chart.lanes.push_back(trials_lane(first.against, first.match.before, first.whole.before));
    for (const compare::Row* row : rows)
      chart.lanes.push_back(trials_lane(row->side, row->match.after, row->whole.after));
    charts.push_back(draw(chart));
  }
  return charts;
}

std::vector<Drawing> trials_charts(const model::Run& run) {
  std::vector<Drawing> charts;
  for (const model::Case& item : run.cases) {
    Chart chart = figures_chart("Trials: " + marked_title(item, {}, item.marks), item, {&run});
    for (const model::Series& series : run.series) {
      if (&run.case_of(series) != &item || series.samples.empty()) continue;
      chart.lanes.push_back(
          trials_lane(run.variant_of(series).name, {{&run, &series}}, figures::value_of(series)));
    }
    charts.push_back(draw(chart));
  }
  return charts;
}

std::vector<Drawing> percentile_charts(const compare::Comparison& comparison) {
  std::vector<Drawing> charts;
  for (const auto& rows : rows_by_case(comparison)) {
    const compare::Row& first = *rows.front();
    if (has_storage_latency(first.item(), first.metrics_before))
      charts.push_back(draw(sides_percentiles_chart(comparison, rows, "Latency", model::kLatency)));
    for (const std::string& name : own_histograms(first.item(), first.metrics_before))
      charts.push_back(draw(sides_percentiles_chart(comparison, rows, "Histogram " + name, name)));
  }
  return charts;
}

std::vector<Drawing> percentile_charts(const model::Run& run) {
  Chart latency = percentiles_chart("Latency of each disk test", model::kLatency, {&run});
  std::map<std::pair<std::size_t, std::string>, std::vector<Lane>> lanes;  // by case and histogram
  for (const model::Series& series : run.series) {
    const model::Case& item = run.case_of(series);
    const model::Metrics metrics = figures::metrics_of(series);
    if (has_storage_latency(item, metrics)) {
      latency.lanes.push_back(percentiles_lane(
          marked_title(item, run.variant_of(series), item.marks), model::kLatency, metrics));
    }
    for (const std::string& name : own_histograms(item, metrics))
      lanes[{series.case_index, name}].push_back(
          percentiles_lane(run.variant_of(series).name, name, metrics));
  }
  std::vector<Drawing> charts{draw(latency)};
  for (auto& [key, by_variant] : lanes) {
    const auto& [case_index, name] = key;
    Chart chart = percentiles_chart(
        fmt::format("Histogram {}: {}", name, run.cases[case_index].title_or_name()), name, {&run});
    chart.lanes = std::move(by_variant);
    charts.push_back(draw(chart));
  }
  return charts;
}

}  // namespace mitibench::report
