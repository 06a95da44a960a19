// Decides what a campaign does next. Nothing here reads or changes the machine.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "campaign/finished_runs.h"
#include "campaign/ledger.h"
#include "os/process/command.h"

namespace mitibench::campaign {

enum class Next : std::uint8_t { run, reboot, manual, done };

std::string_view to_text(Next next);

/// What a person is told when the program can do no more in this boot.
struct Outcome {
  Next next = Next::done;
  std::string stage;  ///< It is empty once no stage is left.
  std::string message;
};

/// Only an unattended campaign runs commands and restarts. A preview decides as an attended one
/// does, but another process may be running the campaign meanwhile.
enum class Mode : std::uint8_t { preview, attended, unattended };

/// The machine at one moment.
struct ObservedMachine {
  model::State state;
  std::string boot;
  double uptime_ns = 0;
  Words kernel_arguments;
  /// Why the program cannot restart the machine, and why not with other kernel arguments. Each is
  /// empty if it can.
  std::string why_no_restart;
  std::string why_no_arguments;
  /// Whether kernel arguments get their one boot from the boot loader, and not from kexec.
  bool uses_loader = false;
  /// In a boot through our entry, this says why the next one might not be the user's own.
  std::string why_loader_failed;
  bool asked_to_stop = false;              ///< `campaign finish` is waiting for its turn.
  std::optional<os::CommandResult> check;  ///< It is set if the last action was a stage's check.
  std::optional<double> signed_in_ns;      ///< This is how long ago the user signed in.
  RegistryValues registry;  ///< It has the values that the campaign changes or has changed.
};

struct Action {
  enum class Kind : std::uint8_t {
    stop,          ///< Give the outcome to a person.
    fail,          ///< Undo what can be undone. The outcome's message says why.
    enter,         ///< Run `words`, the stage's enter command.
    leave,         ///< Run `words`, the leave command of the stage that was entered last.
    repeat_leave,  ///< Run `words`, a leave command that a person was given earlier.
    check,         ///< Run `words`, the stage's check.
    settle,        ///< Wait for `wait_ns`.
    measure,       ///< Make the run that `run_name` names.
    restart,       ///< Restart with the kernel line `words`, or as usual if that is empty.
  };

  Kind kind = Kind::stop;
  Outcome outcome;
  Stage stage;
  Words words;
  double wait_ns = 0;
  std::string run_name;
  /// Whether the campaign is to carry on by itself after the next boot. Unset, that stays as it is.
  std::optional<bool> resume;
};

/// The ledger must be saved before the action is taken, since the action may end the process.
struct Decision {
  Ledger ledger;
  Action action;
};

Decision next_action(const Campaign& campaign, Ledger ledger, const FinishedRuns& finished,
                     const ObservedMachine& machine, Mode mode);

}  // namespace mitibench::campaign
