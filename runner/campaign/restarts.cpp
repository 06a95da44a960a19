#include "campaign/restarts.h"

#include <fmt/format.h>

#include <algorithm>

#include "campaign/kernel_line.h"

namespace mitibench::campaign {
namespace {

/// Results record it, because such a boot cannot tell which microcode the firmware loaded.
constexpr const char* kKexecMark = "mitibench.kexec";
constexpr int kMostIdleRestarts = 3;
constexpr double kTimeToShutDownNs = 300e9;

/// The next boot's kernel line. It is empty for an ordinary boot.
Words line_for(const Context& context, const Words& arguments, bool through_loader) {
  if (!through_loader && arguments.empty()) return {};
  // After a panic the machine restarts by itself, and so returns to the user's own settings.
  Words added{"panic=10"};
  if (!through_loader) added.emplace_back(kKexecMark);
  added.insert(added.end(), arguments.begin(), arguments.end());
  return for_one_boot(context.machine.kernel_arguments, added, context.ledger.used_arguments,
                      context.ledger.own_arguments);
}

}  // namespace

bool is_booted_with(const Context& context, const Words& arguments) {
  return has_exactly(context.machine.kernel_arguments, arguments, context.ledger.used_arguments,
                     context.ledger.own_arguments);
}

bool is_restarting(const Context& context) {
  return context.ledger.restarting_boot == context.machine.boot &&
         context.machine.uptime_ns - context.ledger.restarting_uptime_ns < kTimeToShutDownNs;
}

bool is_in_one_boot(const Context& context) {
  return is_for_one_boot(context.machine.kernel_arguments);
}

bool needs_loader_boot(const Context& context, const Stage& stage) {
  const Stage& anchor = anchor_of(context.campaign, stage);
  const bool takes_turns = std::ranges::any_of(context.campaign.stages, [&](const Stage& other) {
    return !other.kernel_args.empty() && &anchor_of(context.campaign, other) == &anchor;
  });
  return takes_turns && context.acts() && context.machine.uses_loader &&
         context.machine.why_no_arguments.empty();
}

MaybeAction check_loader_boot(const Context& context) {
  const Words& line = context.machine.kernel_arguments;
  // Under `auto`, the very fault that is looked for here can make the loader seem unusable.
  const bool may_use_loader =
      context.machine.uses_loader || context.campaign.boot_method != BootChoice::kexec;
  if (!context.acts() || !may_use_loader || !is_for_one_boot(line) ||
      std::ranges::count(line, kKexecMark) > 0)
    return std::nullopt;
  const std::string& failure = context.machine.why_loader_failed;
  context.ledger.rehearsed = failure.empty();
  if (failure.empty() || context.ledger.stopped) return std::nullopt;
  return context.fail(fmt::format(
      "{}. Without a sure way back to your own settings, no protection is turned off through the "
      "boot loader; try 'boot_method: kexec'",
      failure));
}

Action reboot(const Context& context, Words arguments, bool through_loader) {
  if (!context.acts())
    return context.stop(Next::reboot, restart_by_hand(arguments, context.ledger.own_arguments, "",
                                                      context.campaign.phrases));
  const ObservedMachine& machine = context.machine;
  std::string obstacle = arguments.empty() ? machine.why_no_restart : machine.why_no_arguments;
  if (obstacle.empty() && !machine.uses_loader)
    obstacle = why_kexec_misleads(machine.state, arguments);
  if (!obstacle.empty() && !is_booted_with(context, {}) && context.can_restart()) {
    // Wait for a person in the user's own settings, not in an unprotected boot.
    arguments.clear();
    obstacle.clear();
  }
  if (!obstacle.empty()) {
    context.note_question(restart_by_hand(arguments, context.ledger.own_arguments, obstacle,
                                          context.campaign.phrases));
    return context.stop(Next::reboot, context.ledger.question);
  }
  // The first boot through the loader is a rehearsal, in which nothing is turned off.
  if (through_loader && !context.ledger.rehearsed) arguments.clear();
  const std::string kind = kind_of_restart(arguments);
  Action action =
      context.stop(Next::reboot,
                   fmt::format("The machine is restarting {}, and will carry on by itself.", kind));
  if (is_restarting(context)) return action;
  if (auto failure =
          count_idle_restart(context, fmt::format("restarting {} does not take effect", kind)))
    return *failure;
  action.kind = Action::Kind::restart;
  action.words = line_for(context, arguments, through_loader);
  action.resume = true;
  return action;
}

MaybeAction count_idle_restart(const Context& context, const std::string& conclusion) {
  if (++context.ledger.idle_restarts <= kMostIdleRestarts) return std::nullopt;
  return context.fail(fmt::format("{} restarts in a row have not led to a run, so {}",
                                  kMostIdleRestarts, conclusion));
}

}  // namespace mitibench::campaign
