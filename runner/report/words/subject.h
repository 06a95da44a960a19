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
  /// "BIOS F.42" or "turning mitigations off", if that is known to be all that changed; else empty.
  std::string cause;
  bool is_quoted = false;       ///< Its name is only a label or a path.
  std::string against_in_full;  ///< "BIOS F.40"
};

/// "mitigations off" or "Meltdown protection on", if all that differs is mitigations that went one
/// way, and a setting that switches them. Nobody does that by accident. Otherwise it is empty.
std::string switched_mitigations(const compare::Section& section);

Subject subject_of(const compare::Comparison& comparison, const compare::Section& section);

}  // namespace mitibench::report
