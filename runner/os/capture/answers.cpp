#include "os/capture/answers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/hex.hpp>
#include <boost/endian/conversion.hpp>

#include "os/capture/parts.h"
#include "text/strings.h"

namespace mitibench::os {
namespace {

constexpr unsigned kProcessList = 5;
constexpr unsigned kIsolatedUserMode = 165;
constexpr unsigned kKernelVaShadow = 196;
constexpr unsigned kSpeculationControl = 201;

constexpr const char* kCpuKey = R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)";
constexpr const char* kBiosKey = R"(HARDWARE\DESCRIPTION\System\BIOS)";
constexpr const char* kPolicyKey =
    R"(SYSTEM\CurrentControlSet\Control\Session Manager\Memory Management)";
constexpr const char* kPowerKey = R"(SYSTEM\CurrentControlSet\Control\Session Manager\Power)";
constexpr const char* kSchemesKey = R"(SYSTEM\CurrentControlSet\Control\Power\User\PowerSchemes)";
constexpr const char* kVersionKey = R"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)";

enum class Form : std::uint8_t { text, bytes, dword };

struct RegistryValue {
  const char* evidence_key;
  const char* key;
  const char* name;
  Form form = Form::text;
};

constexpr std::array kRegistryValues{
    RegistryValue{"cpu.vendor", kCpuKey, "VendorIdentifier"},
    RegistryValue{"cpu.name", kCpuKey, "ProcessorNameString"},
    RegistryValue{"cpu.microcode.bytes", kCpuKey, "Update Revision", Form::bytes},
    RegistryValue{"cpu.microcode.firmware.bytes", kCpuKey, "Firmware Record Version", Form::bytes},
    RegistryValue{"cpu.microcode.previous.bytes", kCpuKey, "Previous Update Revision", Form::bytes},
    RegistryValue{"bios.vendor", kBiosKey, "BIOSVendor"},
    RegistryValue{"bios.version", kBiosKey, "BIOSVersion"},
    RegistryValue{"bios.date", kBiosKey, "BIOSReleaseDate"},
    RegistryValue{"bios.boot_ms", kPowerKey, "FwPOSTTime", Form::dword},
    RegistryValue{"board.vendor", kBiosKey, "SystemManufacturer"},
    RegistryValue{"board.product", kBiosKey, "SystemProductName"},
    RegistryValue{"board.name", kBiosKey, "BaseBoardProduct"},
    RegistryValue{"policy.override", kPolicyKey, "FeatureSettingsOverride", Form::dword},
    RegistryValue{"policy.override_mask", kPolicyKey, "FeatureSettingsOverrideMask", Form::dword},
    RegistryValue{"os.name", kVersionKey, "ProductName"},
    RegistryValue{"os.version", kVersionKey, "DisplayVersion"},
    RegistryValue{"os.build", kVersionKey, "CurrentBuildNumber"},
    RegistryValue{"os.revision", kVersionKey, "UBR", Form::dword},
};

std::string spell(const std::string& bytes, Form form) {
  if (form == Form::text) return std::string(text::trim(bytes));
  if (form == Form::bytes) return boost::algorithm::hex_lower(bytes);
  const auto number = number_at(bytes, 0, 4);
  return number ? std::to_string(*number) : "";
}

void add_query(const WindowsCalls& calls, unsigned information_class, std::size_t size_bytes,
               model::Strings& values) {
  const NtAnswer answer = calls.query(information_class, size_bytes);
  values[fmt::format("nt.{}.status", information_class)] = fmt::format("{:#010x}", answer.status);
  values[fmt::format("nt.{}.bytes", information_class)] =
      answer.status == 0 ? boost::algorithm::hex_lower(answer.bytes) : "";
}

/// From "Intel64 Family 6 Model 165 Stepping 5". Arm's "ARMv8 (64-bit) Family 8 Model D4B Revision
/// 0" has its model in hexadecimal.
void add_cpu_numbers(const WindowsCalls& calls, model::Strings& values) {
  const auto parts = text::words(calls.registry(kCpuKey, "Identifier").value_or(""));
  for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
    const std::string& next = parts[i + 1];
    if (parts[i] == "Family") values["cpu.family"] = next;
    if (parts[i] == "Model") values["cpu.model"] = parts[0].starts_with("ARM") ? "0x" + next : next;
    if (parts[i] == "Stepping" || parts[i] == "Revision") values["cpu.stepping"] = next;
  }
}

std::string process_list(const WindowsCalls& calls) {
  constexpr std::uint32_t kLengthMismatch = 0xC0000004;
  for (std::size_t size_bytes = 1U << 20; size_bytes <= 1U << 28; size_bytes *= 4) {
    const NtAnswer answer = calls.query(kProcessList, size_bytes);
    if (answer.status == 0) return answer.bytes;
    if (answer.status != kLengthMismatch) break;
  }
  return {};
}

}  // namespace

