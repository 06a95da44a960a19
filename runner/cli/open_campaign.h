#pragma once

#include <deque>
#include <filesystem>
#include <optional>

#include "campaign/dry_run.h"
#include "campaign/live_machine.h"
#include "cli/options.h"
#include "compare/judging.h"
#include "run/machine_lock.h"
#include "run/plugins.h"
#include "store/library.h"

namespace mitibench::cli {

/// A campaign, with all that is on disk about it.
class OpenCampaign {
 public:
  explicit OpenCampaign(const CampaignOptions& options);

  [[nodiscard]] const campaign::Campaign& campaign() const { return campaign_; }
  campaign::Ledger& ledger() { return ledger_; }

  /// Checks the profile. Nothing is written.
  void read_profile();

  /// Reads the progress, rebuilds it from the results, or begins it. Returns whether there was
  /// some.
  bool read_progress();

  /// Throws InputError if the machine, the profile or a measured stage has changed since the start.
  void require_continuity();

  campaign::Outcome advance(const run::MachineLock& machine_lock);

  /// Undoes the present stage's settings, when a resumed campaign cannot go on.
  void give_up(const std::string& reason);

  void refuse_orphaned_service() { live_machine(nullptr).refuse_orphaned_service(); }
  void ask_to_stop() { live_machine(nullptr).ask_to_stop(); }

  /// Throws InputError if the campaign could never finish here.
  void check_first_boot() const;

  /// The profile must have been read.
  [[nodiscard]] campaign::DryRun dry_run() const;

  campaign::Outcome look_ahead();
  /// Whether all that is left before a later stage's first run is a person's step.
  bool awaits_step();

  /// Prints where the campaign stands, and returns the exit status that follows from that.
  int conclude(const campaign::Outcome& outcome, const std::string& verb);

 private:
  [[nodiscard]] std::string machine() const;

  [[nodiscard]] campaign::Ledger new_ledger() const;

  compare::Runs runs_in_folder();

  /// Takes the id of the last run that a campaign of this name made on this machine, if any.
  void adopt_latest_study(const compare::Runs& runs);

  /// Records the first boot's kernel arguments as the user's own, even those that a stage also
  /// sets.
  void note_own_arguments(const model::State& first, bool is_this_boot);

  /// Without a ledger, the registry may hold a stage's values, which must not pass for the owner's.
  void recall_own_registry(const std::filesystem::path& backup);

  /// Those that the file names, and any that it named before it was edited.
  [[nodiscard]] std::vector<campaign::RegistryName> registry_names() const;

  const model::Run* measure(const campaign::Stage& stage, const run::MachineLock& machine_lock);

  campaign::LiveMachine live_machine(const run::MachineLock* machine_lock);

  const CampaignOptions& options_;
  std::filesystem::path file_;
  model::State state_;
  campaign::Campaign campaign_;
  compare::Judging judging_;
  run::Plugins plugins_;
  std::optional<model::Profile> profile_;
  store::Library library_;
  std::deque<model::Run> new_runs_;
  campaign::Ledger ledger_;
  campaign::FinishedRuns finished_;
};

}  // namespace mitibench::cli
