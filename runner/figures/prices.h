// What each mechanism that is on costs, from the timings of its copy. docs/prices.md has the
// method.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/mechanism.h"
#include "model/run.h"

namespace mitibench::figures {

/// The extra time for one event, with its 95% interval.
struct PriceFigures {
  double ns = 0;
  double cycles = 0;
  double low_ns = 0;
  double high_ns = 0;
  /// These two are given if the event comes once in every system call, and the price is above 0.
  std::optional<double> share_of_system_call;
  std::optional<double> calls_per_s_for_one_percent;
};

struct Price {
  model::ActiveMechanism mechanism;  ///< Its obstacle is set unless there are figures.
  std::optional<PriceFigures> figures;
  std::string failure;    ///< why timing it failed, in the worker's words
  std::string core_kind;  ///< on a hybrid CPU; else empty
};

/// One for each mechanism that is active, and each kind of core on which it was timed.
std::vector<Price> prices_of(const model::Run& run);

/// The time of syscall.null without per-process switches. All that the kernel does at each entry
/// costs less than that together.
std::optional<double> null_system_call_ns(const model::Run& run);

}  // namespace mitibench::figures
