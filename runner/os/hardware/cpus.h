#pragma once

#include <vector>

#include "model/evidence.h"

namespace mitibench::os {

/// A logical processor.
struct Cpu {
  int id = 0;    ///< on Windows, 64 times its group plus its number there
  int core = 0;  ///< shared with its SMT siblings
  /// On a hybrid CPU, 0 for the fastest kind of core and more for slower kinds; else -1.
  int kind = -1;
};

/// The CPUs that are online, sorted by id. It is empty if the OS does not say. Each call asks
/// the OS again, because a campaign's stage can switch SMT while this program runs.
std::vector<Cpu> all_cpus();
/// The CPUs that this process may use, sorted by id.
std::vector<Cpu> allowed_cpus();

/// How many sockets the CPUs that are online are in; 0 if the OS does not say.
std::size_t count_sockets();

/// Evidence of those: "cpu.logical", "cpu.cores", "cpu.kinds", "cpu.sockets" and "process.cpus".
model::Strings count_cpus();

/// Keeps the calling thread on one CPU. Throws std::system_error if it cannot.
void pin_thread(int cpu_id);

}  // namespace mitibench::os
