#include "report/words/fact_titles.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <span>

#include "model/conditions.h"
#include "model/state.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

using FactTitle = std::pair<std::string_view, std::string_view>;

/// Those whose key's own words would not do.
constexpr auto kFactTitles = std::to_array<FactTitle>({
    {"cpu.name", "CPU"},
    {"cpu.arch", "CPU architecture"},
    {"cpu.logical", "Logical CPUs"},
    {"cpu.sockets", "Sockets"},
    {"cpu.smt", "SMT"},
    {"cpu.smt_control", "SMT control"},
    {"cpu.pcid", "PCID"},
    {"cpu.max_mhz", "Top frequency"},
    {"firmware.bios_version", "BIOS version"},
    {"firmware.bios_date", "BIOS date"},
    {"firmware.bios_vendor", "BIOS vendor"},
    {"firmware.microcode", "Microcode"},
    {"firmware.microcode_at_boot", "Microcode at boot"},
    {"firmware.boot_ms", "Firmware boot time"},
    {"firmware.settings_source", "Source of the BIOS settings"},
    {"hardware.vendor", "Maker"},
    {"hardware.model", "Model"},
    {"hardware.board", "Board"},
    {"hardware.memory_bytes", "Memory size"},
    {"hardware.memory_speed_mts", "Memory speed"},
    {"hardware.memory_modules", "Memory modules"},
    {"platform.guest", "Virtual machine"},
    {"platform.hypervisor", "Hypervisor"},
    {"power.limit_mw", "Power limit"},
    {"power.limit_window_us", "Power limit's window"},
    {"power.burst_limit_mw", "Power limit for bursts"},
    {"power.burst_window_us", "Window for bursts"},
    {"system.name", "Operating system"},
    {"system.kernel", "Kernel"},
    {"system.transparent_huge_pages", "Transparent huge pages"},
    {"system.transparent_huge_pages_defrag", "Compaction for huge pages"},
    {"memory.page_size", "Page size in the memory tests"},
    {"system.antivirus", "Antivirus"},
    {"system.antivirus_version", "Antivirus version"},
    {model::kRestartPending, "An update waits for a restart"},
    {"platform.hvci_locked", "Memory integrity is locked"},
    {"system.boot_arguments", "Boot arguments"},
    {"system.other_boot_arguments", "Other boot arguments"},
    {"os", "Kind of system"},
    {"tool", "Measuring tool"},
    {"engine", "I/O engine"},
    {"state", "Mitigation state"},
});

/// What takes the place of a key's start where the rest is somebody else's name.
constexpr auto kKeptNames = std::to_array<FactTitle>({{model::kBiosSetting, "BIOS setting "},
                                                      {"meta.", ""},
                                                      {"plugins.", "Plugin "},
                                                      {"engine.buffers.", "I/O buffers of "},
                                                      {"windows.", "Windows' "}});

}  // namespace

std::string fact_title(const std::string& key) {
  for (const std::span<const FactTitle> titles :
       {std::span<const FactTitle>(kFactTitles), {model::kConditionFacts}}) {
    if (const auto row = std::ranges::find(titles, key, &FactTitle::first); row != titles.end())
      return std::string(row->second);
  }
  for (const auto& [start, words] : kKeptNames) {
    if (key.starts_with(start)) return std::string(words) + key.substr(start.size());
  }
  std::string title = text::replace_all(text::replace_all(key, ".", " "), "_", " ");
  title = text::replace_all(text::replace_all(title, "cpu", "CPU"), "mitigations ", "");
  if (!title.empty())
    title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(title[0])));
  return title;
}

}  // namespace mitibench::report
