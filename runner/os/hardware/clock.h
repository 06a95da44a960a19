#pragma once

#include <cstdint>
#include <optional>

namespace mitibench::os {

/// CPU time used so far by all of this process's threads.
struct CpuTime {
  double total_ns = 0;
  double user_ns = 0;  ///< counted in scheduler ticks, so coarse over less than seconds
  // Windows counts the total in such ticks too, but also counts cycles of the CPU's time stamp
  // counter. These three are 0 where they are not known.
  std::uint64_t cycles = 0;
  std::uint64_t time_stamp = 0;  ///< that counter itself
  double wall_ns = 0;
};

CpuTime process_cpu_time();
/// The CPU time used between two readings, by the finest count that they have.
double cpu_ns_between(const CpuTime& before, const CpuTime& after);

/// Whether one of Windows' power events means that the machine sleeps or has slept.
bool is_suspension(std::uint32_t power_event);

/// Time that all of the machine's CPUs have spent since it started, in ticks on Linux and in
/// nanoseconds on Windows.
struct MachineTime {
  double total = 0;
  double idle = 0;
  /// The part of the total in which a guest's CPU had work but the host did not run it. Only Linux
  /// reports it, in ticks of 10 ms.
  double steal = 0;
  double programs = 0;  ///< the part that ran programs, and the kernel on their behalf
};

std::optional<MachineTime> machine_time();

/// Detects whether the process was stopped, or the machine slept, since this object was made. A
/// time measured across such a pause is wrong. On Windows only sleep and Modern Standby can be
/// detected.
class SuspensionWatch {
 public:
  SuspensionWatch();
  [[nodiscard]] bool happened() const;

 private:
  double slept_s_;
};

}  // namespace mitibench::os
