// The fixed work before each slice, which shows the clock and whether the core was shared.
#pragma once

#include <cstdint>

namespace mitibench::trial {

/// Reads the CPU's own counter. Windows' clock would be too coarse to time a witness by.
std::uint64_t counter_ticks();

/// Runs a chain of additions, each of which waits for the one before, and returns the ticks that a
/// step took. That is one cycle. The chain touches no memory, so it leaves the workload's caches as
/// they were.
float time_narrow_witness();

/// The same for a chain with 15 no-ops after each addition. The narrow chain leaves most of the
/// core idle, but this one needs all of its width. So the ratio of their times stays the same
/// whatever the clock does, and rises when the core's other thread works.
float time_wide_witness();

}  // namespace mitibench::trial
