// What a finding and a section's tables need to have said about them.
#pragma once

#include <string>
#include <vector>

#include "compare/section.h"
#include "report/tables/comparison_tables.h"

namespace mitibench::report {

/// A change of this size deserves a look even if it is not proved.
inline constexpr double kLargeChange = 0.10;

/// Whether the row moved, has a remark, or shows a large change that is not proved.
bool is_noteworthy(const compare::Row& row);

/// What the figures of single rows leave out, and which settings changed.
std::vector<std::string> explanations(const compare::Section& section);

/// What the table's terms mean, and what its intervals allow for.
std::vector<std::string> section_notes(const compare::Section& section);
/// What whoever measured can do about an inconclusive row; empty if there is none.
std::string section_advice(const compare::Section& section);

}  // namespace mitibench::report
