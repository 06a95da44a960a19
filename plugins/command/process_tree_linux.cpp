// Reads CPU time from /proc.
#include "process_tree_linux.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

namespace mitibench::command {
namespace {

struct Process {
  pid_t parent = 0;
  pid_t group = 0;
  double reaped_ticks = 0;  ///< the CPU time of the children that it has waited for
  bool ignores_children = false;

  bool operator==(const Process&) const = default;
};
using Processes = std::map<pid_t, Process>;

double tick_ns() {
  return 1e9 / static_cast<double>(sysconf(_SC_CLK_TCK));
}

Processes all_processes() {
  Processes all;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    pid_t id = 0;
    if (!(std::istringstream(entry.path().filename()) >> id)) continue;
    // The line is "PID (NAME) STATE PARENT GROUP ...", and a name may hold any character.
    std::string line;
    std::getline(std::ifstream(entry.path() / "stat"), line, '\0');
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    Process process;
    std::string unused;
    fields >> unused >> process.parent >> process.group;
    for (int field = 6; field < 16; ++field) fields >> unused;
    double user = 0;
    double system = 0;
    if (!(fields >> user >> system)) continue;
    process.reaped_ticks = user + system;
    for (int field = 18; field < 33; ++field) fields >> unused;
    std::uint64_t ignored_signals = 0;
    fields >> ignored_signals;
    process.ignores_children = (ignored_signals >> (SIGCHLD - 1) & 1) != 0;
    all[id] = process;
  }
  return all;
}

Processes processes_outside_own_group() {
  const Processes all = all_processes();
  Processes below;
  for (bool grew = true; grew;) {
    grew = false;
    for (const auto& [id, process] : all) {
      if (below.contains(process.parent) ||
          (process.parent == getpid() && process.group != getpgrp()))
        grew = below.emplace(id, process).second || grew;
    }
  }
  return below;
}

void add_process(Totals& totals, pid_t id, const Process& process) {
  totals.cpu_ns += process.reaped_ticks * tick_ns();
  totals.forgets_children = totals.forgets_children || process.ignores_children;
  // This clock is exact, where the times in /proc are in ticks.
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(id, &clock) == 0 && clock_gettime(clock, &time) == 0)
    totals.cpu_ns += static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
  std::error_code gone;
  for (std::filesystem::directory_iterator thread("/proc/" + std::to_string(id) + "/task", gone);
       thread != std::filesystem::directory_iterator(); thread.increment(gone)) {
    double running_ns = 0;
    double waiting_ns = 0;
    double turns = 0;
    std::ifstream(thread->path() / "schedstat") >> running_ns >> waiting_ns >> turns;
    totals.live_cpu_ns += running_ns;
    totals.live_switches += turns;
  }
}

}  // namespace

Totals totals_outside_own_group() {
  // A process that is reaped during the reading would be counted twice, or not at all.
  Processes processes = processes_outside_own_group();
  for (int tries = 0; tries < 200; ++tries) {
    Totals totals;
    for (const auto& [id, process] : processes) add_process(totals, id, process);
    Processes afterwards = processes_outside_own_group();
    if (afterwards == processes) return totals;
    processes = std::move(afterwards);
  }
  throw std::runtime_error(
      "the server starts and ends processes all the time, even without load, so its CPU time "
      "cannot be added up");
}

std::optional<double> machine_busy_ns() {
  // The columns are user, nice, system, idle, iowait, irq and softirq. What runs at a low priority
  // is background work, and no daemon that a client waits for.
  std::ifstream file("/proc/stat");
  std::string name;
  std::array<double, 7> ticks{};
  file >> name;
  for (double& column : ticks) file >> column;
  if (!file) return std::nullopt;
  return (ticks[0] + ticks[2] + ticks[5] + ticks[6]) * tick_ns();
}

}  // namespace mitibench::command
