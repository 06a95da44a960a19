#include "campaign/entering.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "campaign/consequences.h"
#include "campaign/expect.h"
#include "campaign/irreversible.h"
#include "campaign/restarts.h"
#include "campaign/stage_run.h"
#include "text/strings.h"

namespace mitibench::campaign {
namespace {

/// Whether the machine's state will change with the stage's step.
bool will_show(const Context& context, const Stage& stage) {
  return !unmet_by(context, stage, context.machine.state).empty();
}

MaybeAction print_enter(const Context& context, const Stage& stage, const std::string& lead) {
  note_step(context, stage, will_show(context, stage));
  if (stage.reboot) context.ledger.spent_boot = context.machine.boot;
  return context.ask(
      lead + as_typed(stage.enter) + (stage.reboot ? "\nThen restart the machine." : ""), false);
}

MaybeAction run_enter(const Context& context, const Stage& stage) {
  const std::string step = step_of(stage);
  if (stage.leave.empty() && std::ranges::count(context.ledger.performed, step) > 0)
    return std::nullopt;
  if (!context.acts())
    return print_enter(context, stage, caution_before(context, stage) + "Run this command: ");
  // This is noted first, because a flash tool may restart the machine itself and must not run
  // twice.
  note_step(context, stage, will_show(context, stage));
  if (stage.reboot) context.ledger.spent_boot = context.machine.boot;
  if (stage.leave.empty()) context.ledger.performed.push_back(step);
  if (!stage.enters_each_boot()) context.ledger.unfinished = step;
  Action action = context.act(Action::Kind::enter, stage, stage.enter);
  if (stage.reboot && context.can_restart()) action.resume = true;
  return action;
}

/// What a person must do or know before the stage is entered.
MaybeAction ask_first(const Context& context, const Stage& stage) {
  if (is_evidently_entered(context, stage)) return std::nullopt;
  const std::string caution = caution_before(context, stage);
  if (stage.manual.empty()) {
    if (caution.empty() || stage.enter.empty() || !context.acts()) return std::nullopt;
    return context.ask(caution + "To go on, " + context.campaign.phrases.go_on + '.', false);
  }
  if (stage.reboot && stage.enter.empty()) context.ledger.spent_boot = context.machine.boot;
  // A mere restart must not pass for the step, so the state must show it, and show nothing else.
  const bool shows = will_show(context, stage);
  note_step(context, stage, shows);
  return context.ask(caution + stage.manual,
                     shows && stage.enter.empty() && stage.kernel_args.empty());
}

MaybeAction hand_over_unfinished(const Context& context, const Stage& stage) {
  if (context.ledger.unfinished != step_of(stage)) return std::nullopt;
  context.ledger.unfinished.clear();
  if (is_evidently_entered(context, stage)) return std::nullopt;
  // Only a process that has waited for its turn knows that no other is still running it.
  if (context.mode == Mode::preview) {
    return context.stop(
        Next::manual,
        "The enter command is running, or was cut short. Running the campaign waits "
        "for it, and says what to do.");
  }
  return print_enter(context, stage,
                     "This command was cut short. Unless it did its work, run it yourself: ");
}

MaybeAction leave_last(const Context& context) {
  const Stage old = context.ledger.entered.back().stage;
  const Words leave =
      context.ledger.entered.back().begun ? leave_of(context.campaign, old) : Words();
  const bool by_hand = old.reversible && !old.manual.empty() && leave.empty();
  if (old.reboot && (!leave.empty() || by_hand)) context.ledger.spent_boot = context.machine.boot;
  if (!leave.empty() && context.acts()) return context.act(Action::Kind::leave, old, leave);
  if (!leave.empty()) context.ledger.printed_leaves.push_back(old);
  context.ledger.entered.pop_back();
  const std::string doubt = old.is_in_doubt ? " (if it is in force)" : "";
  const std::string then = old.reboot ? "\nThen restart the machine." : "";
  if (!leave.empty()) {
    return context.ask(fmt::format("To leave the stage '{}'{}, run this command: {}{}", old.name,
                                   doubt, as_typed(leave), then),
                       false);
  }
  if (!by_hand) return std::nullopt;
  return context.ask(fmt::format("Undo the step of the stage '{}'{}, which was: {}{}", old.name,
                                 doubt, old.manual, then),
                     false);
}

}  // namespace

std::string step_of(const Stage& stage) {
  return stage.name + '\n' + text::join(stage.enter, "\n");
}

Entered* find_entered(const Context& context, const Stage& stage) {
  const auto found = std::ranges::find_if(context.ledger.entered, [&](const Entered& e) {
    return e.stage.name == stage.name && !e.stage.is_in_doubt;
  });
  return found == context.ledger.entered.end() ? nullptr : &*found;
}

bool is_evidently_entered(const Context& context, const Stage& stage) {
  const model::State* before = state_before(context, stage);
  const model::State now = context.machine.state;
  if (before == nullptr || !unmet_by(context, stage, now).empty() ||
      unmet_by(context, stage, *before).empty())
    return false;
  const Stage& previous = *std::prev(&stage);
  if (!previous.alternates() && previous.leave.empty()) return true;
  // Undoing the stage before is a change too, back to how an earlier one was.
  return std::none_of(context.campaign.stages.data(), &stage, [&](const Stage& earlier) {
    const model::State* state = context.finished.state_of(earlier.name);
    return state != nullptr && unmet_by(context, stage, *state).empty() &&
           departures(*state, now).empty();
  });
}

MaybeAction enter(const Context& context, const Stage& stage) {
  if (find_entered(context, stage) == nullptr) {
    const bool still_holds =
        stage.leave.empty() && !stage.reversible && !context.finished.of(stage.name).empty();
    context.ledger.entered.push_back({stage, context.machine.boot, still_holds, still_holds});
  }
  Entered& entered = *find_entered(context, stage);
  if (!std::exchange(entered.asked, true)) {
    if (auto action = ask_first(context, stage)) return action;
  }
  if (auto action = hand_over_unfinished(context, stage)) return action;
  const std::string last_boot = std::exchange(entered.boot, context.machine.boot);
  const bool lapsed = last_boot != context.machine.boot && stage.enters_each_boot();
  if (lapsed && context.acts() && last_boot != context.ledger.restarting_boot) {
    const std::string conclusion = fmt::format(
        "the enter command of the stage '{}' may restart the machine; give it 'reboot: true'",
        stage.name);
    if (auto failure = count_idle_restart(context, conclusion)) return failure;
  }
  const bool only_printed = entered.printed && context.acts() && !stage.leave.empty();
  if ((std::exchange(entered.begun, true) && !lapsed && !only_printed) || stage.enter.empty())
    return std::nullopt;
  entered.printed = !context.acts();
  return run_enter(context, stage);
}

MaybeAction leave_all_but(const Context& context, const Stage* anchor, const Stage* stage) {
  const auto stays = [&](const Entered& entered) {
    const Stage* now = context.campaign.find(entered.stage.name);
    // One that was edited before it had runs is left as it was, and entered as it is.
    return now != nullptr && !entered.stage.is_in_doubt && (now == anchor || now == stage) &&
           now->enter == entered.stage.enter && now->manual == entered.stage.manual;
  };
  while (!std::ranges::all_of(context.ledger.entered, stays)) {
    if (auto action = leave_last(context)) return action;
  }
  return std::nullopt;
}

MaybeAction repeat_printed_leave(const Context& context) {
  if (!context.acts()) context.ledger.printed_leaves.clear();
  if (context.ledger.printed_leaves.empty()) return std::nullopt;
  const Stage& left = context.ledger.printed_leaves.back();
  return context.act(Action::Kind::repeat_leave, left, leave_of(context.campaign, left));
}

const Words& leave_of(const Campaign& campaign, const Stage& entered) {
  const auto now = std::ranges::find_if(campaign.stages, [&](const Stage& stage) {
    return entered.name == stage.name && stage.enter == entered.enter && !stage.leave.empty() &&
           (!entered.is_in_doubt || !entered.leave.empty());
  });
  return now == campaign.stages.end() ? entered.leave : now->leave;
}

void note_enter_result(Ledger& ledger, const Stage& stage, const os::CommandResult& result,
                       const std::string& earlier_spent_boot) {
  // No restart follows a failure, because a half-written BIOS may not survive one.
  if (!result.ok()) ledger.spent_boot = earlier_spent_boot;
  // A flash tool that crashed may have done part of its work, so a person must look first.
  if (result.kind == os::CommandResult::Kind::died && stage.leave.empty()) return;
  if (!result.ok()) std::erase(ledger.performed, step_of(stage));
  ledger.unfinished.clear();
}

}  // namespace mitibench::campaign
