#include "os/capture/parts.h"

namespace mitibench::os {

// No register that a program can read reveals a hypervisor.
model::Strings capture_cpuid() {
  return {{"cpu.arch", "aarch64"}};
}

std::optional<bool> is_on_compact_core() {
  return std::nullopt;
}

}  // namespace mitibench::os
