#include <algorithm>

#include "campaign/campaign.h"
#include "compare/attribution.h"
#include "model/boot_switch.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::campaign {
namespace {

std::string for_arm(const std::string& arguments) {
  if (arguments == "pti=off") return "kpti=0";
  if (arguments == "nospectre_v2") return "nospectre_v2 nospectre_bhb";
  if (arguments == "spectre_bhi=off") return "nospectre_bhb";
  if (arguments == "nospectre_v1") return "";  // it cannot be turned off there
  return arguments == "spec_store_bypass_disable=off" ? "ssbd=force-off" : arguments;
}

bool has_work(const model::BootSwitch& boot_switch, const model::State& state, bool is_arm) {
  const Words wanted = text::words(boot_switch.mechanisms);
  return std::ranges::any_of(text::words(boot_switch.mitigations), [&](const std::string& name) {
    const auto found = state.mitigations.find(name);
    if (found == state.mitigations.end()) return false;
    const model::Mitigation& mitigation = found->second;
    // arm64 may isolate page tables without saying so, and only a measurement can tell.
    if (is_arm && name == "meltdown") return mitigation.active != false;
    // It also keeps store bypass disabled inside the kernel, whatever a process asks for.
    if (is_arm && mitigation.status == model::Protection::opt_in) return true;
    return mitigation.active == true &&
           (wanted.empty() || std::ranges::find_first_of(mitigation.mechanisms, wanted) !=
                                  mitigation.mechanisms.end());
  });
}

}  // namespace

std::vector<Stage> attribution_stages(const model::State& state) {
  const bool is_arm = state.text("cpu.arch") == "aarch64";
  std::vector<Stage> stages{{compare::kAttributionBaseline, {{"tag", {state.tag}}}}};
  for (const model::BootSwitch& boot_switch : model::boot_switches()) {
    const std::string arguments(boot_switch.arguments);
    const Words own = text::words(is_arm ? for_arm(arguments) : arguments);
    if (!own.empty() && has_work(boot_switch, state, is_arm))
      stages.push_back({.name = boot_switch.stage(), .kernel_args = own});
  }
  if (stages.size() == 1) {
    throw text::InputError(
        "no mitigation that has a boot switch is active here, so there is nothing to attribute; "
        "see 'mitibench detect'");
  }
  stages.push_back({.name = compare::kAllOff, .kernel_args = {"mitigations=off"}});
  // On arm64, mitigations=off leaves the page-table isolation that protects KASLR.
  if (is_arm) stages.back().kernel_args.emplace_back("kpti=0");
  return stages;
}

}  // namespace mitibench::campaign
