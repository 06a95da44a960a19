// The kernel's command line, in boots that a campaign asks for.
#pragma once

#include "campaign/campaign.h"

namespace mitibench::campaign {

/// Those of the user's `own` words that give another value to one of `arguments`. They must leave
/// the line, because since Linux 6.17 a later word does not undo an earlier one.
Words displaced_by(const Words& arguments, const Words& own);

/// The user's own line with `arguments` added, whether `line` is that or an earlier stage's. `used`
/// are all the stages' arguments, which a person may have typed in, and `own` those to keep.
Words for_one_boot(const Words& line, const Words& arguments, const Words& used, const Words& own);

/// Whether this is such a boot.
bool is_for_one_boot(const Words& line);

/// Whether they decide which microcode is loaded, which only a boot through the firmware can.
bool chooses_microcode(const Words& arguments);

/// Whether Enhanced or Automatic IBRS is on in this state, and `arguments` may turn it off.
bool ends_enhanced_ibrs(const model::State& state, const Words& arguments);

/// Why kexec from this state would not put `arguments` into force; empty if it would.
std::string why_kexec_misleads(const model::State& state, const Words& arguments);

/// Whether the line has all of `wanted`, and no other of `used` unless it is one of the user's
/// `own`.
bool has_exactly(const Words& line, const Words& wanted, const Words& used, const Words& own);

/// "with your own settings", or "once with the kernel arguments 'pti=off'".
std::string kind_of_restart(const Words& arguments);
/// Tells a person how. `obstacle` is why the program does not do it, if it was asked to.
std::string restart_by_hand(const Words& arguments, const Words& own, const std::string& obstacle,
                            const Phrases& phrases = {});

}  // namespace mitibench::campaign
