// Decides how a stage's setting is put into force, and how it is undone.
#pragma once

#include "campaign/context.h"

namespace mitibench::campaign {

/// The name by which the ledger knows the stage's `enter` command.
std::string step_of(const Stage& stage);

/// Null unless its setting is, or may be, in force.
Entered* find_entered(const Context& context, const Stage& stage);
/// Whether `expect` holds now and did not before, so that a manual step needs no asking for.
bool is_evidently_entered(const Context& context, const Stage& stage);

/// Asks for its manual step, then runs or prints its command, unless that is done.
MaybeAction enter(const Context& context, const Stage& stage);
/// The latest first. Either may be null.
MaybeAction leave_all_but(const Context& context, const Stage* anchor, const Stage* stage);
/// A person who was given a leave command has had their chance; --unattended makes sure.
MaybeAction repeat_printed_leave(const Context& context);

/// The file's leave command if it still describes the same step, so that a wrong one can be put
/// right, and otherwise the one that was recorded.
const Words& leave_of(const Campaign& campaign, const Stage& entered);
/// `earlier_spent_boot` is what the ledger held before the command was decided on.
void note_enter_result(Ledger& ledger, const Stage& stage, const os::CommandResult& result,
                       const std::string& earlier_spent_boot);

}  // namespace mitibench::campaign
