#pragma once

#include <map>
#include <vector>

#include "os/handle.h"
#include "os/scratch_folder.h"
#include "run/trial_runner.h"

namespace mitibench::run {

/// What the rounds need.
struct Calibration {
  /// The cases and variants that can be measured, each with its counts fixed.
  std::vector<Slot> slots;
  /// The slots' requests refer to these, which vanish when they are closed.
  std::vector<os::Handle> scratch_files;
  /// These hold the trials' work folders. There is one in each folder that a case works in.
  std::map<std::string, os::ScratchFolder> scratch_folders;
};

/// Prepares the scratch files, and finds how many operations fill a trial and a slice of each case.
/// What cannot be measured is recorded as skipped or failed.
Calibration calibrate(const model::Schedule& schedule, TrialRunner& runner, Recorder& recorder,
                      Progress& progress);

/// If the trial took far less time than its slot planned, as it does when calibration was stalled,
/// this fits the slot's counts to the trial's pace and returns true. That trial is then no figure.
bool recalibrate_if_short(Slot& slot, const trial::Reply& reply, TrialRunner& runner, int rounds);

}  // namespace mitibench::run
