// A trial that was timed in short slices, and counted in cycles. docs/method.md has the method.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace mitibench::model {

/// One slice and the two witnesses before it, in ticks of the CPU's counter. The narrow witness
/// takes one cycle a step. The wide one takes a fixed number of cycles while the core's other
/// thread is idle, whatever the clock does, and more as soon as that thread runs.
struct SliceTicks {
  float narrow = 0;  ///< for one step, as is the next
  float wide = 0;
  float work = 0;
};

/// What a result keeps of a trial's slices. If too few had the core alone, the figures are those
/// of all the slices.
struct Cycles {
  std::uint64_t slices = 0;
  /// The cycles for a step of the wide witness beside the slices that were alone; 0 if too few
  /// were.
  double level = 0;
  double cycle_ns = 0;
  /// The lower quartile of their cycles, as a time at `cycle_ns`, over the time of the mean slice.
  double relative_time = 0;
  /// Their mean with every long stall in it, over that quartile.
  double stall_factor = 1;
};

/// The slices are in order of time, and there is at least one. Nothing if the counter stood still.
std::optional<Cycles> count_cycles(std::span<const SliceTicks> slices, double tick_ns);

/// The middle of the lowest group of `count` values that agree within 1%; 0 if there is none.
double lowest_level(std::span<const double> sorted, std::size_t count);

/// Whether a wide witness that took `cycles` a step was on that level.
bool is_on_level(double cycles, double level);

}  // namespace mitibench::model
