// Decides what a change in speed may be put down to.
#pragma once

#include <string>
#include <vector>

#include "compare/comparison.h"

namespace mitibench::report {

struct Subject {
  std::string name;                      ///< "BIOS F.42", or the side's name in quotes
  std::string against;                   ///< the same for the earlier side
  std::vector<std::string> confounders;  ///< other changes that a firmware update does not bring
  bool is_cause = false;                 ///< It is known to be what changed, and nothing else is.
  bool is_quoted = false;                ///< Its name is only a label or a path.
  std::string against_in_full;           ///< "BIOS F.40"
};

Subject subject_of(const compare::Comparison& comparison, const compare::Section& section);

}  // namespace mitibench::report
