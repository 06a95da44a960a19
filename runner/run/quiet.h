// Whether this machine is quiet before anything is measured.
#pragma once

#include <optional>

#include "model/warning.h"

namespace mitibench::run {

struct Glance {
  std::optional<double> busy_cpus;        ///< of other programs; nothing if that cannot be seen
  std::optional<model::Warning> spoiler;  ///< what would spoil a run that began now
};

/// Watches the machine for a quarter of a second.
Glance glance();

/// Returns once the machine has been quiet for three seconds, or after about `limit_ns`.
void wait_until_quiet(double limit_ns);

}  // namespace mitibench::run
