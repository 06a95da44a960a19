#include "campaign/execute.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "campaign/consequences.h"
#include "campaign/credentials.h"
#include "campaign/entering.h"
#include "campaign/restarts.h"
#include "figures/validity.h"
#include "os/process/interrupt.h"
#include "report/terminal/run.h"
#include "report/terminal/text_page.h"
#include "report/words/validity.h"
#include "text/strings.h"

namespace mitibench::campaign {
namespace {

/// Ends the campaign's present attempt.
struct CampaignError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void require(const std::string& failure) {
  if (!failure.empty()) throw CampaignError(failure);
}

class Executor {
 public:
  Executor(const Campaign& campaign, Ledger& ledger, FinishedRuns& finished, Machine& machine,
           Mode mode)
      : campaign_(campaign), ledger_(ledger), finished_(finished), machine_(machine), mode_(mode) {}

  Outcome run() {
    try {
      for (;;) {
        if (auto outcome = step()) return *outcome;
      }
    } catch (const CampaignError& error) {
      return recover(error.what());
    } catch (const os::Interrupted&) {
      if (!ledger_.entered.empty() || !is_booted_with(context(), {})) {
        machine_.say(
            "A stage may still be in force. Run the campaign again, or undo it with 'campaign "
            "finish'.");
      }
      throw;
    } catch (const std::runtime_error& error) {
      if (mode_ != Mode::unattended) throw;
      return recover(error.what());
    }
  }

  /// Undoes what it can, with nothing left to resume it, so that a failure cannot loop.
  Outcome recover(const std::string& reason) {
    ledger_.error = reason;
    ledger_.idle_restarts = 0;
    const auto attempt = [&](const auto& action) {
      try {
        action();
      } catch (const std::runtime_error& further) {
        if (further.what() != reason) ledger_.error += fmt::format("\nAlso: {}", further.what());
      }
    };
    if (seen_.boot.empty()) seen_ = machine_.observe();
    attempt([&] { require(machine_.set_resume(false)); });
    if (context().acts()) attempt([&] { leave_after_failure(); });
    attempt([&] { machine_.save(ledger_); });
    std::string message = fmt::format("Put that right and {}, or {}.", campaign_.phrases.go_on,
                                      campaign_.phrases.stop);
    for (const Entered& entered : ledger_.entered) {
      if (entered.stage.reversible || !entered.stage.leave.empty())
        message += fmt::format("\nThe stage '{}' may still be in force.", entered.stage.name);
    }
    if (ledger_.spent_boot == seen_.boot || !is_booted_with(context(), {})) {
      message = "Restart the machine to return to your own settings. " + message;
      if (context().acts() && context().can_restart()) attempt([&] { restart({}); });
    }
    return {Next::manual, stage_, message};
  }

 private:
  [[nodiscard]] Context context() const { return {campaign_, ledger_, finished_, seen_, mode_}; }

  /// Takes one action. Returns the outcome once there is no more to do in this boot.
  std::optional<Outcome> step() {
    seen_ = machine_.observe();
    seen_.check = std::exchange(check_, std::nullopt);
    auto [decided, action] = next_action(campaign_, ledger_, finished_, seen_, mode_);
    stage_ = action.outcome.stage;
    // If this fails, the ledger must not claim a step that was never taken.
    if (action.resume) require(machine_.set_resume(*action.resume));
    const Ledger before = std::exchange(ledger_, std::move(decided));
    if (action.kind == Action::Kind::fail) throw CampaignError(action.outcome.message);
    machine_.save(ledger_);
    switch (action.kind) {
      case Action::Kind::enter:
        enter(action, before.spent_boot);
        break;
      case Action::Kind::leave:
        // The stage is forgotten only afterwards, since leaving twice is better than not at all.
        leave(action.words, action.stage);
        ledger_.entered.pop_back();
        break;
      case Action::Kind::repeat_leave:
        leave(action.words, action.stage);
        ledger_.printed_leaves.pop_back();
        break;
      case Action::Kind::check:
        machine_.say("Checking with " + as_typed(action.words));
        check_ = execute_command(action.words, action.stage);
        break;
      case Action::Kind::settle:
        machine_.say(action.outcome.message);
        machine_.wait(action.wait_ns);
        break;
      case Action::Kind::measure:
        measure(action);
        break;
      case Action::Kind::restart:
        restart(action.words);
        return action.outcome;
      default:
        return action.outcome;
    }
    machine_.save(ledger_);
    return std::nullopt;
  }

  os::CommandResult execute_command(const Words& argv, const Stage& stage) {
    const CommandToRun command = with_credentials(argv, stage, campaign_);
    if (command.lacking.empty()) return machine_.execute(command.argv);
    return {.kind = os::CommandResult::Kind::not_started,
            .reason = fmt::format("credentials are never stored, so set {} in the environment",
                                  text::listed(command.lacking))};
  }

