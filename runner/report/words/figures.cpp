#include "report/words/figures.h"

#include <fmt/format.h>

#include "figures/metrics.h"
#include "report/tables/metric_tables.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {

std::string show_figure(std::optional<double> value, const std::string& unit) {
  if (!value) return "-";
  if (unit == "ns") return text::format_duration(*value);
  return *value >= 1e5 || *value < 1e-3 ? fmt::format("{} {}", text::format_number(*value), unit)
                                        : fmt::format("{:.5g} {}", *value, unit);
}

std::string show_rate(const model::Case& item, std::optional<double> value) {
  if (!value || item.unit != "ns") return "";
  return text::format_scaled(1e9 / *value, item.workload == model::kClock ? "Hz" : "/s");
}

std::string show_interval(const stats::Change& change) {
  if (!change.interval) return "-";
  return text::format_change(change.interval->low) + " to " +
         text::format_change(change.interval->high);
}

std::string show_metric(const model::Metrics& metrics, std::string_view name) {
  const auto found = metrics.find(std::string(name));
  if (found == metrics.end()) return "-";
  const model::Metric::Unit unit = model::metric_named(name).unit;
  if (unit == model::Metric::Unit::nanoseconds) return text::format_duration(found->second);
  if (unit == model::Metric::Unit::per_second) return text::format_scaled(found->second, "");
  return text::format_number(found->second);
}

Reading reading_of(const model::Case& item, double figure, const model::Metrics& metrics,
                   double whole) {
  if (item.workload == model::kClock && item.unit == "ns")
    return {1 / figure, show_rate(item, figure), true};
  if (item.unit != "ns" || !is_transfer(item, metrics))
    return {figure, show_figure(figure, item.unit), item.higher_is_better};
  const double mb_per_s = metrics.at(model::kMbPerS) * whole / figure;
  return {mb_per_s,
          item.family() == "memory" ? text::format_scaled(mb_per_s * 1e6, "B/s")
                                    : text::format_number(mb_per_s) + " MB/s",
          true};
}

Reading reading_of(const model::Run& run, const model::Series& series) {
  const double value = figures::value_of(series).value();
  return reading_of(run.case_of(series), value, figures::metrics_of(series), value);
}

std::string show_speed(const model::Run& run, const model::Series& series) {
  const Reading reading = reading_of(run, series);
  if (reading.higher_is_better || series.own_figure || run.case_of(series).unit != "ns")
    return reading.text;
  return show_rate(run.case_of(series), reading.value);
}

std::string show_time(const model::Run& run) {
  return run.started.empty() ? "undated" : text::replace_all(run.started.substr(0, 19), "T", " ");
}

std::string protection_of(const model::Variant& variant) {
  std::vector<std::string> names;
  names.reserve(variant.mitigate.size());
  for (const std::string& name : variant.mitigate)
    names.emplace_back(name == model::kStoreBypass ? "Store bypass" : "Spectre v2");
  return names.empty() ? "no protection of its own" : "protection against " + text::listed(names);
}

std::string marked_title(const model::Case& item, const model::Variant& variant,
                         const std::set<std::string>& marks) {
  std::string title = item.title_or_name();
  if (!variant.mitigate.empty()) title += ", with " + variant.name;
  if (marks.empty()) return title;
  return fmt::format("{} ({})", title,
                     text::replace_all(text::join({marks.begin(), marks.end()}, ", "), "_", " "));
}

std::string marked_name(const model::Case& item) {
  const std::string& name = item.short_name();
  if (item.marks.empty()) return name;
  return fmt::format("{} ({})", name, text::join({item.marks.begin(), item.marks.end()}, ", "));
}

}  // namespace mitibench::report
