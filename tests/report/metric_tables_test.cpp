#include "report/tables/metric_tables.h"

#include "figures/metrics.h"
#include "support/catch.h"
#include "support/namespaces.h"

TEST_CASE("a case is storage by its family or its drive, and not by its transfer rate") {
  const Metrics metrics{{kMbPerS, 1}, {kCpuPerOp, 1}, {"trims_per_op", 1}};
  using Names = std::vector<std::string>;
  CHECK(own_metrics({.workload = "storage.random"}, metrics) == Names{"trims_per_op"});
  CHECK(own_metrics({.workload = "mine.disk", .drive = {{"model", "x"}}}, metrics) ==
        Names{"trims_per_op"});
  CHECK(own_metrics({.workload = "mine.copy"}, metrics) == Names{kMbPerS, "trims_per_op"});
}

TEST_CASE("a plugin's counter is a median, and its percentiles come from all the samples") {
  Series series;
  for (const std::uint64_t amount : {10, 20, 90}) {
    Trial trial{
        .ops = 10, .elapsed_ns = 100, .counters = {{"misses", static_cast<double>(amount)}}};
    trial.histograms["wait"].add(amount, amount);
    series.add(trial);
  }
  const Metrics metrics = metrics_of(series);
  CHECK(metrics.at("misses_per_op") == 2);
  CHECK(metrics.at("wait_p50_ns") == 90);
}

TEST_CASE("no two rows of the metric table share a name or a CSV column") {
  for (const Metric& metric : metric_table()) {
    CHECK(std::ranges::count(metric_table(), metric.name, &Metric::name) == 1);
    if (metric.csv_column > 0)
      CHECK(std::ranges::count(metric_table(), metric.csv_column, &Metric::csv_column) == 1);
  }
}
