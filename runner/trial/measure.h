#pragma once

#include <mitibench/plugin.h>

#include "os/process/process.h"
#include "trial/protocol.h"

namespace mitibench::trial {

/// Turns on the request's per-process mitigations. Throws Refusal if this machine cannot.
void switch_on_here(const Request& request);

/// Carries out a calibrate, check_slices or measure request in this process. Calibration answers
/// with the probe to go by. Throws Refusal.
Reply measure_here(const Request& request, const mitibench_workload& steps);

/// Carries out a partner request, telling `parent` when it is about to begin. Throws Refusal.
Reply partner_here(const Request& request, const mitibench_workload& steps, os::Parent& parent);

}  // namespace mitibench::trial