  os::CommandResult run_command(const Words& argv, const Stage& stage) {
    machine_.say("Running " + as_typed(argv));
    return execute_command(argv, stage);
  }

  static void require_success(const os::CommandResult& result, const Words& argv, const char* role,
                              const Stage& stage) {
    if (result.ok()) return;
    throw CampaignError(fmt::format("the {} command of the stage '{}', {}, {}", role, stage.name,
                                    as_typed(argv), result.describe()));
  }

  void enter(const Action& action, const std::string& earlier_spent_boot) {
    const os::CommandResult result = run_command(action.words, action.stage);
    note_enter_result(ledger_, action.stage, result, earlier_spent_boot);
    require_success(result, action.words, "enter", action.stage);
  }

  void leave(const Words& argv, const Stage& stage) {
    require_success(run_command(argv, stage), argv, "leave", stage);
  }

  /// A stage that only a person can undo stays entered.
  void leave_after_failure() {
    auto& entered = ledger_.entered;
    for (auto index = std::ssize(entered); index-- > 0;) {
      const Entered left = entered[index];
      const Words command = left.begun ? leave_of(campaign_, left.stage) : Words();
      if (command.empty() && left.stage.enter.empty() && !left.stage.manual.empty()) continue;
      if (!command.empty()) {
        leave(command, left.stage);
        if (left.stage.reboot) ledger_.spent_boot = seen_.boot;
      }
      entered.erase(entered.begin() + index);
    }
  }

  void measure(const Action& action) {
    machine_.say("Starting " + action.run_name);
    const model::Run* run = machine_.measure(action.stage);
    require_kept_in_place(*run);
    if (!run->complete) throw os::Interrupted();
    if (!finished_.add(run)) {
      throw CampaignError(
          fmt::format("{} measured nothing; see 'mitibench show {}'", action.run_name, run->file));
    }
    machine_.say(report::grade_sentence({run}));
    ledger_.spoiled_runs = figures::is_spoiled(run) ? ledger_.spoiled_runs + 1 : 0;
    ledger_.idle_restarts = 0;
  }

  /// A later process counts only the runs in the output folder. So the campaign must not go on,
  /// least of all to a step that cannot be undone, after a run that is not there.
  void require_kept_in_place(const model::Run& run) {
    const auto lost = std::ranges::find_if(run.warnings, [](const model::Warning& warning) {
      return warning.code == model::kSavedElsewhere || warning.code == model::kNotSaved;
    });
    if (lost == run.warnings.end()) return;
    report::TextPage page;
    report::write_run(page, run);
    for (const std::string& line : text::split(page.text(), '\n')) machine_.say(line);
    if (!run.complete) {
      machine_.save(ledger_);
      return;
    }
    throw CampaignError(lost->message +
                        " A campaign counts only the results in its output folder, so make sure "
                        "that all of them are there.");
  }

  void restart(const Words& line) {
    machine_.wait_for_inhibitors();
    ledger_.restarting_boot = seen_.boot;
    ledger_.restarting_uptime_ns = machine_.observe().uptime_ns;
    machine_.save(ledger_);
    const std::string failure = machine_.restart(line);
    if (!failure.empty()) ledger_.restarting_boot.clear();
    require(failure);
  }

  const Campaign& campaign_;
  Ledger& ledger_;
  FinishedRuns& finished_;
  Machine& machine_;
  Mode mode_;
  ObservedMachine seen_;
  std::optional<os::CommandResult> check_;
  std::string stage_;  ///< The stage that the last action was for.
};

}  // namespace

Outcome execute(const Campaign& campaign, Ledger& ledger, FinishedRuns& finished, Machine& machine,
                bool unattended) {
  ledger.error.clear();
  const Mode mode = unattended ? Mode::unattended : Mode::attended;
  return Executor(campaign, ledger, finished, machine, mode).run();
}

Outcome abandon(const Campaign& campaign, Ledger& ledger, FinishedRuns& finished, Machine& machine,
                const std::string& reason) {
  return Executor(campaign, ledger, finished, machine, Mode::unattended).recover(reason);
}

Outcome preview(const Campaign& campaign, const Ledger& ledger, const FinishedRuns& finished,
                Machine& machine) {
  const ObservedMachine seen = machine.observe();
  Decision decision = next_action(campaign, ledger, finished, seen, Mode::preview);
  const Outcome& next = decision.action.outcome;
  const std::string question = ledger.question_boot == seen.boot ? ledger.question : "";
  const Stage* target = campaign.find(next.stage);
  const Context context{campaign, decision.ledger, finished, seen, Mode::preview};
  const bool answered =
      question.empty() || (target != nullptr && is_evidently_entered(context, *target));
  const bool says_as_much = next.next == Next::manual || question.starts_with(next.message);
  return answered || says_as_much ? next : Outcome{Next::manual, next.stage, question};
}

}  // namespace mitibench::campaign
