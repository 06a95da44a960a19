#include "mitigations/decode.h"

#include "mitigations/catalogue.h"
#include "mitigations/linux_lines.h"
#include "mitigations/linux_mechanisms.h"
#include "mitigations/parts.h"
#include "mitigations/raw.h"
#include "mitigations/task.h"
#include "mitigations/windows_findings.h"
#include "model/variant.h"

namespace mitibench::mitigations {
namespace {

Findings find_mitigations(const model::Evidence& evidence, const Properties& properties) {
  if (evidence.os == "linux") return linux_findings(evidence);
  Findings findings;
  if (evidence.os != "windows") {
    for (const char* name : kCoreMitigations) findings[name] = unknown_because("not recorded");
    return findings;
  }
  findings = windows_findings(properties, evidence);
  if (is_wine(evidence)) {
    for (auto& [name, finding] : findings) {
      finding = unknown_because("this is Wine, which does not report the host's mitigations");
    }
  }
  return findings;
}

}  // namespace

model::State decode(const model::Evidence& evidence) {
  model::State state;
  state.os = evidence.os;
  // Wine answers like an unpatched Windows, whatever the host's kernel does.
  if (evidence.os == "windows" && !is_wine(evidence)) state.windows = windows_properties(evidence);
  Findings findings = find_mitigations(evidence, state.windows);
  for (auto& [name, finding] : findings) {
    describe(name, finding);
    state.mitigations[name] = static_cast<const model::Mitigation&>(finding);
  }
  state.tag = make_tag(state.mitigations);
  if (evidence.os == "windows") name_windows_mechanisms(state.mitigations, evidence);
  for (auto& [name, mitigation] : state.mitigations) {
    for (const std::string& mechanism : mitigation.mechanisms) {
      // Windows lists PCID, which only makes the page-table swap cheaper.
      if (mitigation.active == true && !is_idle(mechanism) && mechanism != "pcid")
        mitigation.running.push_back(mechanism);
    }
  }
  state.facts = decode_facts(evidence, findings);
  state.actions = suggest_actions(findings, state.is("platform.guest"));
  return state;
}

std::string case_tag(const std::string& system_tag, const model::Strings& task) {
  std::string tag = system_tag;
  if (task_switch(task, model::kStoreBypass).own) tag += "+ssbd";
  if (task_switch(task, model::kIndirectBranch).own) tag += "+ibpb";
  return tag;
}

}  // namespace mitibench::mitigations
