// Restarting the machine. Only a campaign that was run with --unattended comes here.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mitibench::os {

double uptime_ns();
/// How long ago the user signed in. Only Windows is asked, since it starts many programs then.
std::optional<double> signed_in_ns();

/// The running kernel's arguments; nothing on a system that has none to set.
std::optional<std::vector<std::string>> kernel_arguments();

/// How the kernel is started once with other arguments.
enum class BootMethod : std::uint8_t { kexec, loader };

/// Why this program cannot restart the machine and resume afterwards; empty if it can.
std::string why_no_restart();
/// Why it cannot use this method; empty if it can.
std::string why_no_restart(BootMethod method);
/// The same, after preparing such a boot and cancelling it again.
std::string try_boot_method(BootMethod method);
/// In a boot through our entry: why the next one might not be the user's own; empty if it will be.
std::string why_loader_failed();

/// Whether some volume is encrypted, so that a boot may wait for a passphrase.
bool has_encrypted_volume();

/// Has systemd start this program as the resuming service would. Returns what went wrong, or
/// nothing if it worked or no such service can be installed anyway.
std::string try_service();

/// The service that resumes a campaign after a boot; empty if there is none.
std::string resume_service();
// These three return what went wrong, or nothing.
std::string install_resume_service(const std::string& text);
std::string remove_resume_service();
/// Waits until no program holds a lock against shutdown. Such a program may be writing firmware.
/// Before version 257 systemd would let root pass, and since then it refuses and does not wait.
void wait_for_inhibitors();
/// Begins an orderly restart. It has the user's own
/// settings if `arguments` is empty, and so has the restart after it in any case.
std::string restart(BootMethod method, const std::vector<std::string>& arguments);

}  // namespace mitibench::os
