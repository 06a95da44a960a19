#include "model/mechanism.h"

#include <algorithm>
#include <array>
#include <map>

#include "text/strings.h"

namespace mitibench::model {
namespace {

constexpr std::string_view kIndirectCall = "indirect call in the kernel";
constexpr std::string_view kKernelReturn = "function return in the kernel";
constexpr std::string_view kSystemCall = "system call";
constexpr std::string_view kContextSwitch = "context switch";
constexpr bool kOncePerCall = true;

constexpr auto kMechanisms = std::to_array<Mechanism>({
    {"retpoline", "Retpoline", kIndirectCall, "mitigation.retpoline"},
    {"retpoline_minimal", "Minimal retpoline", "indirect call in the kernel's assembly code",
     "mitigation.retpoline"},
    {"lfence", "Fenced calls", kIndirectCall, "mitigation.fenced_call"},
    {"safe_ret", "Safe RET", kKernelReturn, "mitigation.safe_ret"},
    {"untrained_return", "Return thunk", kKernelReturn, "mitigation.return_thunk"},
    {"aligned_thunks", "ITS thunk", "indirect call that the kernel moves to a thunk",
     "mitigation.its_thunk"},
    {"aligned_returns", "ITS return thunk", "function return that the kernel moves to a thunk",
     "mitigation.its_return"},
    {"rsb_filling", "Return-stack refill", kContextSwitch, "mitigation.rsb_fill"},
    {"clear_buffers", "Buffer clearing", kSystemCall, "mitigation.verw", {}, kOncePerCall},
    {"bhi_loop", "Branch-history clearing", kSystemCall, "mitigation.bhb_clear", {}, kOncePerCall},
    // A system call's own entry needs no fence, so these two are not paid once in each.
    {"swapgs_barriers", "Entry fence", "fenced interrupt", "mitigation.entry_fence"},
    {"usercopy_barriers", "Copy fence", "copy from user memory", "mitigation.entry_fence"},

    {"pti", "Page-table swap", kSystemCall, {}, NoPrice::privileged, kOncePerCall},
    {"ibrs", "IBRS", kSystemCall, {}, NoPrice::privileged, kOncePerCall},
    {"ibpb_entry", "Predictor flush on entry", kSystemCall, {}, NoPrice::privileged, kOncePerCall},
    {"ibpb", "Predictor flush", kContextSwitch, {}, NoPrice::privileged},
    {"ibpb_always", "Predictor flush", kContextSwitch, {}, NoPrice::privileged},
    {"eibrs", "Enhanced IBRS", {}, {}, NoPrice::cpu_setting},
    {"bhi_dis_s", "Branch-history control", {}, {}, NoPrice::cpu_setting},
    {"stibp_always", "STIBP", {}, {}, NoPrice::cpu_setting},
    {"ssbd", "Store bypass disable", {}, {}, NoPrice::cpu_setting},
    {"gather_microcode", "Gather microcode", "gather instruction", {}, NoPrice::cpu_setting},
    {"rdrand_microcode", "Random-number microcode", "rdrand instruction", {}, NoPrice::cpu_setting},
    {"call_depth_tracking", "Call-depth tracking", kKernelReturn, {}, NoPrice::kernel_data},
    {"pointer_sanitization", "Pointer masking", {}, {}, NoPrice::built_in},
    {"load_fences", "Load fences", {}, {}, NoPrice::built_in},
    {"syscall_hardening", "System call hardening", kSystemCall, {}, NoPrice::built_in},
    {"branch_control", "Branch prediction control"},
    {"bhb", "Branch-history mitigation"},
    {"srso", "Return-stack mitigation"},
    {"branch_confusion", "Branch confusion mitigation"},
});

const Mechanism* row_named(std::string_view name) {
  return std::ranges::find(kMechanisms, name, &Mechanism::name);
}

/// Without the right microcode, verw clears nothing and costs far less.
bool clears_buffers(const ActiveMechanism& active, const State& state) {
  return std::ranges::any_of(active.mitigations, [&](const std::string& name) {
    const Protection status = state.mitigations.at(name).status;
    return status == Protection::mitigated || status == Protection::partial;
  });
}

std::optional<NoPrice> obstacle_to(const ActiveMechanism& active, const State& state) {
  const Mechanism row = active.row();
  const bool x86 = state.text("cpu.arch").value_or("x86_64") == "x86_64";
  if (!x86 && row.no_workload == NoPrice::undescribed) return NoPrice::other_architecture;
  if (row.workload.empty()) return row.no_workload;
  if (state.is("platform.emulated")) return NoPrice::emulated;
  if (active.name == "clear_buffers" && !clears_buffers(active, state))
    return NoPrice::not_clearing;
  const std::string kernel = state.text("system.kernel").value_or("");
  if (active.name == "usercopy_barriers" && !text::is_earlier_version(kernel, "6.12"))
    return NoPrice::replaced;
  return std::nullopt;
}

}  // namespace

Mechanism ActiveMechanism::row() const {
  const Mechanism* found = row_named(name);
  return found == kMechanisms.end() ? Mechanism{name, name} : *found;
}

std::vector<ActiveMechanism> active_mechanisms(const State& state) {
  std::map<std::string, std::vector<std::string>> served;
  for (const auto& [name, mitigation] : state.mitigations) {
    for (const std::string& mechanism : mitigation.running) served[mechanism].push_back(name);
  }
  // The kernel has one return thunk, and Safe RET takes the place of Retbleed's.
  if (served.contains("safe_ret") && served.contains("untrained_return")) {
    std::vector<std::string>& both = served["safe_ret"];
    both.insert(both.begin(), served["untrained_return"].begin(), served["untrained_return"].end());
    served.erase("untrained_return");
  }
  // ITS always moves returns, but indirect calls only if no retpoline has replaced them.
  if (served.contains("aligned_thunks")) served["aligned_returns"] = served["aligned_thunks"];
  if (served.contains("retpoline")) served.erase("aligned_thunks");
  std::vector<ActiveMechanism> all;
  for (auto& [name, mitigations] : served) {
    ActiveMechanism& active = all.emplace_back(ActiveMechanism{name, std::move(mitigations)});
    active.obstacle = obstacle_to(active, state);
  }
  std::ranges::stable_sort(all, {}, [](const ActiveMechanism& one) { return row_named(one.name); });
  return all;
}

}  // namespace mitibench::model
