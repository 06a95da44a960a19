#include <algorithm>

#include "os/hardware/memory.h"
#include "os/native_windows.h"

namespace mitibench::os {

std::optional<std::uint64_t> free_memory_bytes() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  if (GlobalMemoryStatusEx(&status) == 0) return std::nullopt;
  // The second is what this process may still commit.
  return std::min(status.ullAvailPhys, status.ullAvailPageFile);
}

}  // namespace mitibench::os
