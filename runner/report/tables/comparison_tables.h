// A comparison's tables and the words in their cells, which the terminal, Markdown and HTML all
// show.
#pragma once

#include <string>
#include <vector>

#include "compare/attribution.h"
#include "report/page.h"
#include "report/words/figures.h"

namespace mitibench::report {

/// What a sentence calls a row: row_name or quoted_title.
using RowNamer = std::string (*)(const compare::Row&);

/// "F.42 against F.40", and which machine if there are several.
std::string section_title(const compare::Comparison& comparison, const compare::Section& section);
bool has_intervals(const compare::Section& section);
/// The margin, control and version.
std::string judging_line(const compare::Comparison& comparison);

/// The values that the runs have for a key that --by takes: "F.40 / F.42".
std::string distinct_values(const compare::Runs& runs, std::string_view key);
/// "guest", "emulated", "incomplete" and "imported", for whichever of the runs are.
std::vector<std::string> marks_of(const compare::Runs& runs);
/// The case, with its variant if that mitigates anything, and its marks.
std::string row_name(const compare::Row& row);
/// The same in words for readers.
std::string row_title(const compare::Row& row);
/// The same in quotes, for a sentence.
std::string quoted_title(const compare::Row& row);
/// The row's case as the later side has it if that gave it a title, or else as the earlier one
/// does.
const model::Case& titled_item(const compare::Row& row);
std::string row_verdict(const compare::Row& row);
/// "8% slower", since a bare "-8%" beside a time could mean either.
std::string change_in_words(const compare::Row& row);
/// The two figures behind the change that leads.
std::pair<Reading, Reading> readings_of(const compare::Section& section, const compare::Row& row);
/// What differs, and its values before and after.
std::vector<std::string> difference_cells(const compare::Section& section,
                                          const compare::Difference& difference);

/// The mitigations that an attribution's stage turned off, such as "Spectre v2 and Retbleed".
std::string share_title(const compare::Share& share);

/// What the section's variants are, such as "“ssbd” is protection against Store bypass."
std::string variants_key(const compare::Section& section);

Table sides_table(const compare::Comparison& comparison);
Table differences_table(const compare::Section& section);
Table unrecorded_table(const compare::Section& section);
/// The controls, or the other rows. An interval is the second line of its cell.
Table rows_table(const compare::Section& section, bool controls);
/// For a reader, with the answer next to the name and the losses first. It has each case's first
/// variant, or else the others.
Table results_table(const compare::Section& section, bool first_variants);
/// "Applications" for "app".
std::string family_title(const std::string& family);
Table families_table(const compare::Section& section);
/// Empty unless the comparison is an attribution.
Table attribution_table(const compare::Comparison& comparison);
Table unmatched_table(const compare::Comparison& comparison);

}  // namespace mitibench::report
