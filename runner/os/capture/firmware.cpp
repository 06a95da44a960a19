#include "os/capture/parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "os/sysfs.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::os {
namespace {

void add_power_limits(const std::filesystem::path& root, model::Strings& values) {
  constexpr std::array kFiles{"enabled",
                              "constraint_0_name",
                              "constraint_0_power_limit_uw",
                              "constraint_0_time_window_us",
                              "constraint_1_name",
                              "constraint_1_power_limit_uw",
                              "constraint_1_time_window_us"};
  for (const auto& zone : package_zones(root)) {
    for (const char* file : kFiles) {
      if (const auto line = first_line(zone / file))
        values[fmt::format("powercap.{}.{}", text::to_utf8(zone.filename()), file)] = *line;
    }
  }
}

/// Cores can differ in their top frequency, so each value that occurs is kept.
void add_top_frequencies(const std::filesystem::path& root, model::Strings& values) {
  std::set<std::string> found;
  for (const auto& policy : entries_of(root / "sys/devices/system/cpu/cpufreq")) {
    if (const auto khz = first_line(policy / "cpuinfo_max_freq")) found.insert(*khz);
  }
  if (!found.empty()) values["cpu.max_khz"] = text::join({found.begin(), found.end()}, " ");
}

/// Only a choice from a list or a number is kept, because free text can hold an asset tag or an
/// owner's name. Of those, any whose name suggests a secret or an identity is left out too. So is
/// the boot order, which can name drives and network cards.
bool is_publishable_setting(const std::filesystem::path& setting) {
  constexpr std::array kPrivateWords{"password", "passphrase", "pwd",        "serial",
                                     "asset",    "svctag",     "servicetag", "owner",
                                     "uuid",     "address",    "bootorder",  "sequence"};
  const auto type = first_line(setting / "type");
  if (type != "enumeration" && type != "integer") return false;
  std::string name = text::lower(text::to_utf8(setting.filename()));
  std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return std::ranges::none_of(kPrivateWords,
                              [&](const char* word) { return text::contains(name, word); });
}

/// Passwords are in the folder "authentication" beside "attributes", which is never opened.
void add_bios_settings(const std::filesystem::path& root, model::Strings& values) {
  const auto drivers = entries_of(root / "sys/class/firmware-attributes");
  std::set<std::string> sources;
  for (const auto& driver : drivers) {
    for (const auto& setting : entries_of(driver / "attributes")) {
      if (!is_publishable_setting(setting)) continue;
      const auto value = first_line(setting / "current_value");
      if (!value) continue;
      values["bios.setting." + text::decode_text(text::to_utf8(setting.filename()))] = *value;
      sources.insert(text::to_utf8(driver.filename()));
    }
  }
  if (sources.empty()) {
    values["error.bios.settings_source"] =
        drivers.empty() ? "no driver offers the BIOS settings"
                        : "no BIOS setting could be read, which usually needs root";
  } else {
    values["bios.settings_source"] = text::join({sources.begin(), sources.end()}, " ");
  }
}

}  // namespace

std::vector<std::filesystem::path> package_zones(const std::filesystem::path& root) {
  std::vector<std::filesystem::path> zones = entries_of(root / "sys/class/powercap");
  std::erase_if(zones, [](const std::filesystem::path& zone) {
    return !first_line(zone / "name").value_or("").starts_with("package-");
  });
  return zones;
}

model::Strings read_firmware(const std::filesystem::path& root) {
  model::Strings values = read_memory_modules(root);
  add_power_limits(root, values);
  add_top_frequencies(root, values);
  add_bios_settings(root, values);
  if (const auto time = first_line(root / "sys/firmware/acpi/fpdt/boot/bootloader_launch_ns"))
    values["bios.boot_ns"] = *time;
  return values;
}

}  // namespace mitibench::os
