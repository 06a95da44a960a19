#pragma once

#include <string>
#include <vector>

#include "os/hardware/cpus.h"

namespace mitibench::run {

struct Placement {
  std::vector<int> cpus;  ///< one for each thread
  /// On a hybrid CPU "performance", "efficiency" or "mixed"; else empty.
  std::string core_kind;
};

/// The same CPUs every time: the fastest kind of core first, one thread to a core before any
/// sibling, and from the highest number down, since CPU 0 takes most interrupts. More threads than
/// CPUs go round again.
Placement place_threads(std::vector<os::Cpu> allowed, std::size_t threads);

}  // namespace mitibench::run