std::optional<std::uint64_t> number_at(std::string_view bytes, std::size_t offset,
                                       std::size_t size_bytes) {
  if (offset + size_bytes > bytes.size()) return std::nullopt;
  std::uint64_t number = 0;
  bytes.copy(reinterpret_cast<char*>(&number), std::min(size_bytes, sizeof number), offset);
  return boost::endian::little_to_native(number);
}

std::optional<std::uint64_t> ask_speculation_flags(const WindowsCalls& calls) {
  const NtAnswer answer = calls.query(kSpeculationControl, 8);
  if (answer.status != 0) return std::nullopt;
  return number_at(answer.bytes, 0, 4);
}

model::Strings ask_mitigations(const WindowsCalls& calls) {
  model::Strings values;
  add_query(calls, kSpeculationControl, 8, values);
  add_query(calls, kKernelVaShadow, 4, values);
  if (calls.wine_version) values["wine.version"] = *calls.wine_version;
  return values;
}

model::Strings ask_task(const WindowsCalls& calls) {
  if (calls.wine_version) return {};  // Wine reports success without answering.
  const auto flags = calls.policy();
  if (!flags) return {};
  return {{"task.side_channel", fmt::format("{:#x}", *flags)}};
}

model::Strings ask_settings(const WindowsCalls& calls) {
  model::Strings values;
  const PowerAnswer power = calls.power();
  values["power.ac_line"] = std::to_string(power.ac_line);
  values["power.battery_saver"] = power.battery_saver ? "1" : "0";
  if (power.plan) values["power.plan"] = fmt::format("{:08x}", *power.plan);
  if (power.boost_mode) values["power.boost"] = std::to_string(*power.boost_mode);
  if (power.maximum_percent)
    values["power.maximum_percent"] = std::to_string(*power.maximum_percent);
  const auto mode = calls.registry(kSchemesKey, power.ac_line == 0 ? "ActiveOverlayDcPowerScheme"
                                                                   : "ActiveOverlayAcPowerScheme");
  // The registry has no value until the user first chooses a mode.
  if (mode) values["power.mode"] = mode->substr(0, 8);
  if (power.mode) values["power.mode"] = fmt::format("{:08x}", *power.mode);
  return values;
}

model::Strings ask_everything(const WindowsCalls& calls) {
  model::Strings values = ask_mitigations(calls);
  values.merge(ask_task(calls));
  for (const auto& [evidence_key, key, name, form] : kRegistryValues) {
    const std::string text = spell(calls.registry(key, name).value_or(""), form);
    if (text.empty()) {
      values[fmt::format("error.{}", evidence_key)] = fmt::format("the registry has no {}", name);
    } else {
      values[evidence_key] = text;
    }
  }
  add_cpu_numbers(calls, values);
  add_query(calls, kIsolatedUserMode, 16, values);
  values.merge(ask_settings(calls));
  values.merge(ask_surroundings(calls));
  if (const auto bytes = calls.memory_bytes(); bytes > 0)
    values["memory.kib"] = std::to_string(bytes / 1024);
  constexpr std::size_t kSmbiosHeader = 8;  // Windows puts the table's version and length first.
  if (const std::string smbios = calls.smbios(); smbios.size() > kSmbiosHeader)
    values.merge(modules_in_smbios(std::string_view(smbios).substr(kSmbiosHeader)));
  // Before 20H2 the release had another name.
  if (const auto release = calls.registry(kVersionKey, "ReleaseId");
      release && values.emplace("os.version", *release).second) {
    values.erase("error.os.version");
  }
  return values;
}

std::optional<double> ask_signed_in_ns(const WindowsCalls& calls) {
  const auto session = calls.session();
  // A service's session has no sign-in, and Wine gives the present time for it.
  if (!session || session->signed_in <= 0 || session->now <= session->signed_in)
    return std::nullopt;
  return static_cast<double>(session->now - session->signed_in) * 100;
}

std::optional<std::string> ask_machine_id(const WindowsCalls& calls) {
  auto id = calls.registry(R"(SOFTWARE\Microsoft\Cryptography)", "MachineGuid");
  if (id && id->empty()) return std::nullopt;
  return id;
}

std::optional<std::string> ask_boot_id(const WindowsCalls& calls) {
  // Offsets in the 64-bit SYSTEM_PROCESS_INFORMATION, which starts with the distance to the next.
  constexpr std::size_t kCreateTime = 0x20;
  constexpr std::size_t kProcessId = 0x50;
  constexpr std::uint64_t kSystemProcess = 4;

  const std::string list = process_list(calls);
  for (std::size_t at = 0;;) {
    if (number_at(list, at + kProcessId, 8) == kSystemProcess) {
      const std::uint64_t created = number_at(list, at + kCreateTime, 8).value_or(0);
      if (created == 0) return std::nullopt;
      return std::to_string(created);
    }
    const std::uint64_t distance = number_at(list, at, 4).value_or(0);
    if (distance == 0) return std::nullopt;
    at += distance;
  }
}

}  // namespace mitibench::os
