// Turns two sides' runs into a difference that can be tested. docs/method.md explains the method.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/run.h"
#include "stats/moderated_t.h"

namespace mitibench::compare {

/// The highest unit that was repeated on both sides.
enum class Basis : std::uint8_t { none, trials, runs, boots, machines };
std::string_view to_text(Basis basis);

/// One run's figure for a row, as a logarithm that grows as the work gets slower.
struct Observation {
  const model::Run* run = nullptr;
  stats::Location location;
  std::string boot = run->boot;  ///< A table may hold several.
};
using Observations = std::vector<Observation>;

/// What is taken for granted where the runs cannot show it.
struct Assumptions {
  double run_noise = 0;
  double boot_noise = 0;
  /// How many times its spread between trials the figure drifts from one side to the other.
  double drift = 0;
  double least_half_width = 0;
};

struct Estimate : stats::Difference {
  Basis basis = Basis::none;
};

/// Each side has at least one observation.
Estimate estimate(const Observations& before, const Observations& after,
                  const Assumptions& assumed);

/// The standard deviation between boots that is usual for this kind of work on this machine.
double boot_noise_of(const model::Case& item, const model::State& machine);

}  // namespace mitibench::compare
