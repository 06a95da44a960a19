#include "os/boot/boot.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

#include "os/boot/methods_linux.h"
#include "os/files.h"
#include "os/process/command.h"
#include "os/process/interrupt.h"
#include "os/sysfs.h"
#include "os/system.h"
#include "text/files.h"
#include "text/strings.h"

namespace mitibench::os {
namespace {

constexpr const char* kService = "mitibench-campaign.service";

const OneBootMethod& functions_of(BootMethod method) {
  return method == BootMethod::loader ? kThroughLoader : kThroughKexec;
}

}  // namespace

std::filesystem::path unit_file(const std::string& name) {
  return std::filesystem::path("/etc/systemd/system") / name;
}

std::string first_existing(const std::vector<std::string>& files) {
  std::error_code ignored;
  for (const std::string& file : files) {
    if (std::filesystem::is_regular_file(file, ignored)) return file;
  }
  return "";
}

std::string run_or_explain(const std::vector<std::string>& argv) {
  const CommandResult result = run_program(argv, "/");
  return result.ok() ? "" : fmt::format("'{}' {}", text::join(argv, " "), result.describe());
}

std::string systemctl(std::vector<std::string> arguments) {
  // Otherwise a newer systemctl may turn a reboot into one that skips the firmware.
  arguments.insert(arguments.begin(),
                   {"env", "SYSTEMCTL_SKIP_AUTO_KEXEC=1", "SYSTEMCTL_SKIP_AUTO_SOFT_REBOOT=1",
                    "systemctl", "--quiet"});
  return run_or_explain(arguments);
}

std::optional<double> signed_in_ns() {
  return std::nullopt;
}

double uptime_ns() {
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  return static_cast<double>(time.tv_sec) * 1e9;
}

std::optional<std::vector<std::string>> kernel_arguments() {
  return text::words(first_line("/proc/cmdline").value_or(""));
}

std::string why_no_restart() {
  std::error_code ignored;
  if (!std::filesystem::is_directory("/run/systemd/system", ignored))
    return "systemd is not running";
  if (geteuid() != 0) return "it needs root";
  if (first_line("/run/systemd/container")) return "this is a container";
  return "";
}

std::string why_no_restart(BootMethod method) {
  const std::string obstacle = why_no_restart();
  return obstacle.empty() ? functions_of(method).why_not() : obstacle;
}

std::string try_boot_method(BootMethod method) {
  std::string failure = why_no_restart(method);
  // The loader is tried by a boot that changes nothing. A kernel that the user loaded stays.
  if (!failure.empty() || method == BootMethod::loader ||
      first_line("/sys/kernel/kexec_loaded") == "1")
    return failure;
  failure = kThroughKexec.prepare(text::words(first_line("/proc/cmdline").value_or("")));
  return failure.empty() ? kThroughKexec.cancel() : failure;
}

bool has_encrypted_volume() {
  return std::ranges::any_of(entries_of("/sys/block"), [](const std::filesystem::path& device) {
    return first_line(device / "dm/uuid").value_or("").starts_with("CRYPT-LUKS");
  });
}

std::string try_service() {
  // Without the system bus, systemd-run cannot wait for the result.
  std::error_code ignored;
  if (!why_no_restart().empty() || !std::filesystem::exists("/run/dbus/system_bus_socket", ignored))
    return "";
  return run_or_explain({"systemd-run", "--quiet", "--wait", "--collect", "--same-dir",
                         "/usr/bin/env", executable().string(), "--version"});
}

std::string resume_service() {
  return first_existing({unit_file(kService)}).empty()
             ? ""
             : text::read_file(unit_file(kService), text::kMiB);
}

std::string install_resume_service(const std::string& text) {
  replace_file(unit_file(kService), text);
  return systemctl({"enable", kService});
}

std::string remove_resume_service() {
  std::string failure = systemctl({"disable", "--no-reload", kService});
  std::error_code error;
  std::filesystem::remove(unit_file(kService), error);
  if (error)
    return fmt::format("cannot remove {}: {}", unit_file(kService).string(), error.message());
  return failure.empty() ? systemctl({"daemon-reload"}) : failure;
}

void wait_for_inhibitors() {
  const std::string list = "systemd-inhibit --list --no-legend --no-pager | grep";
  const std::string lock = " 'shutdown.* block[-a-z]* *$'";
  const auto is_locked = [&] { return run_program({"sh", "-c", list + " -q" + lock}, "/").ok(); };
  if (!is_locked()) return;
  run_program({"sh", "-c", "echo 'Waiting to restart until this lock is released:';" + list + lock},
              "/");
  while (is_locked()) sleep_for(std::chrono::seconds(5));
}

std::string restart(BootMethod method, const std::vector<std::string>& arguments) {
  // What an earlier attempt prepared must not decide this boot. But a failure to remove it must not
  // keep the machine in a boot that lacks protection.
  for (const OneBootMethod* each : {&kThroughLoader, &kThroughKexec}) {
    if (std::string failure = each->cancel(); !failure.empty() && !arguments.empty())
      return failure;
  }
  if (arguments.empty()) return systemctl({"--no-block", "reboot"});
  const OneBootMethod& chosen = functions_of(method);
  std::string failure = chosen.prepare(arguments);
  if (failure.empty()) failure = systemctl({"--no-block", chosen.systemctl_verb});
  if (!failure.empty()) chosen.cancel();
  return failure;
}

}  // namespace mitibench::os
