// The flags that say how to judge a comparison, and the exit status that follows from them.
#pragma once

#include "cli/options.h"
#include "compare/comparison.h"

namespace mitibench::cli {

/// The policy file's limits, with the flags in place of its overall ones. Throws InputError.
compare::Judging judging_from(const JudgingOptions& options, bool has_baseline = false,
                              bool is_history = false);

/// The request for a history: by BIOS version, unless the user chose another key.
store::SideRequest history_request(store::SideRequest request);

/// Whether the rows that tripped the gate are printed by the command, or are to go to stderr.
enum class GateRows : std::uint8_t { on_stdout, on_stderr };

/// Writes the JUnit file if one was asked for, and returns the exit status. A gate that did not
/// pass always says so on stderr.
int apply_gate(const compare::Comparison& comparison, const JudgingOptions& options, GateRows rows);

}  // namespace mitibench::cli
