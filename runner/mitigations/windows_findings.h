// The second step of decoding on Windows. It turns Microsoft's properties into mitigations, under
// the names that Linux uses.
#pragma once

#include "mitigations/finding.h"
#include "mitigations/windows_properties.h"

namespace mitibench::mitigations {

/// Returns a finding for every mitigation that Windows can report, even if its properties are
/// absent.
Findings windows_findings(const Properties& properties, const model::Evidence& evidence);

/// Microsoft's module says only that Spectre v2 is mitigated, which tags have always called "ibrs".
/// This names what really runs, so call it after the tag has been made.
void name_windows_mechanisms(std::map<std::string, model::Mitigation>& mitigations,
                             const model::Evidence& evidence);

}  // namespace mitibench::mitigations
