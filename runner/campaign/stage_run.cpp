#include "campaign/stage_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "campaign/consequences.h"
#include "campaign/expect.h"
#include "campaign/irreversible.h"
#include "report/words/validity.h"
#include "run/advice.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::campaign {
namespace {

/// A spoiled run binds no later one. The update that spoiled it may have changed the kernel.
const model::State* first_sound_state(const Context& context, const Stage& stage) {
  const compare::Runs& runs = context.finished.sound(stage.name);
  return runs.empty() ? nullptr : &runs.front()->state;
}

/// How the state differs from what the stage's runs share with each other, or at first with their
/// anchor's: boot arguments or registry values alone change neither the kernel nor the BIOS.
Words drift_of(const Context& context, const Stage& stage, const model::State& state) {
  if (const model::State* first = first_sound_state(context, stage))
    return departures(*first, state);
  const model::State* anchor = first_sound_state(context, anchor_of(context.campaign, stage));
  if (anchor == nullptr || (stage.kernel_args.empty() && stage.registry.empty()) ||
      !stage.manual.empty() || !stage.enter.empty())
    return {};
  return unmet(values_in(*anchor, {"bios_version", "kernel"}), state, nullptr);
}

std::string how_to_enter(const Context& context, const Stage& stage) {
  return stage.manual.empty()
             ? "Put the machine in that state, or " + context.campaign.phrases.stop + '.'
             : caution_before(context, stage) + stage.manual;
}

/// Whether the campaign itself has put the machine in the stage, and so must not leave it there.
bool entered_by_itself(const Context& context, const Stage& stage) {
  return context.acts() && stage.manual.empty() &&
         (!stage.enter.empty() || !stage.kernel_args.empty());
}

/// Leaves it to a person, unless the campaign itself failed to enter the stage.
Action refuse(const Context& context, const Stage& stage, const Words& problems,
              const std::string& remedy) {
  const std::string message =
      fmt::format("the machine is not in the state of the stage '{}', so nothing was measured:\n{}",
                  stage.name, text::join(problems, "\n"));
  if (entered_by_itself(context, stage)) return context.fail(message);
  return context.stop(Next::manual, 'T' + message.substr(1) + '\n' + remedy);
}

/// Nothing while another try is allowed.
MaybeAction ask_about_spoiled_runs(const Context& context, const Stage& stage) {
  constexpr int kMostTries = 3;
  if (context.ledger.spoiled_runs < kMostTries) return std::nullopt;
  context.ledger.spoiled_runs = 0;
  const compare::Runs& spoiled = context.finished.spoiled(stage.name);
  if (spoiled.empty()) return std::nullopt;
  const std::string news =
      fmt::format("{} runs in a row were spoiled, and do not count for the stage '{}'.\n{}",
                  kMostTries, stage.name, report::spoilers_of(*spoiled.back()));
  if (entered_by_itself(context, stage)) return context.fail(news);
  return context.ask(news + "\nThen " + context.campaign.phrases.go_on +
                         ". A machine that is always busy cannot "
                         "be compared with itself, but 'mitibench run' still prices its "
                         "mitigations.",
                     false);
}

/// A stage's runs share their conditions. A new BIOS can reset a setting, or the plug can be out
/// after the flash, so a person hears once of conditions that differ from the stage before.
MaybeAction ask_about_conditions(const Context& context, const Stage& stage) {
  const model::State* own = first_sound_state(context, stage);
  const bool is_flash = !stage.manual.empty() && stage.expect.contains("bios_version");
  const model::State* earlier = own == nullptr && is_flash ? state_before(context, stage) : own;
  const Words changes =
      earlier == nullptr ? Words() : unmet_conditions(*earlier, context.machine.state);
  if (changes.empty()) return std::nullopt;
  if (own != nullptr) {
    return refuse(context, stage, changes,
                  "Earlier runs were made that way. Go back to it, or " +
                      context.campaign.phrases.stop + '.');
  }
  const std::string listed = text::join(changes, "\n");
  if (std::exchange(context.ledger.conditions_told, listed) == listed) return std::nullopt;
  return context.ask(
      fmt::format("The conditions are not those of the stage before:\n{}\nPut that back if you "
                  "can, or the result will name no cause. Either way, {}.",
                  listed, context.campaign.phrases.go_on),
      false);
}

/// Nothing if the machine is in the stage's state.
MaybeAction refuse_wrong_state(const Context& context, const Stage& stage) {
  const model::State state = context.machine.state;
  if (const Words problems = unmet_by(context, stage, state); !problems.empty())
    return refuse(context, stage, problems, how_to_enter(context, stage));
  Words problems = drift_of(context, stage, state);
  if (problems.empty()) return std::nullopt;
  for (std::string& problem : problems) {
    if (state.os == "windows" && problem.starts_with("kernel: "))
      problem.replace(0, problem.find(':'), "Windows has been updated; its build");
  }
  const std::string& earlier = context.finished.sound(stage.name).empty()
                                   ? anchor_of(context.campaign, stage).name
                                   : stage.name;
  Words files;
  for (const model::Run* run : context.finished.of(earlier)) files.push_back(run->file);
  return refuse(context, stage, problems,
                fmt::format("Earlier runs were made that way. Go back to it, or {}. To measure the "
                            "stage '{}' afresh, delete these results and keep all "
                            "others:\n{}",
                            context.campaign.phrases.stop, earlier, text::join(files, "\n")));
}

/// Nothing if the stage has no check, or if its check passes.
MaybeAction run_check(const Context& context, const Stage& stage) {
  if (stage.check.empty()) return std::nullopt;
  const std::string command = as_typed(stage.check);
  if (!context.acts()) {
    return context.stop(Next::manual,
                        fmt::format("The stage '{}' is measured only if this command succeeds: {}\n"
                                    "To let mitibench run it, add --unattended.",
                                    stage.name, command));
  }
  if (!context.machine.check) return context.act(Action::Kind::check, stage, stage.check);
  const os::CommandResult& result = *context.machine.check;
  if (result.ok()) return std::nullopt;
  return refuse(context, stage, {fmt::format("its check, {}, {}", command, result.describe())},
                how_to_enter(context, stage));
}

}  // namespace

