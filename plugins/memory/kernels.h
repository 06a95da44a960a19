// The timed loops. They are assembly, one file for each architecture, so that no compiler, option
// or sanitizer changes what is measured.
#pragma once

#include <cstdint>

#include "common/instructions.h"

namespace mitibench::memory {

/// Loads the address at `place`, then the address at that one, n times in all. Returns the last.
const std::uint64_t* chase(const std::uint64_t* place, std::uint64_t n);

/// Adjacent 64-byte lines, which a kernel passes from first to last, `laps` times over. Both counts
/// are above 0.
struct Sweep {
  std::uint64_t* first;
  std::uint64_t lines;
  std::uint64_t laps;
};

/// All use ordinary loads and stores, which go through the caches, and no prefetch instructions.
struct SweepKernels {
  /// Returns the sum of all the 64-bit words that it read.
  std::uint64_t (*read)(Sweep sweep);
  /// Writes `value` to every word, and adds `step` to the value after each lap.
  void (*fill)(Sweep sweep, std::uint64_t value, std::uint64_t step);
  void (*copy)(Sweep sweep, std::uint64_t* destination);
};

/// The instructions must be able to run here. Each pass of the loop moves 8 lines, or 4. Throws
/// sdk::Unsupported if this architecture has no such loop.
SweepKernels sweep_kernels(common::Instructions instructions, int lines_in_block);

}  // namespace mitibench::memory
