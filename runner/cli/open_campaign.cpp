#include "cli/open_campaign.h"

#include <fmt/format.h>

#include <algorithm>

#include "campaign/consequences.h"
#include "campaign/credentials.h"
#include "campaign/execute.h"
#include "campaign/irreversible.h"
#include "campaign/service.h"
#include "campaign/start_checks.h"
#include "campaign/status.h"
#include "cli/judging.h"
#include "cli/measuring.h"
#include "cli/output.h"
#include "cli/report.h"
#include "mitigations/decode.h"
#include "os/boot/boot.h"
#include "os/capture/capture.h"
#include "os/files.h"
#include "os/process/shell.h"
#include "os/system.h"
#include "profile/meta.h"
#include "report/html/comparison_page.h"
#include "report/html/run_page.h"
#include "report/terminal/overviews.h"
#include "report/words/caveats.h"
#include "run/measure.h"
#include "run/progress.h"
#include "run/quiet.h"
#include "run/schedule.h"
#include "store/installation.h"
#include "store/privacy.h"
#include "store/profiles.h"
#include "text/digest.h"
#include "text/error.h"
#include "text/files.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::cli {
namespace {

/// The file is named after the campaign, or after a digest if that name is not safe for a file.
std::filesystem::path ledger_file(const CampaignOptions& options, const std::string& name) {
  const bool safe = !name.empty() && name.size() < 64 && name[0] != '.' &&
                    text::lower(name).find_first_not_of(
                        "abcdefghijklmnopqrstuvwxyz0123456789._-") == std::string::npos;
  return text::to_path(options.measuring.out) /
         ((safe ? name : text::digest(name, 12)) + ".campaign.json");
}

/// The same command line with another verb.
campaign::Words command_words(const CampaignOptions& options, const std::string& verb) {
  campaign::Words argv = options.arguments;
  std::erase(argv, "--json");
  *std::next(std::ranges::find(argv, "campaign")) = verb;
  return argv;
}

}  // namespace

OpenCampaign::OpenCampaign(const CampaignOptions& options)
    : options_(options),
      file_(text::to_path(options.file)),
      state_(mitigations::decode(os::capture_evidence())),
      campaign_(campaign::read_campaign(
          profile::parse_yaml(text::read_file(file_, profile::kMaxYamlBytes), options.file), state_,
          os::kernel_arguments().has_value())),
      judging_(judging_from(options.judging)) {
  campaign_.phrases = options.phrases;
  profile::add_meta(options.measuring.meta, campaign_.meta);
  const auto profile_file = file_.parent_path() / text::to_path(campaign_.profile);
  require_outputs("", options.judging, {options.file, text::to_utf8(profile_file)});
}

void OpenCampaign::read_profile() {
  plugins_ = load_plugins(options_.measuring.plugins);
  const profile::Node root = store::load_campaign_profile(
      campaign_.profile, file_.parent_path(), finished_.stages().empty() ? "" : ledger_.profile);
  for (const profile::Node* base = root.base.get(); base != nullptr; base = base->base.get())
    require_outputs("", options_.judging, {*base->file});
  profile_ = checked_profile(root, plugins_, options_.measuring);
}

bool OpenCampaign::read_progress() {
  const auto file = ledger_file(options_, campaign_.name);
  std::error_code ignored;
  const bool has_ledger = std::filesystem::exists(file, ignored);
  ledger_ = has_ledger
                ? campaign::parse_ledger(text::decode_text(text::read_file(file, 16 * text::kMiB)),
                                         text::to_utf8(file))
                : new_ledger();
  campaign::set_credentials_aside(ledger_, campaign_);
  const compare::Runs runs = runs_in_folder();
  if (!has_ledger) adopt_latest_study(runs);
  finished_ = {};
  const model::State* first_state = nullptr;
  for (const model::Run* run : runs) {
    if (run->campaign.id == ledger_.id && finished_.add(run) && first_state == nullptr)
      first_state = &run->state;
  }
  const model::State& own_state = first_state != nullptr ? *first_state : state_;
  if (campaign_.attribute) {
    if (ledger_.derived.empty()) ledger_.derived = campaign::attribution_stages(own_state);
    campaign_.stages = ledger_.derived;
  }
  if (has_ledger) return true;
  note_own_arguments(own_state, first_state == nullptr);
  if (first_state != nullptr) ledger_ = campaign::rebuild_ledger(campaign_, finished_, ledger_);
  recall_own_registry(campaign::backup_file(file));
  return first_state != nullptr;
}

