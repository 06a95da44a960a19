#include "os/native_windows.h"

#include <powrprof.h>
#include <wtsapi32.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "os/capture/answers.h"
#include "os/capture/capture.h"
#include "os/capture/parts.h"
#include "os/hardware/cpus.h"
#include "text/unicode.h"

namespace mitibench::os {
namespace {

NtAnswer query(unsigned information_class, std::size_t size_bytes) {
  constexpr std::uint32_t kProcedureNotFound = 0xC000007A;
  auto* const call =
      exported<LONG WINAPI(ULONG, void*, ULONG, ULONG*)>(L"ntdll.dll", "NtQuerySystemInformation");
  if (call == nullptr) return {kProcedureNotFound, {}};
  std::string bytes(size_bytes, '\0');
  ULONG length = 0;
  const LONG status =
      call(information_class, bytes.data(), static_cast<ULONG>(size_bytes), &length);
  bytes.resize(std::min<std::size_t>(length, size_bytes));
  return {static_cast<std::uint32_t>(status), std::move(bytes)};
}

std::optional<std::string> registry(std::string_view key, std::string_view name) {
  std::array<wchar_t, 512> data{};
  DWORD size_bytes = sizeof data;
  DWORD type = 0;
  if (RegGetValueW(HKEY_LOCAL_MACHINE, text::widen(key).c_str(), text::widen(name).c_str(),
                   RRF_RT_ANY, &type, data.data(), &size_bytes) != ERROR_SUCCESS) {
    return std::nullopt;
  }
  if (type == REG_SZ || type == REG_MULTI_SZ) return text::narrow(data.data());
  return std::string(reinterpret_cast<const char*>(data.data()), size_bytes);
}

KeyAnswer open_key(std::string_view name) {
  HKEY key = nullptr;
  KeyAnswer answer{static_cast<std::uint32_t>(RegOpenKeyExW(
      HKEY_LOCAL_MACHINE, text::widen(name).c_str(), 0, KEY_ENUMERATE_SUB_KEYS, &key))};
  if (answer.error != 0) return answer;
  std::array<wchar_t, 256> subkey{};
  for (DWORD i = 0; RegEnumKeyW(key, i, subkey.data(), subkey.size()) == ERROR_SUCCESS; ++i)
    answer.subkeys.push_back(text::narrow(subkey.data()));
  RegCloseKey(key);
  return answer;
}

std::optional<SessionAnswer> ask_session() {
  auto* const ask = exported<decltype(WTSQuerySessionInformationW)>(L"wtsapi32.dll",
                                                                    "WTSQuerySessionInformationW");
  auto* const release = exported<decltype(WTSFreeMemory)>(L"wtsapi32.dll", "WTSFreeMemory");
  wchar_t* buffer = nullptr;
  DWORD size_bytes = 0;
  if (ask == nullptr || release == nullptr ||
      !ask(nullptr, WTS_CURRENT_SESSION, WTSSessionInfo, &buffer, &size_bytes))
    return std::nullopt;
  std::optional<SessionAnswer> answer;
  if (const auto* info = reinterpret_cast<const WTSINFOW*>(buffer); size_bytes >= sizeof *info)
    answer = {info->LogonTime.QuadPart, info->CurrentTime.QuadPart};
  release(buffer);
  return answer;
}

std::optional<std::uint32_t> policy() {
  std::uint32_t flags = 0;
  if (GetProcessMitigationPolicy(GetCurrentProcess(), ProcessSideChannelIsolationPolicy, &flags,
                                 sizeof flags) == FALSE) {
    return std::nullopt;
  }
  return flags;
}

std::uint32_t set_policy(std::uint32_t flags) {
  const BOOL done =
      SetProcessMitigationPolicy(ProcessSideChannelIsolationPolicy, &flags, sizeof flags);
  return done == FALSE ? GetLastError() : 0;
}

PowerAnswer ask_power() {
  // GUID_PROCESSOR_SETTINGS_SUBGROUP, _PERF_BOOST_MODE and _THROTTLE_MAXIMUM.
  constexpr GUID kProcessor{
      0x54533251, 0x82be, 0x4824, {0x96, 0xc1, 0x47, 0xb6, 0x0b, 0x74, 0x0d, 0x00}};
  constexpr GUID kBoost{
      0xbe337238, 0x0d82, 0x4146, {0xa9, 0x60, 0x4f, 0x37, 0x49, 0xd4, 0x70, 0xc7}};
  constexpr GUID kMaximum{
      0xbc5038f7, 0x23e0, 0x4960, {0x96, 0xda, 0x33, 0xab, 0xaf, 0x59, 0x35, 0xec}};
  PowerAnswer answer;
  SYSTEM_POWER_STATUS status{};
  if (GetSystemPowerStatus(&status)) {
    answer.ac_line = status.ACLineStatus;
    // SystemStatusFlag is the fourth byte; older MinGW headers leave it unnamed.
    answer.battery_saver = reinterpret_cast<const BYTE*>(&status)[3] == 1;
  }
  auto* const effective =
      exported<DWORD WINAPI(GUID*)>(L"powrprof.dll", "PowerGetEffectiveOverlayScheme");
  if (GUID mode{}; effective != nullptr && effective(&mode) == ERROR_SUCCESS)
    answer.mode = mode.Data1;
  GUID* plan = nullptr;
  if (PowerGetActiveScheme(nullptr, &plan) != ERROR_SUCCESS) return answer;
  answer.plan = plan->Data1;
  const auto setting = [&](const GUID& which) -> std::optional<std::uint32_t> {
    DWORD value = 0;
    const DWORD error = answer.ac_line == 0
                            ? PowerReadDCValueIndex(nullptr, plan, &kProcessor, &which, &value)
                            : PowerReadACValueIndex(nullptr, plan, &kProcessor, &which, &value);
    if (error != ERROR_SUCCESS) return std::nullopt;
    return value;
  };
  if (!live_calls().wine_version) {  // Wine terminates a program that makes this call.
    answer.boost_mode = setting(kBoost);
    answer.maximum_percent = setting(kMaximum);
  }
  LocalFree(plan);
  return answer;
}

std::uint64_t ask_memory_bytes() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : 0;
}

std::string ask_smbios() {
  constexpr DWORD kRawSmbios = 0x52534D42;  // 'RSMB'
  const UINT size = GetSystemFirmwareTable(kRawSmbios, 0, nullptr, 0);
  std::string table(size, '\0');
  return GetSystemFirmwareTable(kRawSmbios, 0, table.data(), size) == size ? table : "";
}

std::optional<std::string> wine_version() {
  auto* const call = exported<const char*()>(L"ntdll.dll", "wine_get_version");
  if (call == nullptr) return std::nullopt;
  return call();
}

/// Wine's own processes come and go between runs; the kernel that counts is the host's.
std::optional<std::string> host_boot_id() {
  auto* const call = exported<wchar_t*(const char*)>(L"kernel32.dll", "wine_get_dos_file_name");
  wchar_t* const name = call == nullptr ? nullptr : call("/proc/sys/kernel/random/boot_id");
  if (name == nullptr) return std::nullopt;
  std::ifstream in{std::filesystem::path(name)};
  HeapFree(GetProcessHeap(), 0, name);
  std::string id;
  if (!(in >> id)) return std::nullopt;
  return id;
}

}  // namespace

