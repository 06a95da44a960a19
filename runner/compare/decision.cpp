#include "compare/decision.h"

#include "compare/attribution.h"
#include "model/titles.h"
#include "text/strings.h"

namespace mitibench::compare {
namespace {

model::Exposure exposure_in(const Section& section) {
  const model::State& machine = section.before.front()->state;
  model::Exposure exposure;
  if (section.side == kAllOff) exposure.add_kernel_arguments({"mitigations=off"}, machine);
  for (const model::BootSwitch& boot_switch : model::boot_switches()) {
    if (boot_switch.stage() == section.side)
      exposure.add_kernel_arguments(text::words(boot_switch.arguments), machine);
  }
  // The kernel may have turned more off than was asked for.
  for (const auto& [name, after] : section.after.front()->state.mitigations) {
    const auto before = machine.mitigations.find(name);
    if (after.status == model::Protection::vulnerable && before != machine.mitigations.end() &&
        before->second.status != after.status)
      exposure.add_vulnerability(name, machine);
  }
  return exposure;
}

}  // namespace

std::vector<Tradeoff> tradeoffs_of(const Comparison& comparison) {
  std::vector<Tradeoff> all;
  if (!is_attribution(comparison)) return all;
  for (const Section& section : comparison.sections) {
    if (section.machines > 1) continue;
    Tradeoff& tradeoff = all.emplace_back(Tradeoff{&section, {}, exposure_in(section)});
    for (const Row& row : section.rows) {
      if (row.variant().mitigate.empty() &&
          (model::application_of(row.item()) != nullptr || row.item().workload == "command"))
        tradeoff.rows.push_back(&row);
    }
  }
  return all;
}

}  // namespace mitibench::compare
