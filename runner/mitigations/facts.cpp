#include "mitigations/parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "mitigations/fact_readers.h"
#include "mitigations/pasted/pasted.h"
#include "mitigations/platform.h"
#include "mitigations/task.h"
#include "model/variant.h"
#include "text/strings.h"

namespace mitibench::mitigations {
namespace {

/// The registry's "Update Revision". In its 8-byte form Intel uses the second half and AMD the
/// first.
std::optional<std::int64_t> registry_microcode(const model::Evidence& evidence, const char* key) {
  const auto dwords = dwords_of(evidence, key);
  if (dwords.empty() || dwords.size() > 2) return std::nullopt;
  const bool second = vendor_of(evidence) == Vendor::intel || dwords.front() == 0;
  const std::uint32_t revision = second ? dwords.back() : dwords.front();
  if (revision == 0 || revision == 0xFFFFFFFF) return std::nullopt;  // placeholders
  return revision;
}

model::Fact microcode(const model::Evidence& evidence) {
  const std::string key = "firmware.microcode";
  if (is_wine(evidence)) return {key, {}, "this is Wine"};
  const bool windows = evidence.os == "windows";
  const auto revision = windows ? registry_microcode(evidence, "cpu.microcode.bytes")
                                : number_of(evidence.values, "cpu.microcode");
  if (revision) return {key, fmt::format("{:#x}", *revision), {}};
  return {key, {}, why_missing(evidence, windows ? "cpu.microcode.bytes" : "cpu.microcode")};
}

/// Reads the firmware's microcode revision from a kernel message such as "Updated early from: 0xde"
/// or "updated early: 0xde -> 0xf0". If the kernel logged a revision but no update, that revision
/// is the firmware's.
std::optional<std::int64_t> logged_microcode(const model::Evidence& evidence) {
  const std::string log = text::lower(evidence.get("cpu.microcode.log").value_or(""));
  for (const std::string lead : {"updated early from: ", "updated early: ", "current revision: "}) {
    const auto at = log.find(lead);
    if (at == std::string::npos) continue;
    const std::string rest = log.substr(at + lead.size());
    return text::parse_integer(rest.substr(0, rest.find_first_of(" ;,")), 16);
  }
  return std::nullopt;
}

/// The microcode revision that the firmware loaded, before the OS could replace it.
model::Fact firmware_microcode(const model::Evidence& evidence) {
  const std::string key = "firmware.microcode_at_boot";
  if (is_wine(evidence)) return {key, {}, "this is Wine"};
  // An update outlasts kexec, and the new kernel takes it for the firmware's.
  if (evidence.get("boot.kexec")) return {key, {}, "this boot skipped the firmware"};
  auto revision = logged_microcode(evidence);
  if (text::contains(evidence.get("boot.arguments").value_or("") +
                         evidence.get("boot.other_arguments").value_or(""),
                     "dis_ucode_ldr"))
    revision = number_of(evidence.values, "cpu.microcode");
  if (!revision) revision = registry_microcode(evidence, "cpu.microcode.firmware.bytes");
  if (!revision) revision = registry_microcode(evidence, "cpu.microcode.previous.bytes");
  if (revision) return {key, fmt::format("{:#x}", *revision), {}};
  return {key, {}, why_missing(evidence, "cpu.microcode.log")};
}

/// A guest cannot trust the microcode revision, because a hypervisor may report any number.
model::Fact microcode_trusted(const model::Fact& revision, const Platform& platform) {
  const std::string key = "firmware.microcode_trusted";
  if (platform.guest == true || platform.emulated == true) return {key, false, {}};
  if (!model::is_known(revision.value)) return {key, {}, "the revision is unknown"};
  if (!platform.guest) return {key, {}, "this may be a guest"};
  return {key, true, {}};
}

/// An Arm kernel gives only numbers: the designer, and the part.
model::Fact cpu_name(const model::Evidence& evidence) {
  constexpr std::int64_t kArm = 0x41;
  constexpr auto kArmCores =
      std::to_array<std::pair<std::int64_t, const char*>>({{0xd03, "Cortex-A53"},
                                                           {0xd05, "Cortex-A55"},
                                                           {0xd07, "Cortex-A57"},
                                                           {0xd08, "Cortex-A72"},
                                                           {0xd0b, "Cortex-A76"},
                                                           {0xd0c, "Neoverse N1"},
                                                           {0xd40, "Neoverse V1"},
                                                           {0xd49, "Neoverse N2"},
                                                           {0xd4f, "Neoverse V2"}});
  if (!evidence.get("cpu.name") && number_of(evidence.values, "cpu.vendor") == kArm) {
    for (const auto& [part, name] : kArmCores) {
      if (number_of(evidence.values, "cpu.model") == part)
        return {"cpu.name", std::string("Arm ") + name, {}};
    }
  }
  return text_fact(evidence, "cpu.name", "cpu.name");
}

model::Fact system_name(const model::Evidence& evidence) {
  if (const auto wine = evidence.get("wine.version")) return {"system.name", "Wine " + *wine, {}};
  auto name = evidence.get("os.name");
  if (name && evidence.os == "windows" && !text::contains(*name, "Server")) {
    // Windows 11 still calls itself "Windows 10 Pro" in the registry.
    constexpr std::int64_t kFirstWindows11 = 22000;
    if (number_of(evidence.values, "os.build") >= kFirstWindows11) {
      name = "Windows 11";
    } else if (name->starts_with("Windows 10")) {
      name = "Windows 10";
    }
  }
  if (const auto version = evidence.get("os.version"); name && version) *name += " " + *version;
  return fact("system.name", name, why_missing(evidence, "os.name"));
}

model::Fact kernel(const model::Evidence& evidence) {
  if (evidence.os != "windows") return text_fact(evidence, "system.kernel", "os.kernel");
  auto build = evidence.get("os.build");
  if (const auto revision = evidence.get("os.revision"); build && revision) {
    *build += "." + *revision;
  }
  return fact("system.kernel", build, why_missing(evidence, "os.build"));
}

/// Windows' policy flags say only what a process asked for. The mitigation is in force only if the
/// system supports it too.
model::Fact process_fact(const model::Evidence& evidence, std::string_view mitigation,
                         const Finding& system) {
  const std::string key = "process." + std::string(mitigation);
  if (is_wine(evidence)) return {key, {}, "this is Wine"};
  std::optional<bool> on = task_switch(evidence.values, mitigation).on;
  if (mitigation == model::kStoreBypass && system.active == true) return {key, true, {}};
  if (evidence.os == "windows") {
    if (on == true && system.status == model::Protection::unknown) return {key, {}, system.reason};
    if (on == true) {
      on = system.status != model::Protection::vulnerable &&
           system.status != model::Protection::not_affected;
    }
  }
  return fact(key, on);
}

}  // namespace

std::vector<model::Fact> decode_facts(const model::Evidence& evidence, const Findings& findings) {
  const Platform platform = decode_platform(evidence);
  const model::Fact revision = microcode(evidence);
  std::vector<model::Fact> facts{
      cpu_name(evidence),
      text_fact(evidence, "cpu.vendor", "cpu.vendor"),
      text_fact(evidence, "cpu.arch", "cpu.arch"),
      number_fact(evidence, "cpu.family"),
      number_fact(evidence, "cpu.model"),
      number_fact(evidence, "cpu.stepping"),
      text_fact(evidence, "firmware.bios_vendor", "bios.vendor"),
      text_fact(evidence, "firmware.bios_version", "bios.version"),
      text_fact(evidence, "firmware.bios_date", "bios.date"),
      revision,
      firmware_microcode(evidence),
      microcode_trusted(revision, platform),
      system_name(evidence),
      kernel(evidence),
      fact("platform.guest", platform.guest),
      fact("platform.hypervisor", platform.hypervisor,
           platform.guest == false ? "there is none" : kUnreported),
      fact("platform.emulated", platform.emulated),
      fact("platform.wine", platform.wine),
      process_fact(evidence, model::kStoreBypass, findings.at("spec_store_bypass")),
      process_fact(evidence, model::kIndirectBranch, findings.at("spectre_v2")),
  };
  for (model::Fact& setting : decode_settings(evidence)) facts.push_back(std::move(setting));
  for (model::Fact& setting : decode_firmware(evidence)) facts.push_back(std::move(setting));
  // The usual reasons speak of the machine, of which a paste may say nothing.
  const bool pasted = evidence.os == "windows"
                          ? !evidence.get("nt.201.status") && !evidence.get("os.build")
                          : evidence.get("error.vuln") == kNotInPaste;
  for (model::Fact& one : facts) {
    const bool is_absent = one.key == "platform.hypervisor" && platform.guest == false;
    if (pasted && !model::is_known(one.value) && !is_absent && !is_wine(evidence))
      one.why_unknown = kNotInPaste;
  }
  std::ranges::stable_sort(facts, {}, [](const model::Fact& item) {
    return std::string_view(item.key).substr(0, item.key.find('.'));
  });
  return facts;
}

}  // namespace mitibench::mitigations
