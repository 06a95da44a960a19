#include "report/tables/metric_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "figures/metrics.h"
#include "report/tables/comparison_tables.h"
#include "report/words/figures.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

/// The rows of the metric table for which `flag` is set.
std::vector<model::Metric> metrics_with(bool model::Metric::*flag) {
  std::vector<model::Metric> metrics;
  std::ranges::copy_if(model::metric_table(), std::back_inserter(metrics), flag);
  return metrics;
}

/// Whether the case's threads were busy nearly all the time, so that the drive was not the limit.
bool is_cpu_bound(const model::Case& item, const model::Series& series,
                  const model::Metrics& metrics) {
  const auto cpu = metrics.find(model::kCpuPerOp);
  return cpu != metrics.end() &&
         cpu->second > 0.95 * item.threads * figures::value_of(series).value_or(0);
}

}  // namespace

bool is_storage(const model::Case& item, const model::Metrics& metrics) {
  return (item.workload.starts_with("storage.") || !item.drive.empty()) &&
         metrics.contains(model::kMbPerS);
}

bool is_transfer(const model::Case& item, const model::Metrics& metrics) {
  return is_storage(item, metrics) ||
         (item.workload == "memory.bandwidth" && metrics.contains(model::kMbPerS));
}

std::vector<std::string> own_metrics(const model::Case& item, const model::Metrics& metrics) {
  using Source = model::Metric::Source;
  std::vector<std::string> names;
  for (const auto& [name, figure] : metrics) {
    const Source source = model::metric_named(name).source;
    if (source == Source::plugin || (source == Source::storage && !is_storage(item, metrics)) ||
        (source == Source::switch_check && !item.workload.starts_with("switch."))) {
      names.push_back(name);
    }
  }
  // Without its unit, "wait_p99" sorts before "wait_p999".
  std::ranges::stable_sort(names, {}, [](std::string_view name) {
    return name.ends_with("_ns") ? name.substr(0, name.size() - 3) : name;
  });
  return names;
}

Table storage_table(const model::Run& run) {
  const auto columns = metrics_with(&model::Metric::in_run_storage);
  Table table{{{"Case"}}};
  for (const model::Metric& metric : columns)
    table.columns.push_back({std::string(metric.heading), true});
  for (const model::Series& series : run.series) {
    const model::Metrics metrics = figures::metrics_of(series);
    const model::Case& item = run.case_of(series);
    if (!is_storage(item, metrics)) continue;
    std::string name = text::replace_all(marked_name(item), "storage.", "");
    if (series.variant_index > 0) name += fmt::format(" ({})", run.variant_of(series).name);
    const char* note = is_cpu_bound(item, series, metrics) ? " (CPU-bound)" : "";
    table.titles.push_back(marked_title(item, run.variant_of(series), item.marks) + note);
    auto& row = table.rows.emplace_back(1, name + note);
    for (const model::Metric& metric : columns) row.push_back(show_metric(metrics, metric.name));
  }
  return table;
}

Table storage_table(const compare::Section& section) {
  const auto columns = metrics_with(&model::Metric::in_comparison_storage);
  Table table{{{"Storage"}, {"Side", true}}};
  for (const model::Metric& metric : columns) {
    table.columns.push_back(
        {fmt::format("{}{}", metric.heading, metric.name.ends_with("_per_op") ? " per I/O" : ""),
         true});
  }
  for (const compare::Row& row : section.rows) {
    if (!is_storage(row.item(), row.metrics_before)) continue;
    table.titles.push_back(row_title(row));
    auto& cells = table.rows.emplace_back(std::vector<std::string>{
        text::replace_all(row_name(row), "storage.", ""), "before\nafter"});
    for (const model::Metric& metric : columns) {
      cells.push_back(show_metric(row.metrics_before, metric.name) + '\n' +
                      show_metric(row.metrics_after, metric.name));
    }
  }
  return without_blanks(std::move(table));
}

Table counters_table(const model::Run& run) {
  Table table{{{"Case"}, {"Counter"}}};
  for (const model::Variant& variant : run.variants) table.columns.push_back({variant.name, true});
  for (std::size_t c = 0; c < run.cases.size(); ++c) {
    std::vector<model::Metrics> by_variant(run.variants.size());
    model::Metrics under_any;
    for (std::size_t v = 0; v < by_variant.size(); ++v) {
      if (const model::Series* series = run.find(c, v))
        by_variant[v] = figures::metrics_of(*series);
      under_any.insert(by_variant[v].begin(), by_variant[v].end());
    }
    std::string case_name = marked_name(run.cases[c]);
    for (const std::string& name : own_metrics(run.cases[c], under_any)) {
      table.titles.push_back(marked_title(run.cases[c], {}, run.cases[c].marks));
      auto& row = table.rows.emplace_back(std::vector{std::exchange(case_name, ""), name});
      for (const model::Metrics& metrics : by_variant) row.push_back(show_metric(metrics, name));
    }
  }
  return without_blanks(std::move(table));
}

Table counters_table(const compare::Section& section) {
  Table table{{{"Case"}, {"Counter (not judged)"}, {"Before", true}, {"After", true}}};
  for (const compare::Row& row : section.rows) {
    model::Metrics on_either_side = row.metrics_before;
    on_either_side.insert(row.metrics_after.begin(), row.metrics_after.end());
    std::string case_name = row_name(row);
    for (const std::string& name : own_metrics(row.item(), on_either_side)) {
      table.titles.push_back(row_title(row));
      table.rows.push_back({std::exchange(case_name, ""), name,
                            show_metric(row.metrics_before, name),
                            show_metric(row.metrics_after, name)});
    }
  }
  return table;
}

}  // namespace mitibench::report
