#include "campaign/finished_runs.h"

#include <algorithm>

#include "figures/validity.h"

namespace mitibench::campaign {

bool FinishedRuns::add(const model::Run* run) {
  const bool measured =
      std::ranges::any_of(run->series, [](const model::Series& s) { return !s.samples.empty(); });
  if (!run->complete || !measured) return false;
  StageRuns& runs = by_stage_[run->campaign.stage];
  (figures::is_spoiled(run) ? runs.spoiled : runs.sound).push_back(run);
  return true;
}

const FinishedRuns::StageRuns& FinishedRuns::runs_of(const std::string& stage) const {
  static const StageRuns none;
  const auto found = by_stage_.find(stage);
  return found == by_stage_.end() ? none : found->second;
}

const compare::Runs& FinishedRuns::sound(const std::string& stage) const {
  return runs_of(stage).sound;
}

const compare::Runs& FinishedRuns::spoiled(const std::string& stage) const {
  return runs_of(stage).spoiled;
}

const compare::Runs& FinishedRuns::of(const std::string& stage) const {
  return sound(stage).empty() ? spoiled(stage) : sound(stage);
}

int FinishedRuns::in_boot(const std::string& stage, const std::string& boot) const {
  return static_cast<int>(std::ranges::count(sound(stage), boot, &model::Run::boot));
}

Words FinishedRuns::stages() const {
  Words names;
  for (const auto& [name, runs] : by_stage_) names.push_back(name);
  return names;
}

const model::State* FinishedRuns::state_of(const std::string& stage) const {
  return of(stage).empty() ? nullptr : &of(stage).front()->state;
}

const Stage& anchor_of(const Campaign& campaign, const Stage& stage) {
  const Stage* anchor = &stage;
  while (anchor->alternates() && anchor != campaign.stages.data()) --anchor;
  return *anchor;
}

const Stage* lingering_stage(const Campaign& campaign, const FinishedRuns& finished,
                             const std::string& tag) {
  const Stage* found = nullptr;
  for (const Stage& stage : campaign.stages) {
    const model::State* state = finished.state_of(stage.name);
    const model::State* own = finished.state_of(anchor_of(campaign, stage).name);
    if (state == nullptr || own == nullptr) continue;
    if (!stage.alternates()) found = nullptr;
    if (stage.reversible && state->tag == tag && own->tag != tag) found = &stage;
  }
  return found;
}

int runs_wanted(const Campaign& campaign, const FinishedRuns& finished, const Stage& stage) {
  const compare::Runs& runs = finished.sound(stage.name);
  const int boots_left = campaign.boots - static_cast<int>(compare::Side{"", runs}.boots());
  const int for_boots =
      boots_left > 0 ? static_cast<int>(runs.size()) + boots_left * campaign.runs : 0;
  return std::max(campaign.boots * campaign.runs, for_boots);
}

const Stage* next_stage(const Campaign& campaign, const FinishedRuns& finished,
                        const std::string& boot, const Words& left_out, const Stage* not_before) {
  // There is no way back past a step that cannot be undone, even if more runs are wanted now.
  const Stage* earliest = campaign.stages.data();
  for (const Stage& stage : campaign.stages) {
    if (!finished.of(stage.name).empty()) earliest = &anchor_of(campaign, stage);
  }
  if (not_before != nullptr) earliest = std::max(earliest, not_before);
  const Stage* best = nullptr;
  const auto turn = [&](const Stage& stage) {
    const int here = finished.in_boot(stage.name, boot);
    const bool under_way = here > 0 && here < campaign.runs;
    return std::tuple(&anchor_of(campaign, stage), !under_way,
                      compare::Side{"", finished.sound(stage.name)}.boots());
  };
  for (const Stage& stage : campaign.stages) {
    const bool wanted =
        std::ssize(finished.sound(stage.name)) < runs_wanted(campaign, finished, stage) &&
        &stage >= earliest && std::ranges::count(left_out, stage.name) == 0;
    if (wanted && (best == nullptr || turn(stage) < turn(*best))) best = &stage;
  }
  return best;
}

}  // namespace mitibench::campaign
