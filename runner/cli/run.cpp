#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/measuring.h"
#include "cli/output.h"
#include "cli/runs_output.h"
#include "os/process/interrupt.h"
#include "os/process/shell.h"
#include "profile/meta.h"
#include "report/json/documents.h"
#include "report/terminal/overviews.h"
#include "run/measure.h"
#include "run/progress.h"
#include "store/installation.h"
#include "store/profiles.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::cli {
namespace {

int dry_run(const model::Schedule& schedule, const run::Plugins& plugins,
            const RunOptions& options) {
  print_warnings(plugins.failures);
  if (options.json) {
    print(report::schedule_json(schedule, options.repeat));
  } else {
    report::TextPage page = new_page();
    report::write_schedule(page, schedule, options.repeat);
    print(page);
  }
  const bool fails = std::ranges::any_of(schedule.jobs, [](const model::PlannedCase& job) {
    return job.refusal && job.refusal->status == model::Status::failed;
  });
  return fails || !plugins.failures.empty() ? kFailed : kDone;
}

/// The lines that show what a case would run, and with which variables and in which folder.
std::string commands_of(const model::ProfileCase& item) {
  std::string lines;
  bool runs_something = false;
  for (const auto& [name, value] : item.given) {
    const auto* list = std::get_if<std::vector<std::string>>(&value);
    if (list != nullptr ? list->empty() : name != "cwd" || model::to_text(value).empty()) continue;
    runs_something = runs_something || list != nullptr;
    lines += name == "argv" ? "\n " : fmt::format("\n  {}:", name);
    for (const std::string& word : list != nullptr ? *list : std::vector{model::to_text(value)})
      lines += ' ' + text::printable(os::shell_word(word));
  }
  return runs_something ? lines : "";
}

/// A result may come from a stranger, so its commands are shown, and run only with consent.
void vet_commands(const model::Profile& profile, const RunOptions& options) {
  std::string commands;
  for (const model::ProfileCase& item : profile.cases) commands += commands_of(item);
  if (commands.empty()) return;
  const std::string notice = options.profile + " would run these commands:" + commands;
  if (!options.allow_commands && !options.dry_run)
    throw text::InputError(notice + "\nIf you trust them, add --allow-commands.");
  for (const std::string& line : text::split(notice, '\n')) run::tell(line);
}

profile::Node chosen_profile(const RunOptions& options) {
  if (options.program.empty())
    return store::load_profile(options.profile.empty() ? "quick" : options.profile);
  return store::profile_for_program(options.program);
}

}  // namespace

int run_command(const RunOptions& options) {
  os::catch_interrupts();
  if (!options.profile.empty() && !options.program.empty()) {
    throw text::InputError(
        fmt::format("give the profile '{}' or a program after '--', not both", options.profile));
  }
  store::require_installation();
  const std::optional<profile::Node> repeated = store::load_result_profile(options.profile);
  const profile::Node root = repeated ? *repeated : chosen_profile(options);
  const run::Plugins plugins = load_plugins(options.measuring.plugins);
  model::Profile profile = checked_profile(root, plugins, options.measuring);
  profile::add_meta(options.measuring.meta, profile.meta);
  profile::keep_only(profile, options.only);
  profile::apply_stopping_options(options.stopping, profile);
  if (repeated) vet_commands(profile, options);
  require_writable_folders(options.measuring, options.dry_run);
  if (options.dry_run)
    return dry_run(run::make_schedule(profile, scratch_targets(options.measuring)), plugins,
                   options);

  ask_for_credentials(profile);
  std::optional<run::MachineLock> machine_lock(std::in_place);
  const model::Schedule schedule = run::make_schedule(profile, scratch_targets(options.measuring));
  run::tell(report::schedule_line(schedule, options.repeat));
  const run::RunSettings settings{text::to_path(options.measuring.out), options.label,
                                  options.measuring.machine};
  std::vector<model::Run> runs;
  bool interrupted = false;  // between two runs
  while (std::ssize(runs) < options.repeat && (runs.empty() || runs.back().complete)) {
    if (options.repeat > 1) run::tell(fmt::format("Run {} of {}", runs.size() + 1, options.repeat));
    try {
      runs.push_back(run::measure_run(*machine_lock, schedule, settings, plugins.failures));
    } catch (const os::Interrupted&) {
      if (runs.empty()) throw;
      interrupted = true;
      break;
    } catch (const std::system_error& error) {
      if (runs.empty()) throw;
      // The earlier runs are still printed.
      run::tell(
          fmt::format("mitibench: run {} could not begin: {}", runs.size() + 1, error.what()));
      break;
    }
  }
  machine_lock.reset();  // a slow reader of the output must not hold up another run

  if (!options.json) run::tell("");
  store::Library library;
  print_runs(runs, options.json, options.all, options.measuring.out,
             store::runs_like(runs.back(), settings.out, library));
  if (interrupted || !runs.back().complete) return kInterrupted;
  const bool failed =
      std::ssize(runs) < options.repeat || std::ranges::any_of(runs, &model::Run::has_failure);
  return failed ? kFailed : kDone;
}

}  // namespace mitibench::cli
