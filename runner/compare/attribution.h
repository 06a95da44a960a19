// Which mitigation costs what, from a baseline and a side for each one turned off.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compare/comparison.h"
#include "model/boot_switch.h"

namespace mitibench::compare {

inline constexpr const char* kAttributionBaseline = "baseline";
inline constexpr const char* kAllOff = "all-off";

struct Share {
  std::string stage;
  std::vector<std::string> changed;  ///< the mitigations that really differed
  double cost_ns = 0;                ///< saved on each operation
  stats::Verdict verdict =
      stats::Verdict::inconclusive;  ///< of the stage against the baseline: `faster` is a real cost
  /// False if no case runs what the stage switches off and this one did not move. Its figure then
  /// says nothing of what the mitigation costs.
  bool exercised = true;
  std::vector<std::string> titles;  ///< the common names of those that changed
};

struct Attribution {
  const Row* row = nullptr;         ///< one of its rows, which names the case, variant and machine
  double before_ns = 0;             ///< the baseline's time for one operation
  std::vector<Share> shares;        ///< the costliest first
  std::optional<double> total_ns;   ///< saved with everything off
  std::vector<std::string> stages;  ///< all that were planned, if there is a total
  bool total_is_proved = false;
  /// What the shares leave of the total: mitigations overlap, and some have no switch. Nothing if
  /// a share is missing, since that would be taken for zero.
  [[nodiscard]] std::optional<double> remainder_ns() const;
};

/// The switch of the section's attribution stage, if none of the compared cases exercises it or
/// anything else that changed with it. Otherwise, and for any other section, it is null.
const model::BootSwitch* unexercised_switch(const Section& section);

/// The proved share that is the largest part of its case's time, with that case, which has no
/// per-process switch; nulls if there is none.
std::pair<const Attribution*, const Share*> largest_share(std::span<const Attribution> all);

/// Whether the sides are the stages of an attribution, its baseline first.
bool is_attribution(const Comparison& comparison);

/// Nothing unless they are.
std::vector<Attribution> attribute(const Comparison& comparison);

}  // namespace mitibench::compare
