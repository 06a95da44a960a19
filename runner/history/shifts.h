// Finds where a machine's speed moved while its version stayed the same, as when a BIOS setting was
// reset. docs/method.md has the method.
#pragma once

#include <vector>

#include "compare/section.h"

namespace mitibench::history {

/// One version's runs on one machine, cut at each shift.
struct Shifts {
  std::vector<compare::Runs> parts;
  /// Each part after the first against the one before it, with only the rows that moved.
  std::vector<compare::Section> sections;
};

/// How many tests a search of this version counts as: its rows times its places for a cut.
std::size_t shift_tests(const compare::Side& version);

/// Each test errs with probability `alpha`.
Shifts find_shifts(const compare::Side& version, const compare::Judging& judging, double alpha);

}  // namespace mitibench::history
