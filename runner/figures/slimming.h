#pragma once

#include "model/run.h"

namespace mitibench::figures {

/// Frees about half of a run's memory. The run compares as before, but it can no longer be shown,
/// exported or repeated.
void slim(model::Run& run);

}  // namespace mitibench::figures
