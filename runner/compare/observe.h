// Each of the ways in which a row's change can be measured.
#pragma once

#include <optional>
#include <string>

#include "compare/estimate.h"
#include "compare/matching.h"

namespace mitibench::compare {

/// A row's estimates. Their intervals wait for those of the other rows, which moderate them.
struct Estimates {
  std::optional<Estimate> observed;  ///< Every row has this and `stalls`.
  std::optional<Estimate> stalls;
  std::optional<Estimate> net;
  /// These two are there if both sides counted cycles.
  std::optional<Estimate> per_cycle;
  std::optional<Estimate> undisturbed;
};

/// `control` is null if the row has none.
Estimates estimates_of(const Match& match, const Match* control);

/// Of a metric that is a time, such as a percentile; nothing unless both sides have it.
std::optional<Estimate> estimate_of_metric(const Match& match, const std::string& metric);

/// Whether both sides were measured on one virtual machine, whose clock is its host's.
bool has_hosts_clock(const Match& match);

}  // namespace mitibench::compare
