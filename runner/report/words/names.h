// What machines and sides are called, in every kind of output.
#pragma once

#include <string>

#include "compare/comparison.h"

namespace mitibench::report {

/// The board, or else the model or the CPU; empty if none of those is known.
std::string hardware_name(const model::Run& run);

/// The name that the user gave a machine, or else its hardware's. Machines that are alike also get
/// the start of their pseudonyms.
std::string machine_title(const compare::Comparison& comparison, const std::string& machine);

/// The machines of these runs for a reader: "Z790-A", "Z790-A (lab-1)", or "3 machines". It is
/// empty if nothing is known of them.
std::string machines_in_words(const compare::Runs& runs);

/// The machines, and what was measured with: "Z790-A · Intel Core i7-13700K · Samsung SSD 980".
std::string setup_line(const compare::Runs& runs);

/// What the sides are versions of, such as "BIOS"; empty if they are labels or paths.
std::string side_noun(const compare::Comparison& comparison);

/// "BIOS F.42" or "BIOS F.42 with turbo on", or just the name if there is no such noun.
std::string side_title(const compare::Comparison& comparison, const std::string& side);

}  // namespace mitibench::report
