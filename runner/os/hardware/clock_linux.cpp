#include "os/hardware/clock.h"

#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <ctime>
#include <fstream>
#include <string>

namespace mitibench::os {
namespace {

std::atomic<bool> continued = false;

double seconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double seconds_asleep() {
  return seconds_on(CLOCK_BOOTTIME) - seconds_on(CLOCK_MONOTONIC);
}

}  // namespace

CpuTime process_cpu_time() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return {seconds_on(CLOCK_PROCESS_CPUTIME_ID) * 1e9,
          static_cast<double>(usage.ru_utime.tv_sec * 1'000'000 + usage.ru_utime.tv_usec) * 1e3};
}

std::optional<MachineTime> machine_time() {
  // "cpu user nice system idle iowait irq softirq steal"
  std::ifstream counts("/proc/stat");
  std::string name;
  counts >> name;
  MachineTime time;
  for (int column = 0; column < 8; ++column) {
    double ticks = 0;
    if (!(counts >> ticks)) return std::nullopt;
    time.total += ticks;
    if (column <= 2) time.programs += ticks;
    if (column == 3 || column == 4) time.idle += ticks;
    if (column == 7) time.steal = ticks;
  }
  return time;
}

SuspensionWatch::SuspensionWatch() : slept_s_(seconds_asleep()) {
  continued = false;
  std::signal(SIGCONT, [](int /*signal*/) { continued = true; });
}

bool SuspensionWatch::happened() const {
  return continued || seconds_asleep() - slept_s_ > 0.5;
}

}  // namespace mitibench::os
