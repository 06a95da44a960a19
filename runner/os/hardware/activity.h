// What the other programs on this machine are doing.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace mitibench::os {

/// Running totals, so that the difference of two readings covers the time between them. The OS
/// counts CPU time in ticks of up to 16 ms. What is "own" was done by this process, or by a child
/// of it that has ended, or by that child's children.
struct Activity {
  double time_s = 0;
  double programs_cpu_s = 0;  ///< of all programs, on all CPUs
  double own_cpu_s = 0;
  double stolen_s = 0;           ///< for which a guest's CPUs had work that the host did not run
  double disk_bytes = 0;         ///< read from all drives, or written to them
  double own_written_bytes = 0;  ///< which may reach the drive much later
};

/// Nothing if the OS does not count CPU time.
std::optional<Activity> read_activity();

struct ProgramTime {
  std::string name;
  double cpu_s = 0;
};

/// Every other process that can be seen, by its id. The names are for the screen alone.
std::map<std::int64_t, ProgramTime> program_times();

}  // namespace mitibench::os
