// Sums up a comparison over several machines.
#pragma once

#include <span>

#include "compare/section.h"

namespace mitibench::compare {

/// The summary of two or more machines' sections, with a row for each case that several have. A row
/// is the mean change on these machines, and says nothing of others (a fixed-effect model).
Section summarise_machines(std::span<const Section> machines);

}  // namespace mitibench::compare
