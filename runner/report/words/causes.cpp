#include "report/words/causes.h"

#include <algorithm>
#include <array>

namespace mitibench::report {
namespace {

/// The cause of a difference, by the start of its key. The first row that fits counts.
constexpr auto kCauses = std::to_array<std::pair<std::string_view, const char*>>({
    {"mitigations.old_microcode", "the microcode"},
    {"firmware.bios", "the BIOS"},
    {"firmware.microcode", "the microcode"},
    {model::kBiosSettingsSource, ""},
    {model::kBiosSetting, "the BIOS settings"},
    {"power.limit", "the power limit"},
    {"power.burst", "the power limit"},
    {"cpu.max_mhz", "the top frequency"},
    {"hardware.memory_speed", "the memory speed"},
    {"drive.driver", "the storage driver"},
    {"speculation.kernel_ssbd", "Store bypass"},
    {"speculation.hypervisor_l1tf", "L1TF"},
    {"speculation.", "Spectre v2"},
    {"system.boot_arguments", ""},
    {"system.other_boot_arguments", "the boot arguments"},
    {"system.antivirus", "the antivirus"},
    {"drive.encryption", "the drive's encryption"},
    {"platform.hvci_locked", ""},
    {"policy.", ""},
    {"meta.", ""},
    {"cpu.smt", "SMT"},
    {"cpu.logical", "the CPUs in use"},
    {"cpu.core", "the CPUs in use"},
    {"process.cpu", "the CPUs in use"},
    {"cpu.pcid", "PCID"},
    {"cpu.", kTheMachine},
    {"hardware.memory", "the memory"},
    {"hardware.", kTheMachine},
    {"machine", kTheMachine},
    {"platform.vbs", "VBS"},
    {"platform.hvci", "VBS"},
    {"platform.", "the virtualisation"},
    {"process.", "the process's own protection"},
    {"power.", "the power state"},
    {"drive.firmware", "the drive's firmware"},
    {"drive.", "the drive"},
    {"engine", "the I/O engine"},
    {"tool", "the measuring tool"},
    {"build.num_cpus", "the CPUs in use"},
    {"build.cpu_scaling", "the power state"},
    {"build.", "the measuring tool"},
    {"plugins.", "the measuring tool"},
    {"", "the OS"},
});

}  // namespace

std::string cause_of(const compare::Difference& difference) {
  if (!difference.before || !difference.after) return "";
  if (!difference.title.empty()) return difference.title;
  return std::ranges::find_if(
             kCauses, [&](const auto& cause) { return difference.key.starts_with(cause.first); })
      ->second;
}

std::vector<std::string> causes_of(const std::vector<compare::Difference>& differences) {
  std::vector<std::string> causes;
  for (const compare::Difference& difference : differences) {
    const std::string cause = cause_of(difference);
    if (!cause.empty() && std::ranges::count(causes, cause) == 0) {
      causes.push_back(cause);
    }
  }
  // Turning SMT off is what changed the count of CPUs.
  if (std::ranges::count(causes, "SMT") > 0) std::erase(causes, "the CPUs in use");
  return causes;
}

}  // namespace mitibench::report
