// Exports CSV: a row for each trial, whether or not it gave a figure, or a row for each figure.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compare/grouping.h"
#include "figures/metrics.h"
#include "model/json.h"
#include "report/export/formats.h"
#include "report/tables/comparison_tables.h"
#include "report/tables/metric_tables.h"
#include "text/csv.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

constexpr std::string_view kTrialColumns =
    "run,started,tool,machine,boot,label,stage,cpu,bios_version,microcode,kernel,tag,marks,case,"
    "workload,revision,params,variant,unit,round,status,reason,value,ops";
/// Those that series_cells() fills.
constexpr std::string_view kSeriesColumns = kTrialColumns.substr(0, kTrialColumns.find(",round"));

/// The metrics that have a column: first those that every export has, then the plugins' own.
std::vector<std::string> csv_metrics(const compare::Runs& runs) {
  std::map<int, std::string_view> fixed;
  for (const model::Metric& metric : model::metric_table()) {
    if (metric.csv_column > 0) fixed.emplace(metric.csv_column, metric.name);
  }
  std::vector<std::string> names;
  names.reserve(fixed.size());
  for (const auto& [place, name] : fixed) names.emplace_back(name);

  std::set<std::string> own;
  for (const model::Run* run : runs) {
    for (const model::Series& series : run->series) {
      for (const std::string& name :
           own_metrics(run->case_of(series), figures::metrics_of(series))) {
        // A metric that is worked out from several trials has no figure for one trial's row.
        if (series.metrics.contains(name) && model::metric_named(name).csv_column == 0)
          own.insert(name);
      }
    }
  }
  names.insert(names.end(), own.begin(), own.end());
  return names;
}

/// The keys of the columns that end each row and describe its run. --by takes the same keys.
std::vector<std::string> csv_run_keys(const compare::Runs& runs) {
  std::vector<std::string> keys{"board", "smt"};
  const std::vector<std::string> all = compare::group_keys(runs);
  for (const std::string_view prefix : {compare::kMitigationPrefix, compare::kMetaPrefix}) {
    std::ranges::copy_if(all, std::back_inserter(keys),
                         [&](const std::string& key) { return key.starts_with(prefix); });
  }
  return keys;
}

/// A plugin's metrics end in "_per_op" or "_ns", which no name in kTrialColumns does. But another
/// program may write a result with any name in it, so a name that is taken gets a prefix.
std::string csv_heading(const std::string& metric, const std::vector<std::string>& run_keys) {
  const bool taken = std::ranges::count(text::split(kTrialColumns, ','), metric) > 0 ||
                     std::ranges::count(run_keys, metric) > 0;
  return text::csv_text(taken || metric.starts_with("metric.") ? "metric." + metric : metric);
}

/// The cells that a series' rows share.
std::string series_cells(const model::Run& run, const model::Series& series) {
  const model::Case& item = run.case_of(series);
  std::vector<std::string> marks = marks_of({&run});
  marks.insert(marks.end(), item.marks.begin(), item.marks.end());
  std::vector<std::string> cells{run.id,   run.started, run.tool,          run.machine,
                                 run.boot, run.label,   run.campaign.stage};
  for (const char* key :
       {"cpu.name", "firmware.bios_version", "firmware.microcode", "system.kernel"}) {
    cells.push_back(run.state.text(key).value_or(""));
  }
  cells.insert(
      cells.end(),
      {series.tag, text::join(marks, " "), item.name, item.workload, std::to_string(item.revision),
       text::to_line(model::as_json(item.params)), run.variant_of(series).name, item.unit});
  for (std::string& cell : cells) cell = text::csv_text(cell);
  return text::join(cells, ",");
}

std::string metric_cells(const model::Series& series, std::size_t sample,
                         const std::vector<std::string>& metrics) {
  std::string cells;
  for (const std::string& name : metrics) {
    const auto column = series.metrics.find(name);
    const bool known = column != series.metrics.end() && !std::isnan(column->second[sample]);
    cells += known ? fmt::format(",{}", column->second[sample]) : ",";
  }
  return cells;
}

std::string cells_of(const model::Run& run, const std::vector<std::string>& keys) {
  std::string cells;
  for (const std::string& key : keys)
    cells += ',' + text::csv_text(compare::group_value(run, key).value_or(""));
  return cells;
}

std::string number_cell(std::optional<double> number) {
  return number ? fmt::format(",{}", *number) : ",";
}

}  // namespace

std::string figures_csv(const compare::Runs& runs) {
  const std::vector<std::string> run_keys = csv_run_keys(runs);
  std::string text =
      fmt::format("{},title,status,trials,value,undisturbed,mb_per_s,iops", kSeriesColumns);
  for (const std::string& key : run_keys) text += ',' + text::csv_text(key);
  text += '\n';
  for (const model::Run* run : runs) {
    const std::string run_cells = cells_of(*run, run_keys);
    for (const model::Series& series : run->series) {
      const auto alone = figures::undisturbed_of({run, &series});
      text += fmt::format("{},{},{},{}{}{}", series_cells(*run, series),
                          text::csv_text(run->case_of(series).title_or_name()),
                          model::to_text(series.status()), series.samples.size(),
                          number_cell(figures::value_of(series)),
                          number_cell(alone ? std::optional(alone->value) : std::nullopt));
      const model::Metrics metrics = figures::metrics_of(series);
      for (const char* name : {model::kMbPerS, model::kIops})
        text +=
            number_cell(metrics.contains(name) ? std::optional(metrics.at(name)) : std::nullopt);
      text += run_cells + '\n';
    }
  }
  return text;
}

std::string export_csv(const compare::Runs& runs, std::vector<model::Warning>& /*warnings*/) {
  const std::vector<std::string> metrics = csv_metrics(runs);
  std::string text(kTrialColumns);
  const std::vector<std::string> run_keys = csv_run_keys(runs);
  for (const std::string& name : metrics) text += ',' + csv_heading(name, run_keys);
  for (const std::string& key : run_keys) text += ',' + text::csv_text(key);
  text += '\n';
  for (const model::Run* run : runs) {
    const std::string run_cells = cells_of(*run, run_keys);
    for (const model::Series& series : run->series) {
      const std::string shared = series_cells(*run, series);
      for (std::size_t i = 0; i < series.samples.size(); ++i) {
        const model::Sample& sample = series.samples[i];
        text += fmt::format("{},{},ok,,{},{}{}{}\n", shared, sample.round, sample.value,
                            series.ops[i] == 0 ? "" : std::to_string(series.ops[i]),
                            metric_cells(series, i, metrics), run_cells);
      }
      for (const model::TrialError& error : series.errors) {
        text += fmt::format("{},{},{},{},,{}{}\n", shared,
                            error.round ? std::to_string(*error.round) : "",
                            model::to_text(error.status), text::csv_text(error.reason),
                            std::string(metrics.size(), ','), run_cells);
      }
    }
  }
  return text;
}

}  // namespace mitibench::report