const model::State* state_before(const Context& context, const Stage& stage) {
  const bool lasting = !stage.alternates() && (!stage.manual.empty() || !stage.enter.empty());
  for (const Stage* earlier = &stage; earlier != context.campaign.stages.data();) {
    --earlier;
    const model::State* state = context.finished.state_of(
        lasting ? anchor_of(context.campaign, *earlier).name : earlier->name);
    if (state != nullptr) return state;
  }
  return nullptr;
}

Words unmet_by(const Context& context, const Stage& stage, const model::State& state) {
  Words problems = unmet(stage.expect, state, state_before(context, stage));
  const model::State* anchor = context.finished.state_of(anchor_of(context.campaign, stage).name);
  if (!problems.empty() || !stage.alternates() || anchor == nullptr) return problems;
  return unmet(stage.expect, state, anchor);
}

std::string caution_before(const Context& context, const Stage& stage) {
  if (stage.alternates() || !stage.leave.empty() || &stage == context.campaign.stages.data())
    return "";
  if (!context.finished.of(stage.name).empty()) return "";
  Words files;
  for (const Stage* earlier = &anchor_of(context.campaign, *std::prev(&stage)); earlier != &stage;
       ++earlier) {
    for (const model::Run* run : context.finished.of(earlier->name)) {
      if (run->has_failure()) files.push_back(run->file);
    }
  }
  std::string update;
  if (const auto warning = run::pending_restart(context.machine.state)) {
    update = warning->message +
             " If it is installed together with the next step, the result shows the two together. "
             "To keep them apart, finish the update now and " +
             context.campaign.phrases.start_afresh + ".\n";
  }
  if (files.empty()) return update;
  // Once it has been asked for, a step that nothing shows counts as taken.
  const bool counts_as_taken = unmet_by(context, stage, context.machine.state).empty() &&
                               (!stage.manual.empty() || !context.acts());
  return update +
         fmt::format(
             "Trials failed in {}, and there is no going back after the next step. To "
             "measure again, see "
             "why with 'mitibench show', put that right, and {}:\n{}\nOtherwise:\n",
             text::counted(files.size(), "run"),
             counts_as_taken ? context.campaign.phrases.start_afresh + ". The runs are" : "delete",
             text::join(files, "\n"));
}

Action measure(const Context& context, const Stage& stage) {
  if (auto refusal = refuse_wrong_state(context, stage)) return *refusal;
  const std::string which =
      fmt::format("run {} of {} of the stage '{}'", context.finished.sound(stage.name).size() + 1,
                  runs_wanted(context.campaign, context.finished, stage), stage.name);
  if (context.mode == Mode::preview)
    return context.stop(Next::run, fmt::format("Ready for {}.", which));
  const double uptime_ns = context.machine.uptime_ns;
  const double settled_ns = std::min(uptime_ns, context.machine.signed_in_ns.value_or(uptime_ns));
  if (const double wait_ns = context.campaign.settle_ns - settled_ns; wait_ns > 0) {
    Action settle = context.act(Action::Kind::settle, stage);
    settle.wait_ns = wait_ns;
    settle.outcome.message =
        fmt::format("Waiting {} for the machine to settle", text::format_duration(wait_ns));
    return settle;
  }
  // A service may set the power mode some time after the boot, so this follows the wait.
  if (auto action = ask_about_conditions(context, stage)) return *action;
  if (auto action = ask_about_spoiled_runs(context, stage)) return *action;
  if (auto action = run_check(context, stage)) return *action;
  std::erase_if(context.ledger.measured,
                [&](const Stage& old) { return context.finished.of(old.name).empty(); });
  if (context.finished.of(stage.name).empty()) context.ledger.measured.push_back(stage);
  std::ranges::stable_sort(context.ledger.measured, {},
                           [&](const Stage& old) { return context.campaign.find(old.name); });
  note_step(context, stage, false);
  Action action = context.act(Action::Kind::measure, stage);
  action.run_name = which;
  return action;
}

}  // namespace mitibench::campaign
