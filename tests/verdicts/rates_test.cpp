// How often the comparison is wrong, on a real recording and in seeded simulations.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "compare/comparison.h"
#include "compare/sensitivity.h"
#include "support/catch.h"
#include "support/judged_rows.h"
#include "support/namespaces.h"
#include "support/rate.h"
#include "support/runs.h"
#include "text/csv.h"
#include "text/files.h"
#include "text/strings.h"

namespace {

/// Rows 0 and 1 are the controls. `loss` slows the rows from `first` on.
std::vector<Run> recording(double loss, std::size_t first) {
  const std::vector<std::string> names{"cpu.clock", "cpu.integer", "syscall.null",
                                       "switch.process"};
  std::map<int, std::map<std::string, std::vector<double>>> times;
  for (const CsvRow& row : parse_csv(read_file(corpus_file("noise.csv"), kMiB), ',')) {
    if (row.line > 1)
      times[std::stoi(row.cells[0])][row.cells[2]].push_back(*parse_real(row.cells[3]));
  }
  std::vector<Run> runs;
  for (auto& [number, by_name] : times) {
    Run& run = runs.emplace_back(empty_run());
    for (std::size_t i = 0; i < names.size(); ++i) {
      for (double& time : by_name[names[i]]) time /= i >= first ? 1 - loss : 1;
      add_case(run, names[i], {by_name[names[i]]});
    }
  }
  return runs;
}

Side block(const std::vector<Run>& runs, std::size_t start, std::size_t count) {
  Side side;
  for (std::size_t i = start; i < start + count; ++i) side.runs.push_back(&runs[i]);
  return side;
}

std::vector<Row> rows_of(const Side& before, const Side& after) {
  return compare_sides({before, after}, {}).sections.at(0).rows;
}

bool differs(const Change& change) {
  return change.verdict == Verdict::slower || change.verdict == Verdict::faster;
}

struct NoisyMachine {
  double trial_noise = 0;
  double run_noise = 0;
  double boot_noise = 0;
  int boots = 1;
  int runs = 1;  ///< a boot
  int rows = 1;
  /// The standard deviation of the logarithm of each row's noise between boots.
  double unevenness = 0;
  bool counted = false;  ///< in cycles
};

/// Its own normal deviates, since the library's differ between implementations.
class Simulator {
 public:
  std::vector<Run> side(const NoisyMachine& machine, double slowdown) {
    std::vector<Run> runs;
    unevenness_.resize(machine.rows, 1);
    for (int boot = 0; boot < machine.boots; ++boot) {
      std::vector<double> levels;
      for (const double factor : unevenness_)
        levels.push_back(slowdown + noise(machine.boot_noise * factor));
      ++boots_;
      for (int i = 0; i < machine.runs; ++i) {
        Run& run = runs.emplace_back(empty_run());
        run.boot = std::to_string(boots_);
        run.created_us = std::stoll(run.id);
        for (int row = 0; row < machine.rows; ++row) add_row(run, machine, levels[row]);
      }
    }
    return runs;
  }

  /// Calls `look` with the rows of many comparisons.
  template <typename Look>
  void repeat(const NoisyMachine& machine, double slowdown, int times, const Look& look) {
    for (int i = 0; i < times; ++i) {
      unevenness_.resize(machine.rows);
      for (double& factor : unevenness_) factor = std::exp(noise(machine.unevenness));
      // Row 1 is CPU work, which real boots move a third as much as is assumed of the rest.
      if (machine.rows > 1) unevenness_[1] /= 3;
      const auto before = side(machine, 0);
      if (machine.boot_noise == 0) boots_ -= machine.boots;
      const auto after = side(machine, slowdown);
      look(rows_of(block(before, 0, before.size()), block(after, 0, after.size())));
    }
  }

 private:
  void add_row(Run& run, const NoisyMachine& machine, double level) {
    const std::size_t row = run.cases.size();
    std::vector<double> times(10, level + noise(machine.run_noise));
    for (double& time : times) time = std::exp(time + noise(machine.trial_noise));
    add_case(
        run,
        row == 1 ? "cpu.integer" : fmt::format("{}.{}", row % 4 == 3 ? "storage" : "call", row),
        {times});
    if (!machine.counted) return;
    run.series[row].samples.clear();
    for (const double cycles : times) add_sliced(run, row, {cycles});
  }

  double uniform() { return (static_cast<double>(random_()) + 0.5) / 0x1p32; }
  double noise(double deviation) {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return deviation * radius * std::cos(2 * std::acos(-1.0) * uniform());
  }

