// Names for what differs between two sides.
#pragma once

#include <string>
#include <vector>

#include "compare/differences.h"

namespace mitibench::report {

/// The cause, where the sides were measured on different hardware.
inline constexpr const char* kTheMachine = "the machine";

/// What changed, in plain words: "the BIOS", "Spectre v2". Empty if one side is unknown, or if the
/// difference only records an intent, as a boot argument does.
std::string cause_of(const compare::Difference& difference);

/// The causes, each once.
std::vector<std::string> causes_of(const std::vector<compare::Difference>& differences);

}  // namespace mitibench::report
