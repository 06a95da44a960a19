// Reads evidence from the running system, without privileges and from an allow-list: nothing here
// names the host, a user, a serial number or a home folder.
#pragma once

#include <optional>
#include <string>

#include "model/evidence.h"

namespace mitibench::os {

/// Everything: system-wide mitigations, this thread's own, the CPU, firmware and OS.
model::Evidence capture_evidence();

/// The part of capture_evidence() that decides the system-wide tag and can change without a reboot.
/// It must be cheap, because it is read before and after every trial.
model::Strings capture_mitigations();

/// The part of capture_evidence() that holds the power source, the power mode and any quota.
model::Strings capture_settings();

/// Only the calling thread's per-process mitigations, under "task.*". Short, since it is stored
/// with every trial. A subset of capture_evidence().
model::Strings capture_task();

/// These identify the machine and the boot, or give nothing if that cannot be read. They must be
/// digested before they are stored. The boot's identity changes only when the kernel really
/// restarts.
std::optional<std::string> machine_identity();
std::optional<std::string> boot_identity();

}  // namespace mitibench::os