  std::vector<double> unevenness_;
  int boots_ = 0;
  std::mt19937 random_{2018};  // NOLINT(cert-msc*): a fixed seed is the point
};

}  // namespace

TEST_CASE("with one figure a run, the interval is SciPy's Welch or Student interval") {
  const std::vector before{4.61, 4.70, 4.58, 4.66};
  const Variance welch = variance_between(before, std::vector{4.80, 4.95, 4.71, 4.88, 5.02, 4.77});
  CHECK(welch.df == Approx(7.400122285));
  CHECK(*half_width({.between = welch}, 0.05) == Approx(0.127637239));
  const Variance student = variance_between(before, std::vector{4.80, 4.95, 4.71, 4.88});
  CHECK(*half_width({.between = student}, 0.01) == Approx(0.215581440));
}

TEST_CASE("an unchanged machine is rarely called different, and a real loss is found",
          "[rates][corpus]") {
  const auto same = recording(0, 0);
  const auto costlier = recording(0.15, 2);
  const auto throttled = recording(0.15, 0);
  const auto crippled = recording(0.9, 0);
  for (const std::size_t count : {1, 3, 5}) {
    Rate false_rows;
    Rate false_comparisons;
    Rate tripped;
    Rate found;
    Rate rows_found;
    Rate clock_found;
    Rate overlooked;
    // Every seventh pair, for speed.
    for (std::size_t pair = 0; pair < same.size() * same.size(); pair += 7) {
      const std::size_t a = pair / same.size();
      const std::size_t b = pair % same.size();
      if (std::max(a, b) + count > same.size() || std::max(a, b) - std::min(a, b) < count) continue;
      const Side before = block(same, a, count);
      auto rows = rows_of(before, block(same, b, count));
      for (const int row : {2, 3}) false_rows.add(differs(*rows[row].net));
      false_comparisons.add(differs(*rows[2].net) || differs(*rows[3].net));
      tripped.add(std::ranges::count(rows, Verdict::slower, &Row::verdict) > 0);
      rows = rows_of(before, block(costlier, b, count));
      for (const int row : {2, 3}) found.add(rows[row].net->verdict == Verdict::slower);
      for (const int row : {2, 3}) rows_found.add(rows[row].verdict == Verdict::slower);
      rows = rows_of(before, block(throttled, b, count));
      clock_found.add(rows[0].verdict == Verdict::slower);
      overlooked.add(std::ranges::count(rows, Verdict::equivalent, &Row::verdict) > 0);
      rows = rows_of(before, block(crippled, b, count));
      overlooked.add(std::ranges::count(rows, Verdict::slower, &Row::verdict) < 4);
    }
    CAPTURE(count, false_rows.value(), false_comparisons.value(), found.value(), tripped.value(),
            rows_found.value(), clock_found.value());
    // Release 0.2 did this well on the same pairs of sides.
    CHECK(tripped.value() <=
          std::map<std::size_t, double>{{1, 0.1415}, {3, 0.0746}, {5, 0.0536}}[count]);
    CHECK(rows_found.value() >=
          std::map<std::size_t, double>{{1, 0.659}, {3, 0.748}, {5, 0.819}}[count]);
    CHECK(clock_found.value() >= 0.935);
    CHECK((count == 1 ? false_rows.value() <= 0.10 : false_comparisons.value() <= 0.05));
    CHECK(overlooked.hits == 0);
  }
}

TEST_CASE("boots in a row, which share drift, rarely trip a gate either", "[rates][corpus]") {
  auto same = recording(0, 0);
  for (std::size_t i = 0; i < same.size(); ++i) same[i].boot = std::to_string(i / 2);
  Rate tripped;
  for (std::size_t a = 0; a + 6 <= same.size(); a += 2) {
    for (std::size_t b = 0; b + 6 <= same.size(); b += 2) {
      if (std::max(a, b) - std::min(a, b) < 6) continue;
      const auto rows = rows_of(block(same, a, 6), block(same, b, 6));
      tripped.add(std::ranges::count(rows, Verdict::slower, &Row::verdict) > 0);
    }
  }
  CHECK(tripped.value() <= 0.10);
}

