#pragma once

#include "model/run.h"
#include "report/page.h"

namespace mitibench::report {

/// "Intel Core i7-7500U, Windows 10 1709 (16299.192), BIOS F.42, microcode 0x80".
std::string machine_line(const model::State& state);

/// "On", "Partly on", "On request", "Unprotected", "Not affected" or "Unknown".
std::string show_status(const model::Mitigation& mitigation);
/// The same with how it is done, or why it is not: "On (retpoline)".
std::string show_mitigation(const model::Mitigation& mitigation);
/// Each state that these runs have for the mitigation of that name.
std::string show_mitigation(const std::vector<const model::Run*>& runs, const std::string& name);

/// "yes", "15.6 GiB", "125 W", "none" for an empty list, or "unknown".
std::string show_fact(const model::Fact& fact);

/// "Partly protected: the system is open to Inception; guarded against …", with each flaw in one
/// place. It is empty if nothing is known.
std::string protection_sentence(const model::State& state);

/// The mitigations grouped as on, off and so on, in a few lines.
void write_state_summary(Page& page, const model::State& state);

/// Everything known, as `detect` shows it.
void write_state(Page& page, const model::State& state);

}  // namespace mitibench::report
