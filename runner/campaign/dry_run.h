// What a campaign will do to the machine, for an operator to read before allowing it.
#pragma once

#include "campaign/consequences.h"
#include "text/json.h"

namespace mitibench::campaign {

struct DryRun {
  const Campaign& campaign;
  Effort effort;
  const model::State& machine;
  Words own_arguments;  ///< the user's kernel arguments that concern mitigations or a stage
  std::vector<Words> profile_commands;
};

/// Every command that the profile's cases run, once each.
std::vector<Words> commands_in(const model::Profile& profile);

/// The text of --dry-run, which is also the consent text of --unattended.
Words dry_run_lines(const DryRun& plan);
/// "mitibench-campaign-plan/1".
text::Json dry_run_json(const DryRun& plan);

/// A sentence on the user's own kernel arguments that turn protection off; empty if there are none.
std::string own_switches_sentence(const Words& own_arguments, const model::State& machine);

}  // namespace mitibench::campaign
