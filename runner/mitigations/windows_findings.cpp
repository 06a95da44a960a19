#include "mitigations/windows_findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "mitigations/raw.h"
#include "text/strings.h"

namespace mitibench::mitigations {
namespace {

constexpr const char* kNoHardware = "no hardware support (the microcode is too old)";
constexpr const char* kByPolicy = "off by system policy";
constexpr const char* kNoSupport = "this version of Windows has no support";

/// Reads the properties that concern one mitigation. It remembers those that it found, so that the
/// finding can quote what the OS said.
class Reader {
 public:
  explicit Reader(const Properties& properties) : properties_(&properties) {}

  std::optional<bool> flag(std::string_view name) {
    const model::Value value = read(name);
    if (const auto* known = std::get_if<bool>(&value)) return *known;
    return std::nullopt;
  }

  std::string text(std::string_view name) {
    const model::Value value = read(name);
    return model::is_known(value) ? model::to_text(value) : "";
  }

  /// The canonical form, which goes into the tag, holds only the status and what is known to be on.
  /// What is off is left out, because the module's sentences, its properties and the raw flags each
  /// say a different amount about it, and one machine must get one tag from all three.
  [[nodiscard]] Finding finish(Finding finding) const {
    finding.raw = text::join(seen_, "; ");
    if (!finding.mechanisms.empty()) finding.active = finding.active.value_or(true);
    if (finding.status != model::Protection::unknown || !finding.mechanisms.empty()) {
      finding.canonical = model::to_text(finding.status);
      for (const auto& mechanism : finding.mechanisms) finding.canonical += "+" + mechanism;
    }
    return finding;
  }

 private:
  model::Value read(std::string_view name) {
    const auto found = std::ranges::find(*properties_, name, &Properties::value_type::first);
    if (found == properties_->end() || !model::is_known(found->second)) return {};
    std::string shown = model::to_text(found->second);
    if (const auto* known = std::get_if<bool>(&found->second)) shown = *known ? "True" : "False";
    seen_.push_back(fmt::format("{}: {}", name, shown));
    return found->second;
  }

