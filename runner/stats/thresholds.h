// Every tuned number on the way from a trial's reading to a verdict. docs/method.md says how each
// was checked.
#pragma once

#include <cstddef>

namespace mitibench::stats {

/// A noise is a standard deviation of log time, and so about a fraction of the speed.
struct Thresholds {
  /// The chance that any interval of one table misses the truth.
  double alpha = 0.05;
  /// The most degrees of freedom that a row borrows from the others. In simulation, more lets a
  /// noisy row among quiet ones miss too often.
  double most_borrowed_df = 6;
  /// The degrees of freedom of a noise that is assumed. Few, because real boots have long tails.
  double assumed_df = 5;

  // These were chosen on recordings of Zen 5 guests.

  /// A CPU's predictors can put the same work in a slower state for seconds, by 8% on Zen 5 and 12%
  /// on Zen 4. So a reading that is this far above its run's tenth percentile counts as a stall.
  double slow_state = 0.06;
  /// The readings that a run's figure needs.
  std::size_t fewest_readings = 3;
  /// However well runs agree, they are taken to differ by this much.
  double least_run_noise = 0.001;
  /// The noise between runs in cycles, where no side shows it.
  double cycles_run_noise = 0.005;
  /// What else runs on the machine moves cycles by up to this, through the shared caches.
  double least_half_width_in_cycles = 0.01;
  /// The same for variants, which take turns within one run.
  double least_half_width_of_effect = 0.005;
  /// A clock drifts by this many times its spread between trials, over a longer time than a side's
  /// runs span. It follows the temperature, and in a guest the load on the host.
  double clock_drift = 4;

  // These were chosen on 100 runs of whole trials on a noisy guest.

  /// The noise between runs in whole trials, where no side shows it.
  double whole_run_noise = 0.013;
  /// The share that a trimmed mean leaves out at each end.
  double trim = 0.2;
  /// Whole trials drift by this many times their spread.
  double whole_drift = 3;

  // These are from reboots of CloudLab servers (Duplyakin et al., USENIX ATC 2023). They stand for
  // the noise between boots where a side has only one.

  double cpu_boot_noise = 0.0033;
  double memory_boot_noise = 0.005;
  double drive_boot_noise = 0.02;
  double server_boot_noise = 0.04;
  double several_sockets_boot_noise = 0.05;

  // These are assumptions, with no data behind them.

  /// The noise between boots in system calls, context switches and other work.
  double other_boot_noise = 0.01;
  /// How far a room that is a few degrees warmer moves the speed under sustained load.
  double room_effect = 0.03;
};

inline constexpr Thresholds kThresholds;

}  // namespace mitibench::stats
