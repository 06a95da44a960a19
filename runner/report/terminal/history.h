// A history on one screen: a grid of version by family, and then the steps that mattered.
#pragma once

#include <string>
#include <vector>

#include "compare/comparison.h"
#include "report/tables/comparison_tables.h"

namespace mitibench::report {

/// A row for each step of each machine, and a column for each family.
Table history_grid(const compare::Comparison& comparison);

/// What moved in a step, and what else changed then. It is empty if the step did not matter.
std::string step_sentence(const compare::Comparison& comparison, const compare::Section& step,
                          RowNamer name_of);
std::string trend_sentence(const compare::Comparison& comparison, const compare::Trend& trend,
                           RowNamer name_of);
/// Those sentences, machine by machine.
std::vector<std::string> history_sentences(const compare::Comparison& comparison, RowNamer name_of);

void write_history(Page& page, const compare::Comparison& comparison);

/// The first warning of each kind, without those that the sentences have covered.
std::vector<model::Warning> history_warnings(const compare::Comparison& comparison);

}  // namespace mitibench::report
