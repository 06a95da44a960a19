// Which runs a campaign has, and so which stage is next.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "campaign/campaign.h"
#include "compare/sides.h"

namespace mitibench::campaign {

/// A campaign's finished runs.
class FinishedRuns {
 public:
  /// Keeps the run if it is complete and measured something. Returns whether it did.
  bool add(const model::Run* run);

  /// The runs that the stage is judged on: its sound ones, or if it has none, its spoiled ones.
  [[nodiscard]] const compare::Runs& of(const std::string& stage) const;
  /// Only runs that are not spoiled count towards those that a stage needs.
  [[nodiscard]] const compare::Runs& sound(const std::string& stage) const;
  [[nodiscard]] const compare::Runs& spoiled(const std::string& stage) const;
  /// The number of the stage's sound runs in that boot.
  [[nodiscard]] int in_boot(const std::string& stage, const std::string& boot) const;
  [[nodiscard]] Words stages() const;
  /// The state of a stage's first run; null if it has none.
  [[nodiscard]] const model::State* state_of(const std::string& stage) const;

 private:
  struct StageRuns {
    compare::Runs sound;
    compare::Runs spoiled;
  };
  [[nodiscard]] const StageRuns& runs_of(const std::string& stage) const;

  std::map<std::string, StageRuns> by_stage_;
};

/// Its boots times its runs, or more if `runs` was lowered and it would otherwise lack a boot.
int runs_wanted(const Campaign& campaign, const FinishedRuns& finished, const Stage& stage);

/// The stage to measure next, or null if none is left. A stage and those that alternate with it
/// take turns, a boot each, and all finish before the next is begun. `left_out` never run.
const Stage* next_stage(const Campaign& campaign, const FinishedRuns& finished,
                        const std::string& boot, const Words& left_out,
                        const Stage* not_before = nullptr);

/// A reversible stage, since the last that cannot be undone, whose runs had this tag while those of
/// its anchor had another; else null.
const Stage* lingering_stage(const Campaign& campaign, const FinishedRuns& finished,
                             const std::string& tag);

/// The stage whose setting stays in force under this one: itself, unless it alternates.
const Stage& anchor_of(const Campaign& campaign, const Stage& stage);

}  // namespace mitibench::campaign
