// Whether a measurement can be trusted, in words.
#pragma once

#include <string>
#include <vector>

#include "compare/section.h"

namespace mitibench::report {

/// "Spoiled: other programs were busy. …", of one run or of the runs of a side. Only a spoiled one
/// says what to do about it.
std::string validity_sentence(const compare::Runs& runs);

/// Which of the section's sides are spoiled, and why; empty if neither is.
std::string spoiled_sentence(const compare::Section& section);

/// The conditions that differ between the sides, such as mains and battery; empty if none does.
std::string conditions_sentence(const std::vector<compare::Difference>& differences);

}  // namespace mitibench::report
