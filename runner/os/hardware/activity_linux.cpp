#include "os/hardware/activity.h"

#include <sys/resource.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <fstream>

#include "os/hardware/clock.h"
#include "os/sysfs.h"
#include "text/strings.h"

namespace mitibench::os {
namespace {

double tick_s() {
  return 1 / static_cast<double>(sysconf(_SC_CLK_TCK));
}

double seconds_in(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

/// The kernel counts every request once, in KiB, however many layers it passes through.
double disk_bytes() {
  std::ifstream counts("/proc/vmstat");
  double bytes = 0;
  std::string name;
  for (double count = 0; name != "pgpgout" && counts >> name >> count;) {
    if (name == "pgpgin" || name == "pgpgout") bytes += count * 1024;
  }
  return bytes;
}

/// A file that was deleted in time never reaches the drive.
double own_written_bytes() {
  std::ifstream counts("/proc/self/io");
  double bytes = 0;
  std::string name;
  for (double count = 0; counts >> name >> count;) {
    if (name == "write_bytes:") bytes += count;
    if (name == "cancelled_write_bytes:") bytes -= count;
  }
  return bytes;
}

}  // namespace

std::optional<Activity> read_activity() {
  const auto machine = machine_time();
  if (!machine || machine->total == 0) return std::nullopt;
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  Activity activity{.time_s = std::chrono::duration<double>(now).count(),
                    .programs_cpu_s = machine->programs * tick_s(),
                    .stolen_s = machine->steal * tick_s(),
                    .disk_bytes = disk_bytes(),
                    .own_written_bytes = own_written_bytes()};
  for (const auto whose : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(whose, &usage);
    activity.own_cpu_s += seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
  }
  return activity;
}

std::map<std::int64_t, ProgramTime> program_times() {
  std::map<std::int64_t, ProgramTime> programs;
  for (const auto& folder : entries_of("/proc")) {
    const std::int64_t id = std::strtoll(folder.filename().c_str(), nullptr, 10);
    if (id == 0 || id == getpid()) continue;
    // "ID (NAME) STATE …", where the twelfth and thirteenth fields after the name are CPU times.
    const std::string line = first_line(folder / "stat").value_or("");
    const std::size_t open = line.find('(');
    const std::size_t close = line.rfind(") ");
    if (close == std::string::npos) continue;
    const auto fields = text::split(line.substr(close + 2), ' ');
    if (fields.size() < 13) continue;
    programs[id] = {line.substr(open + 1, close - open - 1),
                    (std::stod(fields[11]) + std::stod(fields[12])) * tick_s()};
  }
  return programs;
}

}  // namespace mitibench::os
