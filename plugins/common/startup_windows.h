// Gives a new process the mitigations that this one has.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "common/native_windows.h"

namespace mitibench::common {

/// For CreateProcessW, with EXTENDED_STARTUPINFO_PRESENT.
class Startup {
 public:
  Startup();
  Startup(const Startup&) = delete;
  Startup& operator=(const Startup&) = delete;
  ~Startup();

  STARTUPINFOW& info() { return startup_.StartupInfo; }
  /// The flags of policy.h that this process has.
  [[nodiscard]] DWORD switches() const { return switches_; }
  [[nodiscard]] bool was_given_to(HANDLE process) const;

 private:
  DWORD switches_;
  std::array<DWORD64, 2> policy_{};
  std::vector<std::byte> attributes_;
  STARTUPINFOEXW startup_{};
};

/// Otherwise Windows slows the process while the terminal's window is hidden.
void decline_throttling(HANDLE process);

}  // namespace mitibench::common
