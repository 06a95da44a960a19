// Workloads whose cost changes by a known amount. Environment variables make the change, rather
// than parameters, so that both sides of a comparison are the same case.
//
//   MITIBENCH_TEST_EXTRA_WORK=5   test.work does 5% more work; any whole number up to 100
//   MITIBENCH_TEST_UNEVEN=1       test.uneven pays the cost that its `how` names
#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <mitibench/plugin.hpp>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>

#include "system_calls.h"

namespace mitibench::test {
namespace {

/// An environment variable that is a whole number from 0 to `most`. Unset counts as 0.
int setting(const std::string& name, int most) {
  const char* text = std::getenv(name.c_str());
  if (text == nullptr || *text == '\0') return 0;
  for (int value = 0; value <= most; ++value) {
    if (std::to_string(value) == text) return value;
  }
  throw std::runtime_error(name + " must be a whole number from 0 to " + std::to_string(most));
}

constexpr std::uint64_t kUnitsPerOperation = 20;

/// Integer work in registers. Each step needs the last one's result, so no two units overlap.
class Computation {
 public:
  void run(std::uint64_t units) {
    constexpr std::uint64_t kStepsPerUnit = 4;
    std::uint64_t value = result_;
    for (std::uint64_t step = units * kStepsPerUnit; step > 0; --step) {
      value ^= value >> 29;
      value = std::rotl(value * 0x9e3779b97f4a7c15, 17) + step;
    }
    result_ = value;
  }

 private:
  volatile std::uint64_t result_ = 1;
};

/// All the units of a call run in one loop, so that an operation has no cost beside its units.
class Work {
 public:
  explicit Work(const sdk::Host& host) : computes_(host.text("kind") == "compute") {}

  void run(std::uint64_t n) {
    // What is left of a unit is carried over to the next call.
    hundredths_ += n * kUnitsPerOperation * percent_;
    const std::uint64_t units = hundredths_ / 100;
    hundredths_ %= 100;
    if (computes_) {
      computation_.run(units);
    } else {
      make_system_calls(units);
    }
    done_ += units;
  }

  /// A result's `units_per_op` shows whether the extra work was done.
  void report(const sdk::Host& host) {
    host.count("units", static_cast<double>(std::exchange(done_, 0)));
  }

 private:
  bool computes_;
  std::uint64_t percent_ = 100 + setting("MITIBENCH_TEST_EXTRA_WORK", 100);
  std::uint64_t hundredths_ = 0;
  std::uint64_t done_ = 0;
  Computation computation_;
};

/// The same computation, with a cost that timing in short slices could miss or exaggerate.
class Uneven {
 public:
  explicit Uneven(const sdk::Host& host)
      : how_(setting("MITIBENCH_TEST_UNEVEN", 1) == 1 ? host.text("how") : ""),
        sleeps_(how_ == "sleeps" || how_ == "sleeps_per_call") {}

  void run(std::uint64_t n) {
    if (how_ == "call_cost") computation_.run(kCallCostUnits);
    if (how_ == "sleeps_per_call") next_sleep_ = Clock::now() + kAwake;
    while (n > 0) {
      const std::uint64_t batch = std::min(n, kOperationsPerBatch);
      computation_.run(batch * kUnitsPerOperation);
      n -= batch;
      // The clock is read even when there is no sleeping, so that the sleeps are the only change.
      if (Clock::now() >= next_sleep_ && sleeps_) {
        std::this_thread::sleep_for(kAsleep);
        next_sleep_ = Clock::now() + kAwake;
      }
    }
  }

  void report(const sdk::Host& /*unused*/) const {
    if (how_ == "slow_report") std::this_thread::sleep_for(kSlowReport);
  }

 private:
  using Clock = std::chrono::steady_clock;

  static constexpr std::chrono::milliseconds kAwake{17};
  static constexpr std::chrono::milliseconds kAsleep{3};
  static constexpr std::chrono::milliseconds kSlowReport{5};
  /// About 100 us at 3.6 GHz.
  static constexpr std::uint64_t kCallCostUnits = 13'000;
  /// About 40 us at 3.6 GHz.
  static constexpr std::uint64_t kOperationsPerBatch = 256;

  std::string how_;
  bool sleeps_;
  Clock::time_point next_sleep_ = Clock::now() + kAwake;
  Computation computation_;
};

}  // namespace
}  // namespace mitibench::test

namespace sdk = mitibench::sdk;

MITIBENCH_PLUGIN(
    sdk::workload<mitibench::test::Work>("test.work", 1, "20 units of work",
                                         {sdk::param::choice("kind", "what a unit of work is",
                                                             "compute", "compute|syscall")}),
    sdk::workload<mitibench::test::Uneven>(
        "test.uneven", 1, "20 units of integer work",
        {sdk::param::choice("how", "the cost that MITIBENCH_TEST_UNEVEN=1 adds", "sleeps",
                            "sleeps|sleeps_per_call|call_cost|slow_report")}))
