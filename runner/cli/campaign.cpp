// The commands `campaign run`, `campaign status` and `campaign finish`.
#include <fmt/format.h>

#include <cstdlib>

#include "campaign/consequences.h"
#include "cli/commands.h"
#include "cli/measuring.h"
#include "cli/open_campaign.h"
#include "cli/output.h"
#include "os/console.h"
#include "os/process/interrupt.h"
#include "run/header.h"
#include "run/progress.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::cli {
namespace {

/// Whether a failure or a question came up while this process waited, which the user has not seen.
bool has_news(const campaign::Ledger& now, const campaign::Ledger& earlier) {
  return (!now.error.empty() && now.error != earlier.error) ||
         (!now.question.empty() && now.questions != earlier.questions);
}

/// Says what --unattended may do. The first time, on a terminal, it leaves time to press Ctrl-C.
void announce(const campaign::DryRun& plan, bool first_time) {
  for (const std::string& line : campaign::dry_run_lines(plan)) run::tell(line);
  if (!first_time || os::terminal_columns(os::Stream::err) == 0) return;
  run::tell("Press Ctrl-C within 10 s to stop.");
  os::sleep_for(std::chrono::seconds(10));
}

int print_dry_run(OpenCampaign& open, const CampaignOptions& options) {
  open.read_profile();
  const campaign::DryRun plan = open.dry_run();
  if (options.json) {
    print(campaign::dry_run_json(plan));
  } else {
    print_data(text::join(campaign::dry_run_lines(plan), "\n") + '\n');
  }
  run::tell("This was a dry run, so nothing was changed.");
  return kDone;
}

}  // namespace

CampaignProgress progress_of(const CampaignOptions& options) {
  OpenCampaign open(options);
  if (!open.read_progress()) return CampaignProgress::not_begun;
  if (open.ledger().ended) return CampaignProgress::ended;
  return open.awaits_step() ? CampaignProgress::awaits_step : CampaignProgress::under_way;
}

std::string effort_of(const CampaignOptions& options) {
  OpenCampaign open(options);
  open.read_progress();
  open.read_profile();
  return campaign::effort_sentence(open.dry_run().effort);
}

int campaign_run_command(const CampaignOptions& options) {
  os::catch_interrupts();
  OpenCampaign open(options);
  open.read_progress();
  if (options.dry_run) return print_dry_run(open, options);
  const campaign::Ledger earlier = open.ledger();
  // The process that holds the lock may be running this campaign, so its progress is read again.
  const run::MachineLock machine_lock;
  const bool begun = open.read_progress();
  // The service and the playbook set this: no person is there to read an error or answer a
  // question.
  const bool resumed = std::getenv("MITIBENCH_RESUMED") != nullptr;
  const bool asked =
      !open.ledger().question.empty() && open.ledger().question_boot == run::boot_pseudonym();
  if (has_news(open.ledger(), earlier) || (resumed && asked))
    return open.conclude(open.look_ahead(), "run");
  if (!begun && options.unattended && resumed) open.refuse_orphaned_service();
  try {
    open.read_profile();
    open.require_continuity();
    require_writable_folders(options.measuring, false);
  } catch (const text::InputError& error) {
    if (begun && options.unattended && resumed) open.give_up(error.what());
    throw;
  }
  if (!begun) open.check_first_boot();
  if (options.unattended && !resumed && open.look_ahead().next != campaign::Next::done) {
    announce(open.dry_run(), !begun);
  } else if (!begun) {
    run::tell(fmt::format("The campaign {} begins. {}", open.campaign().name,
                          campaign::effort_sentence(open.dry_run().effort)));
  }
  return open.conclude(open.advance(machine_lock), "run");
}

int campaign_status_command(const CampaignOptions& options) {
  OpenCampaign open(options);
  open.read_progress();
  open.require_continuity();
  open.conclude(open.look_ahead(), "run");
  return kDone;
}

int campaign_finish_command(const CampaignOptions& options) {
  os::catch_interrupts();
  OpenCampaign open(options);
  if (!open.read_progress()) {
    throw text::InputError(
        fmt::format("the campaign {} has not begun in {}; give the --out that it ran with",
                    open.campaign().name, options.measuring.out));
  }
  // The request to stop comes before the wait for the lock, because a running campaign may restart
  // the machine as soon as it releases the lock.
  const campaign::Ledger earlier = open.ledger();
  if (!earlier.ended) open.ask_to_stop();
  const run::MachineLock machine_lock;
  open.read_progress();
  if (open.ledger().stopped && has_news(open.ledger(), earlier))
    return open.conclude(open.look_ahead(), "finish");
  open.ledger().question.clear();
  if (open.look_ahead().next != campaign::Next::done) open.ledger().stopped = true;
  if (options.unattended)
    run::tell(
        "With --unattended this may run the stages' leave commands, and restart the machine.");
  return open.conclude(open.advance(machine_lock), "finish");
}

}  // namespace mitibench::cli
