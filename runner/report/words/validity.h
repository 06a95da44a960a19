// Whether a measurement can be trusted, in words.
#pragma once

#include <string>
#include <vector>

#include "compare/section.h"

namespace mitibench::report {

/// "Spoiled: other work took CPU time.", of one run or of the runs of a side.
std::string grade_sentence(const compare::Runs& runs);

/// The same, and for spoiled runs what they are still good for.
std::string validity_sentence(const compare::Runs& runs);

/// What spoiled the run and what to do about it, with a line for each cause.
std::string spoilers_of(const model::Run& run);

/// "“after” is spoiled, because …"; empty if neither side is.
std::string spoiled_sides(const compare::Section& section);

/// "“Power source” went from mains to battery"; empty if no condition differs.
std::string changed_conditions(const std::vector<compare::Difference>& differences);

/// What a finding must start with: that a side is spoiled, or that the conditions differ.
std::vector<std::string> doubts_about(const compare::Section& section);
/// The text, with those sentences before it.
std::string after_doubts(const compare::Section& section, const std::string& text);

}  // namespace mitibench::report