void OpenCampaign::require_continuity() {
  const std::string profile_json = profile_ ? profile::resolved_json(*profile_) : "";
  campaign::require_unchanged(ledger_, campaign_, profile_json, finished_.stages());
  if (!profile_) return;
  if (!finished_.stages().empty() && ledger_.machine != machine()) {
    throw text::InputError(
        fmt::format("this campaign was begun on the machine '{0}'; if this is it, add --machine "
                    "{0}, or else use another --out",
                    ledger_.machine));
  }
  ledger_.machine = machine();
  ledger_.profile = profile_json;
}

campaign::Outcome OpenCampaign::advance(const run::MachineLock& machine_lock) {
  campaign::LiveMachine live = live_machine(&machine_lock);
  return campaign::execute(campaign_, ledger_, finished_, live, options_.unattended);
}

void OpenCampaign::give_up(const std::string& reason) {
  if (ledger_.ended || ledger_.machine != machine()) return;
  campaign::LiveMachine live = live_machine(nullptr);
  run::tell(campaign::abandon(campaign_, ledger_, finished_, live, reason).message);
}

void OpenCampaign::check_first_boot() const {
  for (const std::string& warning :
       campaign::check_at_start(campaign_, state_, options_.unattended))
    run::tell("warning: " + warning);
  const std::string own = campaign::own_switches_sentence(ledger_.own_arguments, state_);
  if (campaign_.has_kernel_args() && !own.empty()) run::tell("warning: " + own);
}

campaign::DryRun OpenCampaign::dry_run() const {
  run::Targets targets = scratch_targets(options_.measuring);
  for (auto& [name, folder] : targets) {
    try {
      if (options_.dry_run) os::create_scratch(text::nearest_existing(folder));
    } catch (const std::system_error&) {
      // A reviewer may be unable to write where root will.
      folder = std::filesystem::temp_directory_path();
    }
  }
  return {campaign_, campaign::effort_of(campaign_, run::make_schedule(profile_.value(), targets)),
          state_, ledger_.own_arguments, campaign::commands_in(profile_.value())};
}

bool OpenCampaign::awaits_step() {
  const campaign::Outcome outcome = look_ahead();
  return outcome.next == campaign::Next::manual && !finished_.stages().empty() &&
         finished_.of(outcome.stage).empty();
}

campaign::Outcome OpenCampaign::look_ahead() {
  campaign::LiveMachine live = live_machine(nullptr);
  return campaign::preview(campaign_, ledger_, finished_, live);
}

namespace {

void tell_lines(const std::string& lines) {
  for (const std::string& line : text::split(lines, '\n')) {
    if (!line.empty()) run::tell(line);
  }
}

void use_redacted_copies(std::vector<compare::Side>& sides, model::Commands commands,
                         std::deque<model::Run>& copies) {
  for (compare::Side& side : sides) {
    for (const model::Run*& run : side.runs) {
      model::redact(copies.emplace_back(*run), commands);
      run = &copies.back();
    }
  }
}

}  // namespace

int OpenCampaign::conclude(const campaign::Outcome& outcome, const std::string& verb) {
  campaign::CampaignStatus status{campaign_, ledger_, finished_,
                                  outcome,   {},      options_.judging.detail()};
  std::vector<compare::Side> sides;
  bool failed = !ledger_.error.empty();
  for (const campaign::Stage& stage : campaign_.stages) {
    if (!finished_.of(stage.name).empty()) sides.push_back({stage.name, finished_.of(stage.name)});
    failed = failed || (outcome.next == campaign::Next::done &&
                        std::ranges::any_of(finished_.of(stage.name), &model::Run::has_failure));
  }
  std::deque<model::Run> passed_on;
  if (!options_.report.empty() || !options_.judging.junit.empty())
    use_redacted_copies(sides, options_.commands(), passed_on);
  if (outcome.next == campaign::Next::done && sides.size() > 1)
    status.comparison =
        report::explained(compare::compare_sides(sides, judging_, library_.warnings()));
  if (options_.json) {
    tell_lines(ledger_.error + '\n' + outcome.message);
    print(campaign::status_json(status));
  } else {
    report::TextPage page = new_page();
    campaign::write_status(
        page, status,
        options_.next_command.empty()
            ? os::program_word() + ' ' + campaign::as_typed(command_words(options_, verb))
            : options_.next_command);
    print(page);
  }
  if (!options_.report.empty() && outcome.next == campaign::Next::done && !sides.empty()) {
    save_report(status.comparison ? report::comparison_page(*status.comparison, "")
                                  : report::runs_page(sides.front(), {}, ""),
                options_.report, false);
  }
  if (failed) return kFailed;
  if (outcome.next != campaign::Next::done) return kWaiting;
  if (status.comparison)
    return apply_gate(*status.comparison, options_.judging, GateRows::on_stderr);
  if (judging_.fail_on_anywhere().contains(compare::kMissing)) return kFailed;
  return judging_.demands_proof() ? kCannotTell : kDone;
}

