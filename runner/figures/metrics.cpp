#include "figures/metrics.h"

#include <algorithm>
#include <cmath>

#include "stats/statistics.h"

namespace mitibench::figures {
namespace {

/// The OS may count CPU time in ticks, and a short trial often sees no tick. So CPU time is taken
/// as a share of the wall time of all the trials. If none saw a tick, it is unknown and not zero.
std::optional<double> pooled_cpu_time(const model::Series& series,
                                      const std::vector<double>& column) {
  double cpu_ns = 0;
  double wall_ns = 0;
  for (std::size_t i = 0; i < column.size(); ++i) {
    if (std::isnan(column[i])) continue;
    cpu_ns += column[i];
    wall_ns += series.samples[i].value;
  }
  if (cpu_ns <= 0) return std::nullopt;
  return value_of(series).value_or(0) * cpu_ns / wall_ns;
}

/// What a metric is multiplied by when the time of an operation goes from `from_ns` to `to_ns`.
double scale_for(const model::Metric& metric, double from_ns, double to_ns) {
  if (metric.pooling == model::Metric::Pooling::rate) return from_ns / to_ns;
  return metric.pooling == model::Metric::Pooling::share_of_time ? to_ns / from_ns : 1;
}

/// The rate that goes with the median time.
std::optional<double> pooled_rate(const model::Series& series, std::vector<double> column) {
  const double value = value_of(series).value_or(1);
  for (std::size_t i = 0; i < column.size(); ++i) column[i] *= series.samples[i].value / value;
  return stats::median(std::move(column));
}

/// Pools figures that need no scaling. Those that are NaN are left out.
std::optional<double> pooled_plainly(const model::Metric& metric, std::vector<double> column) {
  std::erase_if(column, [](double figure) { return std::isnan(figure); });
  if (column.empty()) return std::nullopt;
  if (metric.pooling == model::Metric::Pooling::mean) return stats::mean(column);
  if (metric.pooling == model::Metric::Pooling::maximum) return std::ranges::max(column);
  return stats::median(std::move(column));
}

std::optional<double> pooled(const model::Series& series, const model::Metric& metric,
                             const std::vector<double>& column) {
  // The next two poolings need values that are times.
  if (series.own_figure) return pooled_plainly(metric, column);
  if (metric.pooling == model::Metric::Pooling::rate) return pooled_rate(series, column);
  if (metric.pooling == model::Metric::Pooling::share_of_time)
    return pooled_cpu_time(series, column);
  return pooled_plainly(metric, column);
}

/// The best figure in the column. Trials that lack the metric hold NaN, which fmin and fmax ignore.
double best_in(const std::vector<double>& column, model::Metric::Direction direction) {
  const bool lower = direction == model::Metric::Direction::lower_is_better;
  double best = column.front();
  for (const double figure : column)
    best = lower ? std::fmin(best, figure) : std::fmax(best, figure);
  return best;
}

}  // namespace

model::Metrics metrics_of(const model::Series& series) {
  using Pooling = model::Metric::Pooling;
  if (!series.pooled_metrics.empty()) return series.pooled_metrics;
  const model::Metrics merged = model::percentiles(series.histograms);
  model::Metrics metrics;
  for (const auto& [name, column] : series.metrics) {
    const model::Metric metric = model::metric_named(name);
    if (metric.pooling == Pooling::merged_histogram && merged.contains(name)) {
      metrics[name] = merged.at(name);
    } else if (const auto figure = pooled(series, metric, column)) {
      metrics[name] = *figure;
    }
  }
  for (const model::Metric& metric : model::metric_table()) {
    if (metric.pooling != Pooling::best) continue;
    const auto column = series.metrics.find(std::string(metric.best_of));
    if (column != series.metrics.end())
      metrics[std::string(metric.name)] = best_in(column->second, metric.direction);
  }
  return metrics;
}

model::Metrics metrics_of(const std::vector<SeriesRef>& side, double figure) {
  std::map<std::string, std::vector<double>> columns;
  for (const SeriesRef& seen : side) {
    const double value = seen.series->own_figure ? figure : value_of(*seen.series).value_or(figure);
    for (const auto& [name, metric] : metrics_of(*seen.series))
      columns[name].push_back(metric * scale_for(model::metric_named(name), value, figure));
  }
  model::Metrics metrics;
  for (auto& [name, column] : columns)
    metrics[name] = pooled_plainly(model::metric_named(name), std::move(column)).value_or(0);
  return metrics;
}

}  // namespace mitibench::figures
