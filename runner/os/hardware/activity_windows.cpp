#include "os/hardware/activity.h"

#include "os/hardware/clock.h"
#include "os/native_windows.h"
#include "text/unicode.h"

#include <winioctl.h>
#include <winternl.h>

#include <chrono>
#include <vector>

namespace mitibench::os {
namespace {

constexpr double kUnitS = 1e-7;

Activity ended_jobs;

/// A handle without any access needs no administrator, and is enough to ask for the counts.
std::vector<Handle> open_drives() {
  constexpr int kMostDrives = 32;
  std::vector<Handle> drives;
  for (int number = 0; number < kMostDrives; ++number) {
    const std::wstring name = LR"(\\.\PhysicalDrive)" + std::to_wstring(number);
    if (Handle drive = own(CreateFileW(name.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                                       OPEN_EXISTING, 0, nullptr)))
      drives.push_back(std::move(drive));
  }
  return drives;
}

double disk_bytes() {
  static const std::vector<Handle> drives = open_drives();
  double bytes = 0;
  for (const Handle& drive : drives) {
    DISK_PERFORMANCE counts{};
    DWORD size = 0;
    if (DeviceIoControl(native(drive), IOCTL_DISK_PERFORMANCE, nullptr, 0, &counts, sizeof counts,
                        &size, nullptr))
      bytes += static_cast<double>(counts.BytesRead.QuadPart + counts.BytesWritten.QuadPart);
  }
  return bytes;
}

}  // namespace

void count_as_own(HANDLE ended_job) {
  JOBOBJECT_BASIC_AND_IO_ACCOUNTING_INFORMATION used{};
  QueryInformationJobObject(ended_job, JobObjectBasicAndIoAccountingInformation, &used, sizeof used,
                            nullptr);
  ended_jobs.own_cpu_s += kUnitS * static_cast<double>(used.BasicInfo.TotalUserTime.QuadPart +
                                                       used.BasicInfo.TotalKernelTime.QuadPart);
  ended_jobs.own_written_bytes += static_cast<double>(used.IoInfo.WriteTransferCount);
}

std::optional<Activity> read_activity() {
  const auto machine = machine_time();
  if (!machine) return std::nullopt;
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return Activity{.time_s = std::chrono::duration<double>(now).count(),
                  .programs_cpu_s = machine->programs / 1e9,
                  .own_cpu_s = ended_jobs.own_cpu_s + process_cpu_time().total_ns / 1e9,
                  .disk_bytes = disk_bytes(),
                  .own_written_bytes = ended_jobs.own_written_bytes};
}

// Unlike OpenProcess, this query also shows the system's own services to an ordinary user.
std::map<std::int64_t, ProgramTime> program_times() {
  auto* const query =
      exported<LONG WINAPI(ULONG, void*, ULONG, ULONG*)>(L"ntdll.dll", "NtQuerySystemInformation");
  std::vector<std::byte> list(std::size_t{8} << 20);
  std::map<std::int64_t, ProgramTime> programs;
  if (query == nullptr ||
      query(SystemProcessInformation, list.data(), static_cast<ULONG>(list.size()), nullptr) < 0)
    return programs;
  for (std::size_t offset = 0, step = 1; step > 0; offset += step) {
    const auto& process = *reinterpret_cast<const SYSTEM_PROCESS_INFORMATION*>(&list[offset]);
    step = process.NextEntryOffset;
    const auto id = reinterpret_cast<std::int64_t>(process.UniqueProcessId);
    if (id == 0 || id == GetCurrentProcessId()) continue;  // Process 0 holds the idle time.
    programs[id] = {
        text::narrow(std::wstring(process.ImageName.Buffer, process.ImageName.Length / 2)),
        kUnitS * static_cast<double>(process.UserTime.QuadPart + process.KernelTime.QuadPart)};
  }
  return programs;
}

}  // namespace mitibench::os
