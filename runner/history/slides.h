// Finds changes that came in steps too small to matter one by one. docs/method.md has the method.
#pragma once

#include <string>
#include <vector>

#include "compare/comparison.h"

namespace mitibench::history {

/// A time in which a machine had one version and did not shift.
struct Period {
  std::string version;
  compare::Runs runs;
  const compare::Section* entry = nullptr;  ///< the step or shift that began it; null for the first
};

/// The slides in each machine's periods. All the tests together err with probability `alpha`.
std::vector<compare::Trend> find_slides(const std::vector<std::vector<Period>>& machines,
                                        const compare::Judging& judging, double alpha);

}  // namespace mitibench::history
