// What a change did to the power that the CPU draws.
#pragma once

#include <string>

#include "compare/section.h"
#include "model/power.h"

namespace mitibench::report {

/// "20% less power" or "9% more work for each joule", for a row of power.
std::string power_in_words(const compare::Row& row);

/// The row's change as a reader takes it. A row's own change is positive where it is for the
/// better, but more watts must be shown as a rise.
stats::Change shown_change(const compare::Row& row);

/// "Under sustained load the CPU draws 20% less power and does …"; empty if neither moved.
std::string power_sentence(const compare::Section& section);

/// ", and draws less power", for a title; empty unless that is proved to have moved.
std::string power_in_brief(const compare::Section& section);

}  // namespace mitibench::report
