#include "trial/slice_check.h"

#include <algorithm>
#include <random>

#include "support/catch.h"
#include "support/namespaces.h"
#include "support/rate.h"

namespace {

/// A made-up workload whose operations take 100 ns.
struct SlicedWork {
  double call_ns = 0;  ///< what each call of run(n) costs by itself
  double report_ns = 0;
  double whole_only = 0;  ///< a share of extra time that only a long call meets
  std::uint64_t minimum_ops = 1;
};

/// How often slices are accepted on a machine that slows each probe by up to `noise`.
double acceptance(const SlicedWork& work, double noise) {
  std::mt19937 random(2018);  // NOLINT(cert-msc*): a fixed seed is the point
  const Prober probe = [&](std::uint64_t ops, std::uint64_t slice_ops) {
    const double slowed = 1 + noise * static_cast<double>(random()) / 0x1p32;
    const auto each = static_cast<double>(slice_ops == 0 ? ops : slice_ops);
    const double op_ns =
        slowed * (100 * (slice_ops == 0 ? 1 + work.whole_only : 1) + work.call_ns / each);
    return Probe{op_ns, op_ns, (op_ns + (50e3 + work.report_ns) / each) * static_cast<double>(ops)};
  };
  Request request{.ops = 264'000, .slice_ops = 4000, .minimum_ops = work.minimum_ops};
  request.trial_time_ns = 30e6;
  Rate accepted;
  for (int i = 0; i < 500; ++i) accepted.add(slices_agree(probe, request));
  return accepted.value();
}

}  // namespace

TEST_CASE("slices are accepted for plain work, even on a noisy machine") {
  for (const std::uint64_t minimum_ops : {1, 4000}) {
    CHECK(acceptance({.minimum_ops = minimum_ops}, 0) == 1);
    CHECK(acceptance({.minimum_ops = minimum_ops}, 0.3) >= 0.97);
  }
}

TEST_CASE("slices are refused where they would change the time by over 1%") {
  CHECK(acceptance({.call_ns = 4000}, 0) == 0);
  CHECK(acceptance({.call_ns = 4000}, 0.3) == 0);
  CHECK(acceptance({.call_ns = 8000, .minimum_ops = 4000}, 0) == 0);
  CHECK(acceptance({.whole_only = 0.015}, 0) == 0);
  CHECK(acceptance({.whole_only = 0.18}, 0.1) == 0);
}

TEST_CASE("slices are refused where report() would take longer than the work") {
  CHECK(acceptance({.report_ns = 5e6}, 0.3) == 0);
}

TEST_CASE("a long trial is checked with at most 50 ms of its slices") {
  std::uint64_t most_ops = 0;
  const Prober probe = [&](std::uint64_t ops, std::uint64_t /*slice_ops*/) {
    most_ops = std::max(most_ops, ops);
    return Probe{100, 100, 100 * static_cast<double>(ops)};
  };
  Request request{.ops = 9'600'000, .slice_ops = 4000, .minimum_ops = 1};
  request.trial_time_ns = 960e6;
  CHECK(slices_agree(probe, request));
  CHECK(most_ops == 500'000);
}
