#pragma once

#include <functional>

#include "model/schedule.h"
#include "run/progress.h"
#include "run/recorder.h"
#include "run/undisturbed.h"
#include "trial/worker.h"

namespace mitibench::run {

/// Prepares the scratch files, calibrates, and measures rounds into the recorder until its run's
/// stopping rule says to stop. A trial that goes wrong is recorded and costs only itself.
/// `mitigations` is what os::capture_mitigations() gave as the run began; a trial that sees
/// anything else fails. `read_sensors` is called after each round and each sustained case. Throws
/// os::Interrupted.
void measure_rounds(
    const model::Schedule& schedule, const model::Strings& mitigations, trial::Worker& worker,
    Recorder& recorder, Progress& progress, Undisturbed& undisturbed,
    const std::function<void()>& read_sensors = [] {});

}  // namespace mitibench::run
