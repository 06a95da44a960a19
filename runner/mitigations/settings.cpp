#include "mitigations/parts.h"

#include <fmt/format.h>

#include <array>

#include "mitigations/fact_readers.h"
#include "text/strings.h"

namespace mitibench::mitigations {
namespace {

/// "cpu.kinds" counts the logical CPUs of each kind, the fastest first: "16,8".
model::Fact core_kinds(const model::Evidence& evidence) {
  const auto counts = evidence.get("cpu.kinds");
  if (!counts) return {"cpu.core_kinds", {}, kUnreported};
  const auto parts = text::split(*counts, ',');
  if (parts.size() == 1) return {"cpu.core_kinds", std::string("uniform"), {}};
  const std::string slower = text::join({parts.begin() + 1, parts.end()}, " + ");
  return {"cpu.core_kinds", fmt::format("{} performance, {} efficiency", parts[0], slower), {}};
}

model::Fact smt(const model::Evidence& evidence) {
  if (evidence.get("smt.active")) return flag_fact(evidence, "cpu.smt", "smt.active");
  const auto logical = number_of(evidence.values, "cpu.logical");
  const auto cores = number_of(evidence.values, "cpu.cores");
  if (!logical || !cores) return {"cpu.smt", {}, kUnreported};
  return {"cpu.smt", *logical > *cores, {}};
}

model::Fact memory(const model::Evidence& evidence) {
  const auto kib = number_of(evidence.values, "memory.kib");
  if (!kib || *kib < 0 || *kib > INT64_MAX / 1024)
    return {"hardware.memory_bytes", {}, kUnreported};
  return {"hardware.memory_bytes", *kib * 1024, {}};
}

model::Fact linux_turbo(const model::Evidence& evidence) {
  if (const auto off = number_of(evidence.values, "power.no_turbo"))
    return {"power.turbo", *off == 0, {}};
  if (evidence.get("power.boost")) return flag_fact(evidence, "power.turbo", "power.boost");
  return {"power.turbo", {}, "the kernel does not control the clock"};
}

/// "power.supplies" lists TYPE=STATE for each of the machine's own supplies.
model::Fact linux_power_source(const model::Evidence& evidence) {
  const std::string supplies = evidence.get("power.supplies").value_or("");
  if (supplies.empty()) return {"power.source", {}, "no power supply is reported"};
  const bool draining = text::contains(supplies, "Battery=Discharging") ||
                        (text::contains(supplies, "Battery=") && text::contains(supplies, "=0"));
  return {"power.source",
          std::string(draining && !text::contains(supplies, "=1") ? "battery" : "mains"),
          {}};
}

/// Reads the CPU quota in the form that cgroup v2 uses: "QUOTA PERIOD", or "max PERIOD" for none.
model::Fact cpu_quota(const model::Evidence& evidence) {
  const auto parts = text::words(evidence.get("cgroup.cpu_max").value_or(""));
  if (parts.size() != 2) return {"process.cpu_quota", {}, kUnreported};
  const auto quota = text::parse_real(parts[0]);
  const double period = text::parse_real(parts[1]).value_or(0);
  return {"process.cpu_quota",
          quota && period > 0 ? fmt::format("{:g} CPUs", *quota / period) : "none",
          {}};
}

/// The word in brackets of a line such as "always [madvise] never".
model::Fact chosen_word(const model::Evidence& evidence, std::string key, const char* source) {
  for (const std::string& word : text::words(evidence.get(source).value_or(""))) {
    if (word.starts_with('[') && word.ends_with(']'))
      return {std::move(key), word.substr(1, word.size() - 2), {}};
  }
  return {std::move(key), {}, kUnreported};
}

std::vector<model::Fact> linux_settings(const model::Evidence& evidence) {
  const auto arguments = [&](const char* key, const char* source) {
    const auto words = evidence.get(source);
    return fact(key, words ? std::optional(text::words(*words)) : std::nullopt,
                why_missing(evidence, source));
  };
  const auto kernel = evidence.get("os.kernel");
  return {
      flag_fact(evidence, "cpu.pcid", "cpu.pcid"),
      text_fact(evidence, "cpu.smt_control", "smt.control"),
      arguments("system.boot_arguments", "boot.arguments"),
      arguments("system.other_boot_arguments", "boot.other_arguments"),
      chosen_word(evidence, "system.transparent_huge_pages", "huge_pages.enabled"),
      chosen_word(evidence, "system.transparent_huge_pages_defrag", "huge_pages.defrag"),
      flag_fact(evidence, model::kRestartPending, "update.restart_pending"),
      text_fact(evidence, "platform.container", "container"),
      fact("platform.wsl", kernel ? std::optional(text::contains(text::lower(*kernel), "microsoft"))
                                  : std::nullopt),
      text_fact(evidence, "power.governor", "power.governor"),
      text_fact(evidence, "power.energy_preference", "power.energy_preference"),
      text_fact(evidence, "power.mode", "power.platform_profile"),
      linux_turbo(evidence),
      linux_power_source(evidence),
      flag_fact(evidence, "process.seccomp", "task.seccomp"),
      cpu_quota(evidence),
  };
}

/// Power plans and power modes are recognised by their fixed GUIDs, because Windows translates
/// their names.
model::Fact power_scheme(const model::Evidence& evidence, const std::string& key) {
  constexpr auto kSchemes =
      std::to_array<std::pair<const char*, const char*>>({{"381b4222", "balanced"},
                                                          {"8c5e7fda", "high performance"},
                                                          {"a1841308", "power saver"},
                                                          {"e9a42b02", "ultimate performance"},
                                                          {"00000000", "balanced"},
                                                          {"961cc777", "best power efficiency"},
                                                          {"3af9b8d9", "better performance"},
                                                          {"ded574b5", "best performance"}});
  const auto start = evidence.get(key);
  if (!start) return {key, {}, why_missing(evidence, key)};
  for (const auto& [guid, name] : kSchemes) {
    if (text::lower(*start) == guid) return {key, std::string(name), {}};
  }
  return {key, "custom " + *start, {}};
}

model::Fact windows_power_source(const model::Evidence& evidence) {
  const auto line = number_of(evidence.values, "power.ac_line").value_or(-1);
  if (line < 0 || line > 1) return {"power.source", {}, kUnreported};
  return {"power.source", std::string(line == 1 ? "mains" : "battery"), {}};
}

/// A maximum processor state under 100% turns boost off too.
model::Fact windows_turbo(const model::Evidence& evidence) {
  if (number_of(evidence.values, "power.maximum_percent").value_or(100) < 100) {
    return {"power.turbo", false, {}};
  }
  return flag_fact(evidence, "power.turbo", "power.boost");
}

/// Describes what the registry value FeatureSettingsOverride asks for. FeatureSettingsOverrideMask
/// is ignored, because Microsoft documents the mask 3 even for settings that use higher bits.
model::Fact override_intent(const model::Evidence& evidence) {
  constexpr auto kBits = std::to_array<std::pair<std::int64_t, const char*>>(
      {{0x1, "Spectre v2 off"},
       {0x2, "Meltdown off"},
       {0x4, "Spectre v2 off under a hypervisor too"},
       {0x8, "store bypass on system-wide"},
       {0x2000000, "GDS off"},
       {0x8000000, "RFDS off"},
       {0x40000000, "TSA on"}});
  auto bits = number_of(evidence.values, "policy.override");
  if (!bits) {
    const bool looked = evidence.get("error.policy.override").has_value();
    return fact("policy.intent",
                looked ? std::optional<std::string>("the defaults") : std::nullopt);
  }
  std::vector<std::string> wishes;
  if ((*bits & 0x7) == 0) wishes.emplace_back("Spectre v2 and Meltdown on");
  for (const auto& [bit, wish] : kBits) {
    if ((*bits & bit) != 0) wishes.emplace_back(wish);
    *bits &= ~bit;
  }
  if (*bits != 0) wishes.push_back(fmt::format("options {:#x}", *bits));
  return {"policy.intent", text::join(wishes, ", "), {}};
}

/// Reads a bit from the first byte of information class 165, which describes virtualisation-based
/// security.
model::Fact isolation(const model::Evidence& evidence, std::string key, std::uint32_t bit) {
  const auto dwords = dwords_of(evidence, "nt.165.bytes");
  if (dwords.empty()) return {std::move(key), {}, "Windows does not report it"};
  return {std::move(key), (dwords[0] & bit) != 0, {}};
}

/// Reads a bit of information class 201 that Microsoft's module does not show. The bit has a
/// meaning only if all the `gate` bits are set.
model::Fact speculation_bit(const model::Evidence& evidence, std::string key, std::uint32_t bit,
                            std::uint32_t gate) {
  const auto dwords = dwords_of(evidence, "nt.201.bytes");
  if (number_of(evidence.values, "nt.201.status") != 0 || dwords.empty() ||
      (dwords[0] & gate) != gate)
    return {std::move(key), {}, "Windows does not report it"};
  return {std::move(key), (dwords[0] & bit) != 0, {}};
}

/// Microsoft does not document these bits of the second dword, so they stay out of the tag.
model::Fact windows_tsa(const model::Evidence& evidence) {
  constexpr std::array kStates{"unsupported", "disabled", "immune", "mitigated"};
  constexpr std::uint32_t kReported = 0x2000000;
  const auto dwords = dwords_of(evidence, "nt.201.bytes");
  if (dwords.size() < 2 || (dwords[1] & kReported) == 0)
    return {"speculation.tsa", {}, "Windows does not report it"};
  return {"speculation.tsa", std::string(kStates.at(dwords[1] >> 26 & 3)), {}};
}

std::vector<model::Fact> windows_settings(const model::Evidence& evidence) {
  std::vector<model::Fact> facts{
      isolation(evidence, "platform.vbs", 0x1),
      isolation(evidence, "platform.hvci", 0x2),
      flag_fact(evidence, "platform.hvci_locked", "policy.hvci_locked"),
      speculation_bit(evidence, "speculation.enhanced_ibrs", 0x10000, 0x800000),
      speculation_bit(evidence, "speculation.no_flush_to_user", 0x2000, 0),
      speculation_bit(evidence, "speculation.kernel_ssbd", 0x800, 0x100),
      speculation_bit(evidence, "speculation.hypervisor_l1tf", 0x80000, 0x20000),
      windows_tsa(evidence),
      number_fact(evidence, "policy.override"),
      number_fact(evidence, "policy.override_mask"),
      override_intent(evidence),
      power_scheme(evidence, "power.plan"),
      power_scheme(evidence, "power.mode"),
      windows_turbo(evidence),
      windows_power_source(evidence),
      flag_fact(evidence, "power.battery_saver", "power.battery_saver"),
  };
  if (is_wine(evidence)) {
    for (model::Fact& made_up : facts) made_up = {made_up.key, {}, "this is Wine"};
  }
  facts.push_back(text_fact(evidence, "system.antivirus", "antivirus.name"));
  facts.push_back(text_fact(evidence, "system.antivirus_version", "antivirus.version"));
  facts.push_back(flag_fact(evidence, model::kRestartPending, "update.restart_pending"));
  return facts;
}

}  // namespace

std::vector<model::Fact> decode_settings(const model::Evidence& evidence) {
  std::vector<model::Fact> facts{
      number_fact(evidence, "cpu.cores"),
      number_fact(evidence, "cpu.logical"),
      number_fact(evidence, "cpu.sockets"),
      core_kinds(evidence),
      smt(evidence),
      text_fact(evidence, "hardware.vendor", "board.vendor"),
      text_fact(evidence, "hardware.model", "board.product"),
      text_fact(evidence, "hardware.board", "board.name"),
      memory(evidence),
      number_fact(evidence, "process.cpus"),
  };
  std::vector<model::Fact> own;
  if (evidence.os == "linux") own = linux_settings(evidence);
  if (evidence.os == "windows") own = windows_settings(evidence);
  facts.insert(facts.end(), own.begin(), own.end());
  return facts;
}

}  // namespace mitibench::mitigations
