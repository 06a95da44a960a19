// The parts from which evidence is put together.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "model/evidence.h"
#include "os/capture/answers.h"

namespace mitibench::os {

/// What the CPU itself tells a program: "cpu.arch" and, where it can, "hypervisor.*".
model::Strings capture_cpuid();

/// On an AMD CPU with two kinds of core, whether the calling thread is on a compact one.
std::optional<bool> is_on_compact_core();

/// Reads the power limits, top frequency, memory modules, BIOS settings and firmware boot time from
/// the /sys and /run that are below `root`.
model::Strings read_firmware(const std::filesystem::path& root);

/// The folders in /sys/class/powercap that each stand for a whole CPU package.
std::vector<std::filesystem::path> package_zones(const std::filesystem::path& root);

/// From the bytes of the firmware's SMBIOS table, which is a sequence of structures.
model::Strings modules_in_smbios(std::string_view table);

/// From udev's database below `root`, which anyone may read, or else from the SMBIOS table there,
/// which only root may.
model::Strings read_memory_modules(const std::filesystem::path& root);

/// Reads the /sys and /proc that are below `root`.
model::Strings read_settings(const std::filesystem::path& root);

/// Only the arguments that concern mitigations, since the rest can identify the machine.
std::string mitigation_arguments(const std::string& command_line);

/// The antivirus, whether an update waits for a restart, and whether memory integrity is locked.
model::Strings ask_surroundings(const WindowsCalls& calls);

}  // namespace mitibench::os
