// Edits the runs of a Study, and reads the rows that they give.
#pragma once

#include "report/words/finding.h"
#include "report/words/remarks.h"
#include "support/study.h"
#include "text/strings.h"

inline constexpr std::size_t kClockRow = 0;
inline constexpr std::size_t kIntegerRow = 1;
inline constexpr std::size_t kCallRow = 2;
inline constexpr std::size_t kDriveRow = 3;

/// Slice readings are kept as floats, so a change made from them is exact only to this.
inline constexpr double kFloatError = 2e-7;

inline Row row_of(const Study& study, std::size_t index) {
  return study.result().sections.at(0).rows.at(index);
}

inline std::string findings_of(const Study& study) {
  const Comparison comparison = study.result();
  return join(finding_of(comparison, comparison.sections.at(0)).sentences(), " ");
}

/// Gives a case these times, each times `level`, in place of its own.
inline void set_times(Run& run, std::size_t index, double level, const std::vector<double>& times) {
  Series& series = run.series.at(index);
  series.samples.clear();
  for (const double time : times)
    series.add({.round = static_cast<int>(series.samples.size()), .given_value = level * time});
}

/// What the slices of a made-up trial show.
struct Sliced {
  double cycles = 400;
  double cycle_ns = 0.25;
  double stall_factor = 1;
  double level = 2;    ///< of the wide witness, whose lowest is 2
  double busy = 1.01;  ///< how many times longer the whole trial takes, without its stalls
};

inline void add_sliced(Run& run, std::size_t index, const Sliced& trial) {
  Series& series = run.series.at(index);
  const double longer = trial.busy * trial.stall_factor;
  series.add({.round = static_cast<int>(series.samples.size()),
              .cycles = Cycles{100, trial.level, trial.cycle_ns, 1 / longer, trial.stall_factor},
              .given_value = trial.cycles * trial.cycle_ns * longer});
  if (trial.level > 0) run.level = run.level > 0 ? std::min(run.level, trial.level) : trial.level;
}

/// Gives a case ten such trials in place of its own.
inline void set_slices(Run& run, std::size_t index, Sliced trial) {
  run.series.at(index).samples.clear();
  const double cycles = trial.cycles;
  for (int round = 0; round < 10; ++round) {
    trial.cycles = cycles * (1 + 0.0002 * round);
    add_sliced(run, index, trial);
  }
}

inline void set_guest(Run& run, bool guest) {
  run.state.facts = {{"platform.guest", guest}};
}

/// Three runs a side, with `change` applied to each run and told whether it is a later one.
template <typename Edit>
void fill(Study& study, const Edit& edit) {
  for (int i = 0; i < 6; ++i) edit(study.add(i / 3), i >= 3);
}

inline const std::vector<double> kNoisyTimes{0.9, 1.1, 0.95, 1.05, 1, 1, 0.92, 1.08};