std::string OpenCampaign::machine() const {
  return options_.measuring.machine.empty() ? run::machine_pseudonym()
                                            : store::publishable(options_.measuring.machine);
}

campaign::Ledger OpenCampaign::new_ledger() const {
  return {.id = text::digest(
              fmt::format("{} {} {}", machine(), run::boot_pseudonym(), run::now_us()), 12),
          .machine = machine()};
}

compare::Runs OpenCampaign::runs_in_folder() {
  const auto folder = text::to_path(options_.measuring.out);
  std::error_code ignored;
  return std::filesystem::is_directory(folder, ignored) ? library_.read(folder) : compare::Runs();
}

void OpenCampaign::adopt_latest_study(const compare::Runs& runs) {
  const std::string name = store::publishable(campaign_.name);
  for (const model::Run* run : runs) {
    if (run->campaign.name == name && run->machine == ledger_.machine)
      ledger_.id = run->campaign.id;
  }
}

void OpenCampaign::note_own_arguments(const model::State& first, bool is_this_boot) {
  ledger_.own_arguments = text::words(first.text("system.boot_arguments").value_or(""));
  const campaign::Words line = os::kernel_arguments().value_or(campaign::Words());
  for (const campaign::Stage& stage : campaign_.stages) {
    for (const std::string& word : stage.kernel_args) {
      ledger_.used_arguments.push_back(word);
      if (is_this_boot && std::ranges::count(line, word) > 0) ledger_.own_arguments.push_back(word);
      if (!is_this_boot && &stage == campaign_.stages.data())
        std::erase(ledger_.own_arguments, word);
    }
  }
}

void OpenCampaign::recall_own_registry(const std::filesystem::path& backup) {
  std::error_code ignored;
  if (campaign_.registry_names().empty() || !std::filesystem::exists(backup, ignored)) return;
  ledger_.own_registry =
      campaign::parse_backup(text::read_file(backup, text::kMiB), text::to_utf8(backup));
  ledger_.registry_is_changed = true;
}

std::vector<campaign::RegistryName> OpenCampaign::registry_names() const {
  std::vector<campaign::RegistryName> names = campaign_.registry_names();
  for (const auto& [where, number] : ledger_.own_registry) names.push_back(where);
  return names;
}

const model::Run* OpenCampaign::measure(const campaign::Stage& stage,
                                        const run::MachineLock& machine_lock) {
  ask_for_credentials(profile_.value());
  run::wait_until_quiet(campaign_.settle_ns);
  run::RunSettings settings{text::to_path(options_.measuring.out),
                            stage.name,
                            options_.measuring.machine,
                            {store::publishable(campaign_.name),
                             ledger_.id,
                             stage.name,
                             {},
                             campaign_.boots * campaign_.runs,
                             campaign_.attribute},
                            stage.meta};
  settings.meta.insert(campaign_.meta.begin(), campaign_.meta.end());
  for (const campaign::Stage& each : campaign_.stages) {
    if (std::ranges::count(ledger_.ineffective, each.name) == 0)
      settings.campaign.stages.push_back(each.name);
  }
  const model::Schedule schedule =
      run::make_schedule(profile_.value(), scratch_targets(options_.measuring));
  run::tell(report::schedule_line(schedule, 1));
  return &new_runs_.emplace_back(
      run::measure_run(machine_lock, schedule, settings, plugins_.failures));
}

campaign::LiveMachine OpenCampaign::live_machine(const run::MachineLock* machine_lock) {
  const auto service = [this] {
    campaign::Words argv = command_words(options_, ledger_.stopped ? "finish" : "run");
    // Under SELinux, systemd may not start a program that is in a home folder, but env may.
    argv.insert(argv.begin(), {"/usr/bin/env", text::to_utf8(os::executable())});
    return campaign::service_text(
        text::read_file(store::bundled_file("systemd/mitibench-campaign.service"), text::kMiB),
        ledger_.id, argv, text::to_utf8(std::filesystem::current_path()));
  };
  return campaign::LiveMachine(
      {ledger_file(options_, campaign_.name), std::filesystem::absolute(file_).parent_path(),
       ledger_.id, service,
       [this, machine_lock](const campaign::Stage& stage) { return measure(stage, *machine_lock); },
       options_.unattended && campaign_.has_kernel_args()
           ? std::optional(campaign::boot_method_of(campaign_))
           : std::nullopt,
       registry_names()});
}

}  // namespace mitibench::cli
