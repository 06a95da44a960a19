// Decodes the lines in /sys/devices/system/cpu/vulnerabilities. A line has the form "[KVM:] HEAD
// [DETAIL]". The head, such as "Mitigation" or "Not affected", decides the status, and the detail
// refines it.
#include "mitigations/linux_lines.h"

#include <algorithm>
#include <array>

#include "mitigations/catalogue.h"
#include "mitigations/linux_mechanisms.h"
#include "model/variant.h"
#include "text/strings.h"

namespace mitibench::mitigations {
namespace {

struct Pair {
  std::string_view words;
  std::string_view meaning;
};

/// Phrases that later kernels reworded although the mitigation stayed the same.
constexpr auto kRenamed = std::to_array<Pair>({
    {"fullgenericretpoline", "retpolines"},
    {"fullretpoline", "retpolines"},
    {"fullamdretpoline", "lfence"},
    {"mitigationsaferetnomicrocode", "vulnerablesaferetnomicrocode"},
    {"enhancedautomaticibrs", "enhancedibrs"},
    {"pteinversionl1d", "pteinversionvmx"},
});

constexpr auto kReasons = std::to_array<Pair>({
    {"nomicrocode", "the CPU's microcode lacks support"},
    {"unprivilegedebpf", "unprivileged eBPF is enabled"},
    {"minimal", "the kernel was built without compiler support for retpolines"},
    {"nosaferet", "Safe RET is off"},
    {"noswapgsbarriers", "the swapgs barriers are off"},
    {"vulnerablemoduleloaded", "a module built without retpolines is loaded"},
});

constexpr auto kExceptions = std::to_array<Pair>({
    {"smtvulnerable", "sibling threads (SMT) are not protected"},
    {"vmxvulnerable", "the host is not protected from its guests"},
    {"bhivulnerable", "branch history injection is not mitigated"},
    {"butnotbhb", "branch history injection is not mitigated"},
    {"pbrsbeibrsvulnerable", "return predictions after a VM exit are not mitigated"},
    {"vulnerablemoduleloaded", "a module built without retpolines is loaded"},
});

/// Reduces a line to lower-case letters and digits in today's wording. Punctuation and spaces
/// cannot be trusted: lscpu drops colons, kernels differ in their commas, and wrapping moves
/// spaces.
std::string squeeze(std::string_view line) {
  std::string text = text::lower(line);
  std::erase_if(text, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  for (const auto& [old_words, new_words] : kRenamed)
    text = text::replace_all(text, old_words, new_words);
  return text;
}

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

template <std::size_t N>
std::string explain(std::string_view detail, const std::array<Pair, N>& table) {
  std::vector<std::string> parts;
  for (const auto& [phrase, meaning] : table) {
    if (text::contains(detail, phrase)) parts.emplace_back(meaning);
  }
  return text::join(parts, "; ");
}

/// Removes the head from `text` and returns the status that it stands for, or nothing if there is
/// no head.
std::optional<model::Protection> take_head(std::string_view file, std::string_view& text) {
  take(text, "kvm");
  if (take(text, "notaffected")) return model::Protection::not_affected;
  if (take(text, "unknown")) return model::Protection::unknown;
  if (take(text, "vulnerable") || take(text, "processorvulnerable"))
    return model::Protection::vulnerable;
  if (!take(text, "mitigation")) return std::nullopt;
  if (take(text, "vulnerable")) return model::Protection::vulnerable;
  if ((text == "none" || file == "spectre_v2") && take(text, "none"))
    return model::Protection::vulnerable;
  if (text::contains(text, "viaprctl")) return model::Protection::opt_in;
  if (text::contains(text, "vulnerable") || text::contains(text, "butnot"))
    return model::Protection::partial;
  return model::Protection::mitigated;
}

void explain_vulnerable(std::string_view file, std::string_view detail, Finding& finding) {
  finding.reason = explain(detail, kReasons);
  if (file == kOldMicrocode) {
    finding.reason = "the kernel knows of newer microcode";
    finding.remedies = {Remedy::update_firmware};
  } else if (text::contains(detail, "nomicrocode")) {
    finding.remedies = {Remedy::update_firmware};
  } else if (text::contains(detail, "minimal")) {
    finding.remedies = {Remedy::update_os};
  } else if (!text::contains(detail, "ebpf") && !finding.canonical.starts_with("processor")) {
    // "Processor vulnerable" comes from a kernel without KVM, which has nothing to turn on.
    finding.remedies = {Remedy::boot_options};
  }
}

Finding decode_line(std::string_view file, const std::string& line) {
  Finding finding;
  finding.raw = text::trim(line);
  finding.canonical = squeeze(line);
  // Older kernels say "Mitigation: microcode" for the state that newer ones call vulnerable. In the
  // other files the same words do mean protection.
  if (file == "spec_rstack_overflow" && finding.canonical == "mitigationmicrocode")
    finding.canonical = "vulnerablemicrocodenosaferet";
  std::string_view detail = finding.canonical;
  const auto head = take_head(file, detail);
  finding.status = head.value_or(model::Protection::unknown);
  if (finding.status == model::Protection::unknown) {
    finding.reason = head ? "the kernel cannot tell" : "the kernel's words are not understood";
    if (head && text::contains(detail, "hypervisor"))
      finding.reason = "only the hypervisor can tell";
    return finding;
  }

  const Mechanisms mechanisms = find_mechanisms(file, std::string(detail));
  finding.mechanisms = mechanisms.names;
  const bool claims_protection = finding.status == model::Protection::mitigated ||
                                 finding.status == model::Protection::partial;
  const bool described = mechanisms.all_understood && !(claims_protection && detail.empty());
  const bool idle = finding.status == model::Protection::not_affected ||
                    finding.status == model::Protection::opt_in ||
                    finding.canonical.starts_with("kvm");
  if (mechanisms.any_runs || described || idle) finding.active = mechanisms.any_runs;

  if (finding.status == model::Protection::partial) finding.reason = explain(detail, kExceptions);
  if (finding.status == model::Protection::vulnerable) explain_vulnerable(file, detail, finding);
  return finding;
}

/// With pti=on an immune CPU still says "Not affected"; only the CPU flag shows that PTI runs.
void add_forced_pti(Finding& meltdown) {
  if (std::ranges::count(meltdown.mechanisms, "pti") > 0) return;
  meltdown.mechanisms.emplace_back("pti");
  meltdown.active = true;
  meltdown.canonical += "+pti";
}

/// An immune arm64 CPU says "Not affected" even while it runs PTI to protect KASLR, and has no flag
/// for that. Only `kpti=0` rules it out, or `mitigations=off` together with `nokaslr`.
void doubt_arm_pti(Finding& meltdown, const model::Evidence& evidence) {
  const auto arguments = evidence.get("boot.arguments");
  if (evidence.get("cpu.arch") != "aarch64" || !arguments || meltdown.active != false ||
      meltdown.status != model::Protection::not_affected)
    return;
  const auto words =
      text::words(*arguments + ' ' + evidence.get("boot.other_arguments").value_or(""));
  const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
  if (has("kpti=0") || has("kpti=off")) {
    meltdown.mechanisms.emplace_back("pti_forced_off");
    meltdown.canonical += "+nopti";
  } else if (!has("mitigations=off") || !has("nokaslr")) {
    meltdown.active.reset();
  }
}

/// Linux clears buffers on each return to a program only if MDS, TAA or a later fault needs it. For
/// MMIO stale data alone it does so on entering a virtual machine, and reports that in the same
/// words.
void limit_mmio_to_guests(Findings& findings) {
  const auto clears = [](const auto& entry) {
    return std::ranges::count(entry.second.mechanisms, "clear_buffers") > 0;
  };
  const auto is_safe_from = [&](const char* name) {
    const auto found = findings.find(name);
    return found != findings.end() && (found->second.status == model::Protection::not_affected ||
                                       found->second.status == model::Protection::mitigated);
  };
  const auto mmio = findings.find("mmio_stale_data");
  if (!clears(*mmio) || std::ranges::count_if(findings, clears) > 1) return;
  if (!is_safe_from("mds") || !is_safe_from("tsx_async_abort")) {
    // A log has no line for a fault that the CPU lacks, but a paste may also have left it out.
    if (mmio->second.in_outline) mmio->second.active.reset();
    return;
  }
  std::ranges::replace(mmio->second.mechanisms, std::string("clear_buffers"),
                       std::string("clear_buffers_vmentry"));
  if (mmio->second.active) mmio->second.active = false;
}

/// With ssbd=force-on, arm64 still says "via prctl", but tells a task that it is not affected.
void add_forced_ssbd(Finding& bypass, const model::Evidence& evidence) {
  if (bypass.status != model::Protection::opt_in || evidence.get("cpu.arch") != "aarch64" ||
      number_of(evidence.values, "task." + std::string(model::kStoreBypass)) != 0)
    return;
  bypass.status = model::Protection::mitigated;
  bypass.mechanisms = {"ssbd"};
  bypass.active = true;
  bypass.canonical += kNotInDigest + std::string("ssbd");
}

}  // namespace

Findings linux_findings(const model::Evidence& evidence) {
  Findings findings;
  for (const auto& [key, value] : evidence.values) {
    std::string_view file = key;
    if (take(file, "vuln.")) {
      findings[std::string(file)] = decode_line(file, value);
      findings[std::string(file)].in_outline = evidence.values.contains("partial." + key);
    } else if (take(file, "error.vuln.")) {
      findings.try_emplace(std::string(file), unknown_because(value));
    }
  }
  const auto unreadable = evidence.get("error.vuln");
  for (const char* name : kCoreMitigations) {
    findings.try_emplace(name,
                         unknown_because(unreadable.value_or("the kernel does not report it")));
  }
  if (evidence.get("cpu.pti") == "1") add_forced_pti(findings["meltdown"]);
  doubt_arm_pti(findings["meltdown"], evidence);
  limit_mmio_to_guests(findings);
  add_forced_ssbd(findings["spec_store_bypass"], evidence);
  return findings;
}

std::string squeezed_line(std::string_view line) {
  return squeeze(line);
}

bool starts_as_status(std::string_view text) {
  if (take(text, "KVM:")) text = text::trim(text);
  for (const char* head :
       {"Not affected", "Mitigation", "Vulnerable", "Processor vulnerable", "Unknown"}) {
    if (!take(text, head)) continue;
    text = text::trim(text);
    return text.empty() || text::contains(":;,(-", text.substr(0, 1));
  }
  return false;
}

bool is_understood(std::string_view file, std::string_view line) {
  const std::string squeezed = squeeze(line);
  std::string_view detail = squeezed;
  const auto head = take_head(file, detail);
  if (head == model::Protection::unknown) {
    return detail.empty() || detail == "nomitigations" || detail == "runningunderhypervisor" ||
           detail == "dependentonhypervisorstatus" ||
           detail == "xenpvdetectedhypervisormitigationrequired";
  }
  if (!head || (head == model::Protection::not_affected && !detail.empty())) return false;
  return find_mechanisms(file, std::string(detail)).all_understood;
}

}  // namespace mitibench::mitigations
