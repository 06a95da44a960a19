#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "model/slices.h"

namespace mitibench::trial {

struct Timing {
  double elapsed_ns = 0;
  double cpu_ns = 0;  ///< of the whole process, as is the next
  double user_ns = 0;
};

/// Has Google Benchmark call `work` exactly once, on this thread, and time it in real time.
Timing time_once(const std::function<void()>& work);

struct SlicedTiming {
  Timing total;  ///< of the slices alone, without what came between them
  std::vector<model::SliceTicks> slices;
  double tick_ns = 0;
};

/// Has Google Benchmark drive `count` iterations on this thread. Each times the witnesses, times
/// `work` and then calls `after`. An exception from either function ends the work, and is thrown
/// on.
SlicedTiming time_slices(std::uint64_t count, const std::function<void()>& work,
                         const std::function<void()>& after);

}  // namespace mitibench::trial
