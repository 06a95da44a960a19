// Whether what the user asked for fits the runs that they named.
#pragma once

#include "compare/comparison.h"

namespace mitibench::report {

/// Throws InputError if nothing could be compared, or if the candidate, the control or a glob of
/// --only names nothing. It adds a warning for a policy's rule that matches no case.
void check_judging(compare::Comparison& comparison);

/// Nothing if the glob matches a case of some side, or else what to try.
std::optional<std::string> advice_on_glob(const compare::Comparison& comparison,
                                          const std::string& glob);

}  // namespace mitibench::report
