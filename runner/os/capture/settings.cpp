#include "os/capture/parts.h"

#include <algorithm>
#include <array>

#include "model/exposure.h"
#include "os/sysfs.h"
#include "text/strings.h"

namespace mitibench::os {
namespace {

constexpr std::string_view kMitigationArguments = R"(
  mitigations pti nopti kpti nopcid noinvpcid nospectre_v1 nospectre_v2 nospectre_bhb spectre_v2
  spectre_v2_user spectre_bhi spec_store_bypass_disable nospec_store_bypass_disable ssbd l1tf
  l1d_flush mds tsx tsx_async_abort mmio_stale_data srbds retbleed gather_data_sampling
  spec_rstack_overflow reg_file_data_sampling indirect_target_selection tsa vmscape
  kvm.nx_huge_pages kvm_intel.vmentry_l1d_flush nosmt noibrs noibpb no_rfi_flush no_entry_flush
  no_uaccess_flush no_stf_barrier nobp nospec dis_ucode_ldr)";

/// These also move the workloads. They have a key of their own because release 0.1 did not record
/// them, and its baselines must not seem to have been booted without them.
constexpr std::string_view kOtherArguments = R"(
  microcode nokaslr split_lock_detect nohz_full isolcpus iommu intel_iommu amd_iommu
  iommu.passthrough iommu.strict init_on_alloc init_on_free)";

std::string arguments_named(const std::string& command_line, std::string_view names) {
  const std::vector<std::string> known = text::words(names);
  std::vector<std::string> kept;
  for (const std::string& word : text::words(command_line)) {
    if (word == "--") break;  // the rest is for init
    if (std::ranges::count(known, model::argument_name(word)) > 0) kept.push_back(word);
  }
  return text::join(kept, " ");
}

bool is_present(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

std::string container_kind(const std::filesystem::path& root) {
  if (is_present(root / ".dockerenv")) return "docker";
  if (is_present(root / "run/.containerenv")) return "podman";
  if (is_present(root / "run/secrets/kubernetes.io")) return "kubernetes";
  if (auto named = first_line(root / "run/systemd/container")) return *named;
  // A container sees only its own part of the cgroup tree. Only the real root lacks cgroup.type.
  return is_present(root / "sys/fs/cgroup/cgroup.type") ? "other" : "none";
}

/// "Mains=1 Battery=Charging". A mouse's battery has the scope "Device", and is left out.
std::string power_supplies(const std::filesystem::path& root) {
  std::vector<std::string> supplies;
  for (const auto& supply : entries_of(root / "sys/class/power_supply")) {
    const auto type = first_line(supply / "type");
    const auto state = first_line(supply / (type == "Battery" ? "status" : "online"));
    if (!type || !state || first_line(supply / "scope") == "Device") continue;
    supplies.push_back(*type + '=' + text::replace_all(*state, " ", "_"));
  }
  return text::join(supplies, " ");
}

}  // namespace

std::string mitigation_arguments(const std::string& command_line) {
  return arguments_named(command_line, kMitigationArguments);
}

model::Strings read_settings(const std::filesystem::path& root) {
  constexpr auto kFiles = std::to_array<std::pair<const char*, const char*>>({
      {"smt.active", "sys/devices/system/cpu/smt/active"},
      {"smt.control", "sys/devices/system/cpu/smt/control"},
      {"power.governor", "sys/devices/system/cpu/cpu0/cpufreq/scaling_governor"},
      {"power.energy_preference",
       "sys/devices/system/cpu/cpu0/cpufreq/energy_performance_preference"},
      {"power.no_turbo", "sys/devices/system/cpu/intel_pstate/no_turbo"},
      {"power.boost", "sys/devices/system/cpu/cpufreq/boost"},
      {"power.platform_profile", "sys/firmware/acpi/platform_profile"},
      {"cgroup.cpu_max", "sys/fs/cgroup/cpu.max"},
      {"huge_pages.enabled", "sys/kernel/mm/transparent_hugepage/enabled"},
      {"huge_pages.defrag", "sys/kernel/mm/transparent_hugepage/defrag"},
  });
  model::Strings values;
  for (const auto& [key, file] : kFiles) {
    if (const auto line = first_line(root / file)) values[key] = *line;
  }
  if (const auto line = first_line(root / "proc/cmdline")) {
    values["boot.arguments"] = mitigation_arguments(*line);
    values["boot.other_arguments"] = arguments_named(*line, kOtherArguments);
    if (std::ranges::count(text::words(*line), "mitibench.kexec") > 0) values["boot.kexec"] = "1";
  }
  const auto total = text::words(read_fields(root / "proc/meminfo", ':', false)["MemTotal"]);
  if (!total.empty()) values["memory.kib"] = total.front();
  // Only Debian and its descendants leave this file, so elsewhere its absence says nothing.
  const bool pending = is_present(root / "run/reboot-required");
  if (pending || is_present(root / "etc/debian_version"))
    values["update.restart_pending"] = pending ? "1" : "0";
  values["container"] = container_kind(root);
  values["power.supplies"] = power_supplies(root);
  return values;
}

}  // namespace mitibench::os
