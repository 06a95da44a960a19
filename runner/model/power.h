// The two cases that a run adds to a sustained one, where the machine's sensors give energy.
#pragma once

#include <string_view>

#include "model/case.h"

namespace mitibench::model {

/// The mean power of the CPU's packages, in watts.
inline constexpr std::string_view kPowerDraw = "power.draw";
/// The operations of the sustained case for each joule.
inline constexpr std::string_view kPowerEfficiency = "power.efficiency";

inline bool is_power(const Case& item) {
  return item.bundled && (item.workload == kPowerDraw || item.workload == kPowerEfficiency);
}

}  // namespace mitibench::model
