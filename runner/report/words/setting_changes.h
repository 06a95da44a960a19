// Sentences about the settings that most often explain a change in speed.
#pragma once

#include <string>
#include <vector>

#include "compare/differences.h"

namespace mitibench::report {

/// "The power limit fell from 253 W to 125 W." It is empty unless both sides are known and the
/// difference is in a power limit, the top frequency, the memory, the storage driver or a BIOS
/// setting.
std::string setting_sentence(const compare::Difference& difference);

/// Those sentences for a headline. The BIOS settings come last, and only the first few are named.
std::vector<std::string> setting_sentences(const std::vector<compare::Difference>& differences);

}  // namespace mitibench::report
