#include "os/hardware/clock.h"

#include "os/capture/answers.h"
#include "os/native_windows.h"

#include <x86intrin.h>

#include <atomic>
#include <chrono>

namespace mitibench::os {
namespace {

double nanoseconds(FILETIME time) {
  return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) * 100;
}

double seconds_asleep() {
  ULONGLONG awake = 0;
  QueryUnbiasedInterruptTime(&awake);
  return static_cast<double>(GetTickCount64()) / 1e3 - static_cast<double>(awake) / 1e7;
}

std::atomic<bool> suspended = false;

ULONG CALLBACK on_power_event(void* /*context*/, ULONG event, void* /*setting*/) {
  if (is_suspension(event)) suspended = true;
  return ERROR_SUCCESS;
}

/// Modern Standby freezes desktop programs while the clocks run on, so only a notice shows it.
bool ask_for_power_events() {
  // MinGW's headers lack DEVICE_NOTIFY_SUBSCRIBE_PARAMETERS and DEVICE_NOTIFY_CALLBACK.
  struct Subscription {
    decltype(&on_power_event) callback;
    void* context;
  };
  constexpr DWORD kByCallback = 2;
  static Subscription subscription{on_power_event, nullptr};
  auto* const subscribe = exported<DWORD WINAPI(DWORD, void*, void**)>(
      L"powrprof.dll", "PowerRegisterSuspendResumeNotification");
  void* registration = nullptr;
  return subscribe != nullptr && subscribe(kByCallback, &subscription, &registration) == 0;
}

/// On an Arm CPU the time stamp counter is emulated, and is not what Windows counts cycles of.
bool has_real_time_stamp() {
  return !live_calls()
              .registry(R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", "Identifier")
              .value_or("ARM")
              .starts_with("ARM");
}

}  // namespace

CpuTime process_cpu_time() {
  static const bool by_cycles = has_real_time_stamp();
  FILETIME unused{};
  FILETIME kernel{};
  FILETIME user{};
  GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
  CpuTime time{nanoseconds(kernel) + nanoseconds(user), nanoseconds(user)};
  if (ULONG64 cycles = 0; by_cycles && QueryProcessCycleTime(GetCurrentProcess(), &cycles)) {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    time.cycles = cycles;
    time.time_stamp = __rdtsc();
    time.wall_ns = std::chrono::duration<double, std::nano>(now).count();
  }
  return time;
}

std::optional<MachineTime> machine_time() {
  FILETIME idle{};
  FILETIME kernel{};  // includes the idle time
  FILETIME user{};
  if (!GetSystemTimes(&idle, &kernel, &user)) return std::nullopt;
  const double total = nanoseconds(kernel) + nanoseconds(user);
  return MachineTime{
      .total = total, .idle = nanoseconds(idle), .programs = total - nanoseconds(idle)};
}

SuspensionWatch::SuspensionWatch() : slept_s_(seconds_asleep()) {
  [[maybe_unused]] static const bool subscribed = ask_for_power_events();
  suspended = false;
}

bool SuspensionWatch::happened() const {
  return suspended || seconds_asleep() - slept_s_ > 0.5;
}

}  // namespace mitibench::os
