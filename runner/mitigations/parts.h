// The parts from which decode() makes a state.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "mitigations/finding.h"
#include "model/evidence.h"
#include "model/state.h"

namespace mitibench::mitigations {

/// Returns one sentence for each remedy, with the titles of the findings that call for it. Every
/// remedy adds protection. None suggests turning a mitigation off.
std::vector<std::string> suggest_actions(const Findings& findings, bool guest);

/// Returns the same keys in the same order for any evidence, apart from the BIOS settings, which
/// each firmware names for itself. Each fact that is unknown gives the reason.
std::vector<model::Fact> decode_facts(const model::Evidence& evidence, const Findings& findings);

std::vector<model::Fact> decode_firmware(const model::Evidence& evidence);

std::vector<model::Fact> decode_settings(const model::Evidence& evidence);

/// "kpti+ibrs@3fa9c1d2": the costliest mechanisms that run, and a digest of all that is reported.
std::string make_tag(const std::map<std::string, model::Mitigation>& mitigations);

}  // namespace mitibench::mitigations
