#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>

#include "os/capture/capture.h"
#include "os/capture/parts.h"
#include "os/capture/tree.h"
#include "os/hardware/cpus.h"
#include "os/native_linux.h"
#include "text/strings.h"

namespace mitibench::os {
namespace {

/// Only the boot messages say which microcode the firmware loaded, and often only root may read.
model::Strings read_microcode_log() {
  constexpr int kBootRecords = 3000;
  const Handle log(open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (!log) return {{"error.cpu.microcode.log", "the kernel's log is closed to this user"}};
  std::vector<std::string> found;
  std::array<char, 8192> buffer{};
  for (int i = 0; i < kBootRecords; ++i) {
    const ssize_t size = read(native(log), buffer.data(), buffer.size());
    if (size <= 0) break;
    std::string_view record(buffer.data(), static_cast<std::size_t>(size));
    record = record.substr(0, record.find('\n'));
    const auto start = record.find(";microcode: ");
    if (start != std::string_view::npos && found.size() < 2 &&
        (text::contains(record, "pdated early") || text::contains(record, "Current revision"))) {
      found.emplace_back(record.substr(start + 1));
    }
  }
  if (found.empty()) return {{"error.cpu.microcode.log", "the kernel's log does not say"}};
  return {{"cpu.microcode.log", text::join(found, "; ")}};
}

}  // namespace

model::Evidence capture_evidence() {
  model::Evidence evidence{"linux", read_tree("/")};
  evidence.values.merge(capture_cpuid());
  evidence.values.merge(capture_task());
  evidence.values.merge(count_cpus());
  evidence.values.merge(read_microcode_log());
  return evidence;
}

model::Strings capture_mitigations() {
  return read_vulnerabilities("/");
}

model::Strings capture_settings() {
  return read_settings("/");
}

// /proc/self/status would describe the main thread, and older kernels leave a switch out of it.
model::Strings capture_task() {
  model::Strings values;
  const auto add = [&](const char* key, int option, unsigned long feature) {
    const int answer = prctl(option, feature, 0UL, 0UL, 0UL);
    if (answer >= 0) values[key] = fmt::format("{:#x}", answer);
  };
  add("task.store_bypass", PR_GET_SPECULATION_CTRL, PR_SPEC_STORE_BYPASS);
  add("task.indirect_branch", PR_GET_SPECULATION_CTRL, PR_SPEC_INDIRECT_BRANCH);
  add("task.seccomp", PR_GET_SECCOMP, 0);
  return values;
}

std::optional<std::string> machine_identity() {
  return read_machine_id("/");
}

std::optional<std::string> boot_identity() {
  return read_boot_id("/");
}

}  // namespace mitibench::os
