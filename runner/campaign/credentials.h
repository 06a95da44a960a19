// The credentials in a stage's commands, which are put back only to run them.
#pragma once

#include <string>

#include "campaign/campaign.h"
#include "campaign/ledger.h"

namespace mitibench::campaign {

/// Moves them to the stage's `credentials`. Its commands then name them.
void set_credentials_aside(Stage& stage);
/// Takes them out of a ledger, where releases up to 0.2 stored them.
void set_credentials_aside(Ledger& ledger, const Campaign& campaign);

struct CommandToRun {
  Words argv;
  Words lacking;  ///< the names of the credentials that have no value
};

/// One of the stage's commands, with the values that the campaign's file gives it, or else those of
/// the environment. `stage` may be as the ledger remembers it.
CommandToRun with_credentials(const Words& command, const Stage& stage, const Campaign& campaign);

}  // namespace mitibench::campaign
