#include "figures/effects.h"
#include "figures/metrics.h"
#include "support/namespaces.h"

#include <cmath>

#include "support/catch.h"
#include "support/runs.h"

TEST_CASE("an effect is SciPy's paired t interval on logs, widened for the number of rows") {
  Run run = empty_run();
  add_case(run, "a", {{100, 104, 98, 131, 102, 99}, {121, 123, 119, 160, 120, 122}});
  const Change alone = effects_of(run).at(0).judgement.lead();
  CHECK(alone.change == Approx(-0.170828062));
  CHECK(alone.interval->low == Approx(-0.186625676));
  CHECK(alone.interval->high == Approx(-0.154723621));
  CHECK(alone.verdict == Verdict::slower);

  add_case(run, "b", {{10, 11}, {11, 10}});
  const auto both = effects_of(run);
  CHECK(both.at(0).judgement.lead().interval->low == Approx(-0.190225832));
  CHECK(both.at(1).judgement.lead().verdict == Verdict::inconclusive);
}

TEST_CASE("trials pair by round, and one pair earns no verdict") {
  Run run = empty_run();
  add_case(run, "a", {{0, 100, 500}, {900, 200, 0}});
  add_case(run, "never under ssbd", {{1, 1, 1}, {0, 0, 0}});
  const auto effects = effects_of(run);
  REQUIRE(effects.size() == 1);
  CHECK(effects[0].judgement.lead().change == Approx(-0.5));
  CHECK_FALSE(effects[0].judgement.lead().interval);
  CHECK(effects[0].judgement.lead().verdict == Verdict::inconclusive);
  CHECK(value_of(run.series[0]) == 300);
  CHECK_FALSE(value_of(run.series[3]));
}

TEST_CASE("a switch is not called free on the trials that survived it") {
  Run run = empty_run();
  add_case(run, "a", {{100, 100, 100, 100}, {100, 100.1, 99.9, 100}});
  add_case(run, "b", {{100, 100, 100, 100}, {100, 100.1, 99.9, 0}});
  CHECK(effects_of(run).at(0).judgement.lead().verdict == Verdict::equivalent);
  CHECK(effects_of(run).at(1).judgement.lead().verdict == Verdict::inconclusive);
}

TEST_CASE("equivalence is tested before difference") {
  CHECK(judge(0.01, 0.002, 0.02).verdict == Verdict::equivalent);
  CHECK(judge(0.02, 0.005, 0.02).verdict == Verdict::slower);
  CHECK(judge(-0.1, 0.05, 0.02).verdict == Verdict::faster);
  CHECK(judge(0, 0.05, 0.02).verdict == Verdict::inconclusive);
}

TEST_CASE("an interval that says nothing is not shown, but a wide one that shows a loss is") {
  CHECK_FALSE(judge(0.2, 1e6, 0.02).useful_interval());
  CHECK(std::isfinite(judge(0, 1e6, 0.02).interval->high));
  CHECK(judge(0.2, 1, 0.02).useful_interval());
  CHECK(judge(3, 2, 0.02).useful_interval());
}

TEST_CASE("percentiles come from the trials' merged histograms") {
  Series series;
  for (const std::uint64_t slow : {0, 0, 60}) {
    Trial trial{.round = 0, .ops = 1000, .elapsed_ns = 1e7};
    trial.counters = {{"io_bytes", 4'096'000}, {"in_flight_ns", 3.2e8}, {"syscalls", 1000}};
    trial.histograms["latency"].add(100'000, 1000 - slow);
    trial.histograms["latency"].add(5'000'000, slow);
    series.add(trial);
  }
  const Metrics metrics = metrics_of(series);
  CHECK(metrics.at("latency_p50_ns") == Approx(1e5).epsilon(0.008));
  CHECK(metrics.at("latency_p99_ns") == Approx(5e6).epsilon(0.008));
  CHECK(metrics.at("iops") == Approx(1e5));
  CHECK(metrics.at("mb_per_s") == Approx(409.6));
  CHECK(metrics.at("achieved_depth") == Approx(32));
  CHECK(metrics.at("syscalls_per_op") == 1);
}

TEST_CASE("CPU time that comes in ticks is pooled, and no tick is unknown") {
  Series series;
  for (const double cpu_ns : {0.0, 0.0, 0.0, 16e6}) {
    series.add({.round = 0,
                .ops = 1000,
                .elapsed_ns = 40e6,
                .counters = {{kCpuCounter, cpu_ns}, {kUserCounter, 0}}});
  }
  CHECK(metrics_of(series).at("cpu_ns_per_op") == Approx(4000));
  CHECK_FALSE(metrics_of(series).contains("user_ns_per_op"));
}

TEST_CASE("a run's rates go with its median time") {
  Series series;
  for (const double elapsed_ns : {1e7, 4e7})
    series.add(
        {.round = 0, .ops = 1000, .elapsed_ns = elapsed_ns, .counters = {{"io_bytes", 4'096'000}}});
  CHECK(metrics_of(series).at("iops") == Approx(1e9 / *value_of(series)));
  CHECK(metrics_of(series).at("mb_per_s") == Approx(4096e3 / *value_of(series)));
}

TEST_CASE("a trimmed mean and its error are SciPy's") {
  // From scipy.stats.trim_mean(values, 0.2), and Yuen's variance of the winsorised values.
  const Location found = trimmed_mean({1, 2, 4, 7, 11, 16, 22, 29, 37, 400}, 0.2);
  CHECK(found.centre == Approx(14.833333333));
  CHECK((found.error.value == Approx(35.95) && found.error.df == 5));
}
