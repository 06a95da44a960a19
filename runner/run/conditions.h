// What can only be learnt of the machine by watching it.
#pragma once

#include <optional>

#include "model/run.h"
#include "run/schedule.h"

namespace mitibench::run {

/// Times twenty short trials of the job, storing nothing, and returns their noise. Throws Refusal.
double measure_noise(const model::PlannedCase& job);

/// The noise of the run's cpu.integer control, if it has five trials or more. There is none to
/// report if the control was counted in cycles, since verdicts then look past the noise.
std::optional<double> noise_in(const model::Run& run);

/// The share of its trials' time in which that control had a CPU, if they were long enough to tell.
std::optional<double> cpu_share_in(const model::Run& run, const model::Schedule& schedule);

}  // namespace mitibench::run
