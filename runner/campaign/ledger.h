// What a campaign remembers between runs of the program. Finished runs are not in it: they are
// counted from the results, so that a power cut can neither lose nor repeat one.
#pragma once

#include <string>
#include <vector>

#include "campaign/campaign.h"

namespace mitibench::campaign {

/// A stage whose setting is, or may be, in force.
struct Entered {
  Stage stage;  ///< as it was then, so that an edit cannot lose its `leave`
  std::string boot;
  bool asked = false;    ///< a person has been given its manual step
  bool begun = false;    ///< its `enter` was started, or given to a person
  bool printed = false;  ///< only given to a person
};

struct Ledger {
  std::string id;
  std::string machine;
  /// The profile and the stages that were measured, as they were then.
  std::string profile;  ///< As JSON.
  std::vector<Stage> measured;
  std::vector<Stage> derived;  ///< an attribution's stages
  Words ineffective;           ///< those of them that changed nothing

  Words own_arguments;   ///< the first boot's kernel arguments that concern mitigations or a stage
  Words used_arguments;  ///< all that a stage has asked for

  std::vector<Entered> entered;
  std::vector<Stage> printed_leaves;
  Words
      performed;  ///< the `enter` commands without a `leave` that have run, and so never run again
  std::string unfinished;  ///< an `enter` that was started and not seen to end
  std::string question;    ///< what a person was last asked to do, until the campaign is run again
  std::string question_boot;
  int questions = 0;            ///< asked so far
  std::string spent_boot;       ///< a boot that a setting must outlast before it counts
  std::string restarting_boot;  ///< the boot in which a restart was last begun, and when
  double restarting_uptime_ns = 0;
  int idle_restarts = 0;  ///< since a run last finished
  bool stopped = false;
  bool ended = false;  ///< it has been seen to be done
  std::string error;

  // Release 0.1 stored none of the following.
  bool rehearsed = false;  ///< a boot through the boot loader has been seen to leave no trace
  std::string reached;     ///< the last stage whose irreversible step was, or may have been, taken
  /// While these hold, that step is known not to have been taken. It is empty if nothing shows it.
  Expectations before_step;
  bool shortfall_told = false;  ///< a person has heard that an earlier stage lacks runs
  std::string notice;           ///< what a person must read before the campaign goes on
  /// This holds from when a person is given a stage's registry values until their own are seen
  /// back.
  bool registry_is_changed = false;
  RegistryValues own_registry;   ///< the values that stages change, as they were before that
  RegistryValues seen_registry;  ///< the same values when they were last read, and in which boot
  std::string seen_registry_boot;

  // Release 0.2 stored none of the following.
  int spoiled_runs = 0;         ///< in a row, since a person was last told of them
  std::string conditions_told;  ///< the changed conditions that a person has heard of
};

/// "mitibench-campaign-state/1".
std::string ledger_text(const Ledger& ledger);
/// Throws InputError, naming `file`.
Ledger parse_ledger(const std::string& text, const std::string& file);

/// Throws InputError, saying what changed, if the profile or a stage in `with_runs` is not as it
/// was when they were measured.
void require_unchanged(const Ledger& ledger, const Campaign& campaign,
                       const std::string& profile_json, const Words& with_runs);

}  // namespace mitibench::campaign
