#include "campaign/irreversible.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "campaign/consequences.h"
#include "campaign/entering.h"
#include "campaign/expect.h"

namespace mitibench::campaign {

namespace {

/// Only a run-time switch is safe to undo unasked, since any other command may be a flash tool.
Stage perhaps_in_force(Stage stage) {
  stage.is_in_doubt = true;
  if (stage.enters_each_boot() || stage.leave.empty()) return stage;
  stage.manual = fmt::format("{}\nThis command undoes it: {}",
                             stage.enter.empty() ? stage.manual : as_typed(stage.enter),
                             as_typed(stage.leave));
  stage.leave.clear();
  stage.enter.clear();
  stage.reversible = true;
  return stage;
}

}  // namespace

void note_step(const Context& context, const Stage& stage, bool will_show) {
  if (!stage.is_irreversible()) return;
  if (context.ledger.reached != stage.name) context.ledger.shortfall_told = false;
  context.ledger.reached = stage.name;
  Words keys;
  for (const auto& [key, values] : stage.expect) keys.push_back(key);
  context.ledger.before_step = will_show ? values_in(context.machine.state, keys) : Expectations();
}

void notice_early_step(const Context& context) {
  const Stage* present = next_stage(context.campaign, context.finished, context.machine.boot,
                                    context.ledger.ineffective);
  const model::State* before =
      present == nullptr ? nullptr : context.finished.state_of(present->name);
  if (before == nullptr || present == &context.campaign.stages.back()) return;
  const Stage& step = *std::next(present);
  if (!step.is_irreversible() || context.ledger.reached == step.name ||
      !is_evidently_entered(context, step))
    return;
  Words keys;
  for (const auto& [key, values] : step.expect) keys.push_back(key);
  context.ledger.reached = step.name;
  context.ledger.shortfall_told = false;
  context.ledger.before_step = values_in(*before, keys);
}

const Stage* last_step_taken(const Context& context) {
  const Expectations& before = context.ledger.before_step;
  if (!before.empty() && unmet(before, context.machine.state, nullptr).empty()) {
    // That step has not been taken, but any before it have.
    const Stage* step = context.campaign.find(context.ledger.reached);
    return step == nullptr || step == context.campaign.stages.data()
               ? nullptr
               : &anchor_of(context.campaign, *std::prev(step));
  }
  return context.campaign.find(context.ledger.reached);
}

std::string shortfall_before(const Context& context, const Stage& step) {
  const Stage* lacking = next_stage(context.campaign, context.finished, context.machine.boot,
                                    context.ledger.ineffective);
  if (lacking == nullptr || lacking >= &step) return "";
  // The comparison tells of spoiled runs. This is about runs that are not there at all.
  const std::size_t runs =
      context.finished.sound(lacking->name).size() + context.finished.spoiled(lacking->name).size();
  const int planned = context.campaign.boots * context.campaign.runs;
  const bool only_spoiled =
      !context.finished.spoiled(lacking->name).empty() && std::cmp_greater_equal(runs, planned);
  if (only_spoiled || (runs > 0 && context.ledger.shortfall_told)) return "";
  return fmt::format(
      "The stage '{}' has {} of its {} runs, but the step of '{}' may have been taken, and there "
      "is no going back over it. If a result was lost or damaged, "
      "restore it; 'mitibench show' "
      "names a damaged one.\n{}If you have not taken that step, {}.",
      lacking->name, runs, runs_wanted(context.campaign, context.finished, *lacking), step.name,
      runs > 0 ? "To go on with the runs that are left, " + context.campaign.phrases.go_on + ". "
               : "",
      context.campaign.phrases.start_afresh);
}

Ledger rebuild_ledger(const Campaign& campaign, const FinishedRuns& finished, Ledger fresh) {
  const Stage* next = next_stage(campaign, finished, "", fresh.ineffective);
  const Stage* coming_step = nullptr;
  for (const Stage& stage : campaign.stages) {
    const bool has_runs = !finished.of(stage.name).empty();
    if (has_runs) {
      fresh.measured.push_back(stage);
      fresh.profile = finished.of(stage.name).front()->profile_json;
      coming_step = nullptr;
    }
    if (stage.is_irreversible() && has_runs) fresh.reached = stage.name;
    if (stage.is_irreversible() && !has_runs && coming_step == nullptr) coming_step = &stage;
    if ((has_runs || &stage == next) && (stage.reversible || !stage.leave.empty()))
      fresh.entered.push_back({perhaps_in_force(stage), "", true, true});
  }
  if (coming_step == nullptr) return fresh;
  // Its command is handed to a person, who knows whether it has run.
  if (!coming_step->enter.empty()) {
    fresh.unfinished = step_of(*coming_step);
    fresh.performed.push_back(fresh.unfinished);
  }
  if (next != nullptr && next < coming_step) {
    fresh.notice = fmt::format(
        "The campaign's state file was lost, and has been rebuilt from its results. The stage '{}' "
        "lacks runs.\nIf the step of '{}' has been taken, restore the missing results, or {}. If "
        "it has not, {}.",
        next->name, coming_step->name, campaign.phrases.stop, campaign.phrases.go_on);
  } else if (next != nullptr) {
    fresh.reached = coming_step->name;
  }
  return fresh;
}

}  // namespace mitibench::campaign