TEST_CASE("drift is not allowed for where the sides take turns") {
  std::deque<Run> runs;
  const auto side = [&](std::int64_t first_us, std::int64_t step_us) {
    Observations boots;
    for (const char* boot : {"a", "b", "c"}) {
      runs.push_back({.created_us = first_us + std::ssize(boots) * step_us, .boot = boot});
      boots.push_back({&runs.back(), median_location({0, 0.1})});
    }
    return boots;
  };
  const auto drift = [](const Observations& a, const Observations& b) {
    return estimate(a, b, {.drift = 3}).least_half_width;
  };
  CHECK(drift(side(0, 1), side(3, 1)) == Approx(0.3 * std::sqrt(2.0 / 3)));
  CHECK(drift(side(0, 2), side(1, 2)) == 0);
  CHECK(drift(side(0, 4), side(1, 1)) > 0);  // they only overlap
}

TEST_CASE("all the intervals of a comparison together cover the truth 95% of the time", "[rates]") {
  constexpr int kComparisons = 500;
  // A share of so many comparisons falls this far short of the true rate once in a thousand times.
  const double by_chance = 3.09 * std::sqrt(0.95 * 0.05 / kComparisons);
  Simulator simulator;
  Rate in_all_designs;
  for (const bool counted : {false, true}) {
    for (NoisyMachine machine : {NoisyMachine{0.01, 0.003, 0.01, 1, 1, 6},
                                 {0.01, 0.003, 0.01, 1, 3, 6},
                                 {0.01, 0.005, 0.03, 2, 2, 1},
                                 {0.003, 0.001, 0.01, 2, 2, 10},
                                 {0.003, 0.001, 0.01, 2, 1, 10, 0.7},
                                 {0.01, 0.003, 0.003, 3, 2, 4},
                                 {0.003, 0.001, 0.03, 3, 1, 10, 0.7},
                                 {0.01, 0.005, 0.03, 6, 1, 4}}) {
      machine.counted = counted;
      Rate covered;
      simulator.repeat(machine, -std::log(0.9), kComparisons, [&](const std::vector<Row>& rows) {
        const bool all_hold = std::ranges::all_of(rows, [](const Row& row) {
          const Interval interval = row.lead().interval.value();
          return interval.low <= -0.1 && interval.high >= -0.1;
        });
        covered.add(all_hold);
        in_all_designs.add(all_hold);
      });
      CAPTURE(counted, machine.boots, machine.runs, machine.rows, machine.boot_noise,
              covered.value());
      CHECK(covered.value() >= 0.95 - by_chance);
    }
  }
  CAPTURE(in_all_designs.value());
  CHECK(in_all_designs.value() >= 0.95);
}

TEST_CASE("the smallest loss that a baseline names is then found about four times in five",
          "[rates]") {
  Simulator simulator;
  for (const int boots : {1, 3}) {
    const NoisyMachine machine{0.01, 0.003, 0.01, boots, 2, 4, 0, true};
    Rate found;
    for (int i = 0; i < 200; ++i) {
      const std::vector<Run> before = simulator.side(machine, 0);
      const Side baseline = block(before, 0, before.size());
      const SmallestLoss promise = sensitivity_of(baseline.runs).value().cases.at(0);
      const std::vector<Run> after = simulator.side(machine, -std::log1p(-promise.loss.value()));
      for (const Row& row : rows_of(baseline, block(after, 0, after.size()))) {
        if (row.item().name == promise.case_name) found.add(row.verdict == Verdict::slower);
      }
    }
    CAPTURE(boots, found.value());
    CHECK((found.value() >= 0.65 && found.value() <= 0.95));
  }
}

TEST_CASE("many rows on few boots still give few false alarms") {
  Rate alarms;
  Simulator().repeat({0.005, 0.002, 0.02, 2, 1, 25}, 0, 200, [&](const auto& rows) {
    alarms.add(std::ranges::count(rows, Verdict::inconclusive, &Row::verdict) +
                   std::ranges::count(rows, Verdict::equivalent, &Row::verdict) <
               25);
  });
  CHECK(alarms.value() <= 0.08);
}

TEST_CASE("on a quiet machine no change is equivalent and 5% is found; on any, 90% is") {
  Simulator simulator;
  const auto share = [&](const NoisyMachine& machine, double loss, Verdict verdict) {
    Rate rate;
    simulator.repeat(machine, -std::log(1 - loss), 20, [&](const auto& rows) {
      for (const Row& row : rows) rate.add(row.verdict == verdict);
    });
    return rate.value();
  };
  CHECK(share({0.003, 0.003, 0, 1, 5, 25}, 0, Verdict::equivalent) >= 0.90);
  CHECK(share({0.003, 0.003, 0, 1, 5, 25}, 0.05, Verdict::slower) >= 0.99);
  for (int runs = 1; runs <= 5; ++runs)
    CHECK(share({0.09, 0.13, 0, 1, runs, 25}, 0.9, Verdict::slower) >= 0.95);
}
