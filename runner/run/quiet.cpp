#include "run/quiet.h"

#include <algorithm>

#include "os/capture/capture.h"
#include "run/watch.h"

namespace mitibench::run {

Glance glance() {
  Watch watch(lookout_here(os::capture_evidence()));
  Glance seen{.spoiler = watch.over([] {})};
  if (const Load& load = watch.latest(); load.seconds > 0)
    seen.busy_cpus = std::max(load.cpu_s / load.seconds, 0.0);
  return seen;
}

void wait_until_quiet(double limit_ns) {
  TerminalProgress progress;
  Watch(lookout_here(os::capture_evidence())).wait_until_quiet(limit_ns, 3, progress);
}

}  // namespace mitibench::run
