// What a reader must know before trusting a comparison.
#pragma once

#include <string>

#include "compare/comparison.h"

namespace mitibench::report {

/// The warning in place of kRunsMissing, where the user named sides that leave whole stages out.
inline constexpr std::string_view kOtherStages = "other_stages";

/// The comparison with the warnings that follow from its sides and rows. Every command shows a
/// comparison through this. Throws InputError as check_judging() does.
compare::Comparison explained(compare::Comparison comparison);

/// What would narrow an interval that has this basis.
std::string how_to_narrow(compare::Basis basis);

}  // namespace mitibench::report
