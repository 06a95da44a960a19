#include "os/process/switches_policy.h"

#include <fmt/format.h>

#include "model/variant.h"

namespace mitibench::os {
namespace {

// PROCESS_MITIGATION_SIDE_CHANNEL_ISOLATION_POLICY in winnt.h.
constexpr std::uint32_t kBranchPolicy = 0x3;  // SmtBranchTargetIsolation, IsolateSecurityDomain
constexpr std::uint32_t kStorePolicy = 0x8;   // SpeculativeStoreBypassDisable

// The first dword of class 201, as Microsoft's SpeculationControl module reads it.
constexpr std::uint64_t kBpbEnabled = 0x1;
constexpr std::uint64_t kBpbNoHardware = 0x4;
constexpr std::uint64_t kSsbdAvailable = 0x100;
constexpr std::uint64_t kSsbdSupported = 0x200;
constexpr std::uint64_t kSsbdSystemWide = 0x400;
constexpr std::uint64_t kSsbdRequired = 0x1000;

/// Why the policy would have no effect, although Windows may accept it and read it back as on.
std::optional<std::string> why_idle(std::string_view mitigation, std::uint64_t system) {
  const auto has = [&](std::uint64_t flag) { return (system & flag) != 0; };
  if (mitigation == model::kIndirectBranch) {
    if (has(kBpbEnabled)) return std::nullopt;
    return has(kBpbNoHardware) ? "the CPU's microcode does not support indirect_branch"
                               : "indirect_branch needs the Spectre v2 mitigation, which is off";
  }
  if (!has(kSsbdAvailable)) return "this version of Windows offers no store_bypass switch";
  if (!has(kSsbdRequired)) return "this CPU is not affected, so store_bypass would do nothing";
  if (!has(kSsbdSupported)) return "the CPU's microcode does not support store_bypass";
  return std::nullopt;
}

}  // namespace

std::optional<std::string> turn_policy_on(const WindowsCalls& calls, std::string_view mitigation,
                                          bool accept_on) {
  if (mitigation != model::kStoreBypass && mitigation != model::kIndirectBranch) {
    return fmt::format("there is no switch named '{}'", mitigation);
  }
  if (calls.wine_version) return fmt::format("this is Wine, which cannot switch {}", mitigation);
  const auto system = ask_speculation_flags(calls);
  if (!system) return fmt::format("Windows does not say whether {} would work", mitigation);
  if (auto why = why_idle(mitigation, *system)) return why;

  if (mitigation == model::kStoreBypass && (*system & kSsbdSystemWide) != 0) {
    if (accept_on) return std::nullopt;
    return "store_bypass is already on for every process";
  }
  const std::uint32_t wanted = mitigation == model::kStoreBypass ? kStorePolicy : kBranchPolicy;
  const auto before = calls.policy();
  if (!before) return fmt::format("this version of Windows offers no {} switch", mitigation);
  if ((*before & wanted) == wanted) {
    if (accept_on) return std::nullopt;
    return fmt::format("{} is already on for this process", mitigation);
  }
  // Flags cannot be cleared, so those that are set must be asked for again.
  if (const std::uint32_t error = calls.set_policy(*before | wanted); error != 0) {
    return fmt::format("Windows refused to turn {} on (error {})", mitigation, error);
  }
  if ((calls.policy().value_or(0) & wanted) != wanted) {
    return fmt::format("Windows accepted {}, but it reads back as off", mitigation);
  }
  return std::nullopt;
}

}  // namespace mitibench::os