  const Properties* properties_;
  std::vector<std::string> seen_;
};

void add_reason(Finding& finding, const std::string& reason, Remedy remedy) {
  finding.reason += (finding.reason.empty() ? "" : "; ") + reason;
  finding.remedies.insert(remedy);
}

/// The three questions that Microsoft's module answers for most mitigations: whether the CPU is
/// vulnerable, whether Windows has support, and whether that is enabled.
struct SupportFlags {
  std::optional<bool> vulnerable, present, enabled;
};

Finding judge(const SupportFlags& support, const char* mechanism) {
  Finding finding;
  const bool off = support.enabled == false || support.present == false;
  if (support.enabled == true) {
    finding.mechanisms = {mechanism};
    finding.status = support.vulnerable == false ? model::Protection::not_affected
                                                 : model::Protection::mitigated;
    return finding;
  }
  if (off || support.vulnerable == false) finding.active = false;
  if (support.vulnerable == false) {
    finding.status = model::Protection::not_affected;
    return finding;
  }
  if (off && support.vulnerable == true) finding.status = model::Protection::vulnerable;
  if (support.present == false) {
    add_reason(finding, kNoSupport, Remedy::update_os);
  } else if (finding.status == model::Protection::vulnerable) {
    add_reason(finding, "supported by Windows but not enabled", Remedy::windows_policy);
  }
  return finding;
}

void add_branch_history(Reader& reader, Finding& finding) {
  // All three properties are false on an immune CPU, and also on a Windows that predates them.
  const bool enabled = reader.flag("BhbEnabled") == true;
  const bool by_policy = reader.flag("BhbDisabledSystemPolicy") == true;
  const bool no_hardware = reader.flag("BhbDisabledNoHardwareSupport") == true;
  if (enabled) finding.mechanisms.emplace_back("bhb");
  if (enabled || finding.status != model::Protection::mitigated || !(by_policy || no_hardware))
    return;
  finding.status = model::Protection::partial;
  const std::string subject = "branch history injection: ";
  if (no_hardware) add_reason(finding, subject + kNoHardware, Remedy::update_firmware);
  if (by_policy) add_reason(finding, subject + kByPolicy, Remedy::windows_policy);
}

Finding spectre_v2(Reader reader) {
  const auto hardware = reader.flag("BTIHardwarePresent");
  const auto present = reader.flag("BTIWindowsSupportPresent");
  const auto enabled = reader.flag("BTIWindowsSupportEnabled");
  const bool by_policy = reader.flag("BTIDisabledBySystemPolicy") == true;
  const bool no_hardware = reader.flag("BTIDisabledByNoHardwareSupport") == true;

  Finding finding;
  if (enabled == true) {
    finding.status = model::Protection::mitigated;
    finding.mechanisms = {"ibrs"};
  } else if (enabled == false || present == false || by_policy || no_hardware) {
    finding.status = model::Protection::vulnerable;
    if (present == false) {
      // A Windows without support never examines the hardware, so its "not present" is no evidence
      // about the microcode.
      add_reason(finding, kNoSupport, Remedy::update_os);
    } else if (no_hardware || hardware == false) {
      add_reason(finding, kNoHardware, Remedy::update_firmware);
    }
    if (by_policy) add_reason(finding, kByPolicy, Remedy::windows_policy);
    if (finding.reason.empty()) add_reason(finding, "not enabled", Remedy::windows_policy);
  }
  if (reader.flag("BTIKernelRetpolineEnabled") == true)
    finding.mechanisms.emplace_back("retpoline");
  add_branch_history(reader, finding);
  if (finding.status == model::Protection::vulnerable) finding.active = !finding.mechanisms.empty();
  return reader.finish(finding);
}

Finding meltdown(Reader reader, Vendor vendor) {
  const auto immune = reader.flag("RdclHardwareProtected");
  const auto required = reader.flag("KVAShadowRequired");
  SupportFlags support{required, reader.flag("KVAShadowWindowsSupportPresent"),
                       reader.flag("KVAShadowWindowsSupportEnabled")};
  // If Windows has no support, the module says that KVA shadowing is required on any CPU, even on
  // one whose vendor is immune.
  if (support.present == false && vendor != Vendor::intel && vendor != Vendor::unknown) {
    support.vulnerable.reset();
  }
  // Windows turns KVA shadowing on for some immune CPUs too. If `immune` is false, the CPU may
  // still be immune, because AMD never sets that bit.
  if (immune == true) support.vulnerable = false;

  Finding finding = judge(support, "pti");
  if (required != false && !support.enabled && support.present != false) finding.active.reset();
  if (reader.flag("KVAShadowPcidEnabled") == true && support.enabled == true) {
    finding.mechanisms.emplace_back("pcid");
  }
  return reader.finish(finding);
}

Finding store_bypass(Reader reader) {
  const SupportFlags support{reader.flag("SSBDHardwareVulnerable"),
                             reader.flag("SSBDWindowsSupportPresent"),
                             reader.flag("SSBDWindowsSupportEnabledSystemWide")};
  const auto hardware = reader.flag("SSBDHardwarePresent");
  if (support.enabled == true || support.vulnerable != true || support.present == false) {
    return reader.finish(judge(support, "ssbd"));
  }
  Finding finding;
  if (support.enabled == false || hardware == false) finding.active = false;
  if (hardware == false) {
    finding.status = model::Protection::vulnerable;
    add_reason(finding, kNoHardware, Remedy::update_firmware);
  } else if (hardware == true && support.enabled == false) {
    finding.status = model::Protection::opt_in;
  }
  return reader.finish(finding);
}

Finding l1tf(Reader reader) {
  Finding finding =
      judge({reader.flag("L1TFHardwareVulnerable"), reader.flag("L1TFWindowsSupportPresent"),
             reader.flag("L1TFWindowsSupportEnabled")},
            "pte_inversion");
  // This mitigation only changes a bit in unused page-table entries, so it costs no time.
  if (!finding.mechanisms.empty()) finding.active = false;
  if (finding.status == model::Protection::not_affected) finding.mechanisms.clear();
  return reader.finish(finding);
}

Finding mds(Reader reader) {
  const SupportFlags support{reader.flag("MDSHardwareVulnerable"),
                             reader.flag("MDSWindowsSupportPresent"),
                             reader.flag("MDSWindowsSupportEnabled")};
  return reader.finish(judge(support, "clear_buffers"));
}

Finding mmio(Reader reader) {
  const std::vector parts{reader.flag("SBDRSSDPHardwareVulnerable"),
                          reader.flag("FBSDPHardwareVulnerable"),
                          reader.flag("PSDPHardwareVulnerable")};
  SupportFlags support{std::nullopt, reader.flag("FBClearWindowsSupportPresent"),
                       reader.flag("FBClearWindowsSupportEnabled")};
  if (std::ranges::count(parts, std::optional(true)) > 0) support.vulnerable = true;
  if (std::ranges::count(parts, std::optional(false)) == 3) support.vulnerable = false;
  return reader.finish(judge(support, "clear_buffers"));
}

Finding from_status(Reader reader, std::string_view property, const char* mechanism) {
  const std::string status = reader.text(property);
  Finding finding;
  if (status.ends_with("_MITIGATED") || status.ends_with("_MITIGATED_AND_LOCKED")) {
    finding = judge({true, true, true}, mechanism);
  } else if (status.ends_with("_HARDWARE_IMMUNE")) {
    finding = judge({false, true, false}, mechanism);
  } else if (status.ends_with("_MITIGATION_DISABLED")) {
    finding = judge({true, true, false}, mechanism);
  } else if (status.ends_with("_MITIGATION_UNSUPPORTED")) {
    finding.status = model::Protection::vulnerable;
    finding.active = false;
    add_reason(finding, kNoHardware, Remedy::update_firmware);
  } else if (!status.empty()) {
    finding.reason = "Windows' answer is not understood";
  }
  return reader.finish(finding);
}

Finding retbleed(const Reader& reader, Vendor vendor) {
  Finding finding = from_status(reader, "BranchConfusionStatus", "branch_confusion");
  if (finding.status != model::Protection::not_affected || vendor == Vendor::amd ||
      Reader(reader).flag("BTIHardwarePresent") != false) {
    return finding;
  }
  Finding doubted = unknown_because("called immune only because Spectre v2 microcode is missing");
  doubted.raw = finding.raw;
  return doubted;
}

/// Explains why a mitigation is unknown, when the query `call` should have reported it.
std::string why_unreported(const model::Evidence& evidence, const std::string& call) {
  if (auto error = evidence.get("error." + call)) return *error;
  const auto status = number_of(evidence.values, call + ".status");
  if (!status) return "the report does not say";
  if (status == 0) return "Windows does not report it";
  return fmt::format("Windows answered the query with status {:#010x}", *status);
}

}  // namespace

Findings windows_findings(const Properties& properties, const model::Evidence& evidence) {
  const Reader reader(properties);
  const Vendor vendor = vendor_of(evidence);
  Findings findings{
      {"meltdown", meltdown(reader, vendor)},
      {"spectre_v1", unknown_because("Windows does not report it")},
      {"spectre_v2", spectre_v2(reader)},
      {"spec_store_bypass", store_bypass(reader)},
      {"l1tf", l1tf(reader)},
      {"mds", mds(reader)},
      {"mmio_stale_data", mmio(reader)},
      {"retbleed", retbleed(reader, vendor)},
      {"gather_data_sampling", from_status(reader, "GdsStatus", "gather_microcode")},
      {"spec_rstack_overflow", from_status(reader, "SrsoStatus", "srso")},
      {"reg_file_data_sampling", from_status(reader, "RfdsStatus", "clear_buffers")},
  };
  for (auto& [name, finding] : findings) {
    if (finding.status != model::Protection::unknown || !finding.reason.empty()) continue;
    const bool from_shadow = name == "meltdown" || name == "l1tf";
    finding.reason = why_unreported(evidence, from_shadow ? "nt.196" : "nt.201");
  }
  return findings;
}

void name_windows_mechanisms(std::map<std::string, model::Mitigation>& mitigations,
                             const model::Evidence& evidence) {
  // These bits of information class 201 are named in phnt's ntexapi.h.
  constexpr std::uint32_t kIbrsPresent = 0x20;
  constexpr std::uint32_t kEnhancedIbrs = 0x10000 | 0x800000;
  const auto dwords = dwords_of(evidence, "nt.201.bytes");
  const std::uint32_t flags = dwords.empty() ? 0 : dwords[0];
  std::vector<std::string>& means = mitigations.at("spectre_v2").mechanisms;
  if (const auto ibrs = std::ranges::find(means, "ibrs"); ibrs != means.end()) {
    if ((flags & kEnhancedIbrs) == kEnhancedIbrs) {
      *ibrs = "eibrs";
      std::erase(means, "retpoline");
    } else if (std::ranges::count(means, "retpoline") > 0) {
      means.erase(ibrs);
    } else if ((flags & kIbrsPresent) == 0) {
      *ibrs = "branch_control";
    }
  }
  model::Mitigation& confusion = mitigations.at("retbleed");
  if (vendor_of(evidence) == Vendor::intel && !confusion.mechanisms.empty()) {
    confusion.mechanisms.clear();
    confusion.reason = "on Intel it follows Spectre v2, and has no mechanism of its own";
  }
}

}  // namespace mitibench::mitigations
