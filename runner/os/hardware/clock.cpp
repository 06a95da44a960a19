#include "os/hardware/clock.h"

#include <cmath>

namespace mitibench::os {

double cpu_ns_between(const CpuTime& before, const CpuTime& after) {
  if (before.cycles == 0 || after.cycles <= before.cycles || after.time_stamp <= before.time_stamp)
    return std::round(after.total_ns - before.total_ns);
  const double cycle_ns =
      (after.wall_ns - before.wall_ns) / static_cast<double>(after.time_stamp - before.time_stamp);
  return std::round(static_cast<double>(after.cycles - before.cycles) * cycle_ns);
}

bool is_suspension(std::uint32_t power_event) {
  // These are PBT_APMSUSPEND, PBT_APMRESUMESUSPEND and PBT_APMRESUMEAUTOMATIC.
  return power_event == 4 || power_event == 7 || power_event == 18;
}

}  // namespace mitibench::os
