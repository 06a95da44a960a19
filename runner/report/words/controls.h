// What the controls say about the machine.
#pragma once

#include <string>

#include "compare/section.h"

namespace mitibench::report {

/// Whether the controls show that the machine's own speed moved.
bool machine_speed_moved(const compare::Section& section);

/// Whether the row is the clock of a guest, whose cases are judged in cycles.
bool is_hosts_clock(const compare::Row& row);

/// Whether the clock's part in the row's change is worth naming.
bool has_clock_part(const compare::Row& row);

/// How much of the largest proved change is the clock's and how much the work's, or that a host's
/// clock moved. It is empty if there is neither.
std::string clock_sentence(const compare::Section& section);

/// If a control moved, sentences that say so and what that means; else empty.
std::string control_finding(const compare::Section& section);

}  // namespace mitibench::report