const WindowsCalls& live_calls() {
  static const WindowsCalls calls{query,          registry,   policy,           set_policy,
                                  wine_version(), ask_power,  ask_memory_bytes, ask_smbios,
                                  open_key,       ask_session};
  return calls;
}

model::Evidence capture_evidence() {
  model::Evidence evidence{"windows", ask_everything(live_calls())};
  evidence.values.merge(capture_cpuid());
  evidence.values.merge(count_cpus());
  return evidence;
}

model::Strings capture_mitigations() {
  return ask_mitigations(live_calls());
}

model::Strings capture_settings() {
  return ask_settings(live_calls());
}

model::Strings capture_task() {
  model::Strings values = ask_task(live_calls());
  // Windows flushes the predictor only between processes of different security domains.
  constexpr std::uint32_t kIsolateSecurityDomain = 0x2;
  constexpr ULONG kSecurityDomainInformation = 94;
  if ((policy().value_or(0) & kIsolateSecurityDomain) == 0) return values;
  auto* const ask = exported<LONG NTAPI(HANDLE, ULONG, void*, ULONG, ULONG*)>(
      L"ntdll.dll", "NtQueryInformationProcess");
  std::uint64_t domain = 0;
  if (ask != nullptr &&
      ask(GetCurrentProcess(), kSecurityDomainInformation, &domain, sizeof domain, nullptr) == 0)
    values["task.security_domain"] = std::to_string(domain);
  return values;
}

std::optional<std::string> machine_identity() {
  return ask_machine_id(live_calls());
}

std::optional<std::string> boot_identity() {
  return live_calls().wine_version ? host_boot_id() : ask_boot_id(live_calls());
}

}  // namespace mitibench::os
