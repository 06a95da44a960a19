// What a gate makes of a comparison. Every output of the gate is made from these checks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compare/comparison.h"

namespace mitibench::compare {

/// In order of weight: a gate's outcome is the weightiest of its checks'.
enum class GateOutcome : std::uint8_t { passed, cannot_tell, failed };
std::string_view to_text(GateOutcome outcome);

/// One thing that the gate looks at: a row, a section whose conditions leave it in doubt, some
/// evidence that is missing, or a policy's rule that matches no case. If it is none of those, whole
/// runs are missing or faulty, and the comparison's warnings say which.
struct Check {
  std::string finding;  ///< kSlower, kInconclusive or kMissing; empty if there is nothing to say
  GateOutcome outcome = GateOutcome::passed;
  const Row* row = nullptr;
  const Section* section = nullptr;  ///< the row's, or the one in doubt
  const Trend* trend = nullptr;      ///< if the row is a trend's
  std::optional<double> tolerate;    ///< for the row
  bool is_gated = true;              ///< false if the policy turns the gate off for the row
  const Unmatched* unmatched = nullptr;
  const CaseRule* unused_rule = nullptr;
};

/// It points into its comparison.
struct Gate {
  std::vector<Check> checks;
  std::optional<GateOutcome> outcome;  ///< nothing if no gate was asked for

  /// What it failed on: any of kInconclusive, kMissing and kSlower, in that order.
  [[nodiscard]] std::vector<std::string> tripped() const;
};

Gate gate_of(const Comparison& comparison);

/// The largest loss that the row does not rule out, as a fraction; nothing if it sets no limit.
std::optional<double> largest_possible_loss(const Row& row);

}  // namespace mitibench::compare
