// The finding that every output opens with: what changed, what moved and by how much, and what did
// not.
#pragma once

#include <string>

#include "compare/comparison.h"

namespace mitibench::report {

struct Summary {
  std::string title;
  std::string text;  ///< a few sentences
  /// What it calls the two sides of a section, such as "BIOS F.42" and "BIOS F.40".
  std::string later;
  std::string earlier;
};

Summary summary_of(const compare::Comparison& comparison);
Summary summary_of(const compare::Comparison& comparison, const compare::Section& section);
Summary summary_of(const model::Run& run);

/// Whether all the sections are of the same two sides, on one machine or on several.
bool is_one_change(const compare::Comparison& comparison);

/// The runs of every side.
compare::Runs every_run(const compare::Comparison& comparison);

}  // namespace mitibench::report
