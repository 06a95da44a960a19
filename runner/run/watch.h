// Watches what else the machine does while it is measured, and says whether that spoils the trials.
#pragma once

#include <cmath>
#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "model/warning.h"
#include "os/hardware/activity.h"
#include "run/lookout.h"
#include "run/progress.h"

namespace mitibench::run {

/// What went on besides the measuring, over some time.
struct Load {
  double seconds = 0;
  double cpu_s =
      0;  ///< of other programs; the ticks' errors cancel in a sum, so it can be negative
  double disk_bytes = 0;
  double stolen_s = 0;
  double wanted_s = 0;  ///< for which any CPU had work

  Load& operator+=(const Load& more);
};

/// The reason why trials under this load cannot be trusted, if there is one.
std::optional<model::Warning> spoiler_in(const Load& load, int cpus);

class Watch {
 public:
  /// With an empty lookout it sees nothing, and finds nothing spoiled.
  explicit Watch(Lookout lookout = {});

  /// Does the work, and returns what spoiled it, if anything. The work must use no drive and no
  /// process but our own, or it would be taken for that of other programs. Work that is too brief
  /// to judge is judged together with what was watched just before it, or with an idle moment.
  std::optional<model::Warning> over(const std::function<void()>& work);

  /// Says what it waits for, and returns whether the machine became quiet within the limit.
  bool wait_until_quiet(double limit_ns, int quiet_seconds, Progress& progress);

  /// The load of the last over(), without what it was judged together with.
  [[nodiscard]] const Load& latest() const { return latest_; }

 private:
  struct Stretch {
    Load load;
    double end_s = 0;
  };

  std::optional<Load> load_since_last_reading();
  std::optional<Load> load_during(const std::function<void()>& work);
  std::optional<model::Warning> spoiler_during(const std::function<void()>& work);
  [[nodiscard]] Load recent_load() const;
  std::optional<model::Warning> changed_setting();

  Lookout lookout_;
  std::optional<os::Activity> reading_;
  double unwritten_bytes_ = 0;  ///< our own, which the OS has yet to put on a drive
  std::deque<Stretch> recent_;  ///< the newest first
  Load latest_;
  std::optional<model::Warning> changed_setting_;
  double settings_read_s_ = -HUGE_VAL;
};

}  // namespace mitibench::run
