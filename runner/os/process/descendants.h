#pragma once

namespace mitibench::os {

/// Makes sure that nothing which this worker starts outlives it, even a process that leaves its
/// process group, and however the worker or the runner ends. Call it before starting any thread.
void guard_descendants();

}  // namespace mitibench::os
