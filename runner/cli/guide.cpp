// The command `guide`, which leads a person through `run` or the campaign `bios-update`.
#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/output.h"
#include "mitigations/decode.h"
#include "os/capture.h"
#include "os/console.h"
#include "os/shell.h"
#include "os/system.h"
#include "run/advice.h"
#include "store/bundled_campaign.h"
#include "store/installation.h"
#include "store/result.h"
#include "text/error.h"
#include "text/files.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::cli {
namespace {

using Sentences = std::vector<std::string>;

constexpr const char* kStudyName = "bios-study";
constexpr const char* kStudyCampaign = "bios-update";
/// A study is under way until its campaign file gets the second of these names.
constexpr const char* kStudyFile = "bios-update.yaml";
constexpr const char* kFinishedStudyFile = "bios-update-finished.yaml";
constexpr const char* kReportFile = "report.html";

void say(const Sentences& paragraphs) {
  report::TextPage page = new_page();
  for (const std::string& paragraph : paragraphs) page.paragraph(paragraph);
  print_data("\n");
  print(page);
}

void show_path(const char* label, const std::filesystem::path& path) {
  report::TextPage page = new_page();
  page.literal(label, text::to_utf8(path));
  print(page);
}

/// Asks until it gets one of the answers. It gives "q" if the input ends.
std::string ask(const std::string& question, const Sentences& answers) {
  for (;;) {
    print_data(fmt::format("\n{}, or type q to leave it for now: ", question));
    std::string answer = text::lower(text::trim(os::read_line().value_or("q")));
    if (answer == "q" || std::ranges::count(answers, answer) > 0) return answer;
  }
}

std::filesystem::path unused_folder(const std::filesystem::path& parent, const char* name) {
  std::error_code ignored;
  for (int number = 1;; ++number) {
    auto folder = parent / fmt::format("{}-{}", name, number);
    if (!std::filesystem::exists(folder, ignored)) return folder;
  }
}

/// It is empty if there is none.
std::filesystem::path study_under_way(const std::filesystem::path& parent) {
  std::filesystem::path found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
    if (text::to_utf8(entry.path().filename()).starts_with(kStudyName) &&
        !std::filesystem::exists(entry.path() / kFinishedStudyFile, ignored) &&
        (std::filesystem::exists(entry.path() / kStudyFile, ignored) ||
         !text::files_in(entry.path(), store::kResultExtension).empty()))
      found = std::max(found, entry.path());
  }
  return found;
}

void open_report(const std::filesystem::path& file) {
  say({os::open_document(file) ? "The report is opening in your browser."
                               : "Open the report in your browser."});
  show_path("Report", file);
}

int take_quick_look(const std::filesystem::path& folder) {
  RunOptions run;
  run.measuring.out = text::to_utf8(folder);
  print_data("\n");
  const int status = run_command(run);
  if (status == kInterrupted) return status;
  ReportOptions report;
  report.sides.names = {run.measuring.out};
  report.output = text::to_utf8(folder / kReportFile);
  print_data("\n");
  report_command(report);
  open_report(folder / kReportFile);
  return status;
}

void tell_how_to_prepare(const model::State& state) {
  const bool windows = state.os == "windows";
  report::TextPage page = new_page();
  page.heading("Before you begin");
  page.item("Do not install the new BIOS yet. You will be told when.");
  page.item(windows
                ? "If the drive uses BitLocker or device encryption, have its 48-digit recovery "
                  "key on paper or on another device. Windows may ask for it after the update, and "
                  "without it your files are lost. Look for it at aka.ms/myrecoverykey."
                : "If the drive is encrypted, have its passphrase or recovery key at hand. A TPM "
                  "may not unlock it after the update.");
  page.item(windows ? "Pause Windows Update, in Settings, until the study is over. It could "
                      "change Windows, or the BIOS, halfway through."
                    : "Install no other updates until the study is over.");
  page.item("Plug in the mains, close other programs, and leave the machine alone as it measures.");
  if (const auto pending = run::pending_restart(state)) page.warnings({*pending});
  print_data("\n");
  print(page);
}

class Study {
 public:
  Study(std::filesystem::path folder, const GuideOptions& guide) : folder_(std::move(folder)) {
    options_.file = text::to_utf8(folder_ / kStudyFile);
    options_.measuring.out = text::to_utf8(folder_);
    options_.report = text::to_utf8(folder_ / kReportFile);
    options_.next_command = os::program_word() + " guide" +
                            (guide.out.empty() ? "" : " --out " + os::shell_word(guide.out));
    if (os::owns_console() && guide.out.empty())
      options_.next_command = "mitibench again, with a double-click";
    options_.rewordings = {
        {"stop with 'campaign finish'", "type stop when you next start mitibench"},
        {"start afresh with another --out", "type stop next time, and begin a new study"},
        {"and start afresh.", "and begin a new study, by typing stop next time."},
        {"run the campaign again", "start mitibench again"},
        {" with your own settings", ""}};
  }

  int carry_on() {
    const bool begun = progress_of(options_) != CampaignProgress::not_begun;
    say({begun ? "A study of a BIOS update is under way." : "A study of a BIOS update is ready."});
    show_path("Its folder", folder_);
    if (!begun) tell_how_to_prepare(mitigations::decode(os::capture_evidence()));
    const std::string answer =
        ask(begun ? "Press Enter to carry on, type stop to end the study for good"
                  : "Press Enter to start measuring, type stop to drop the study",
            {"", "stop"});
    if (answer == "q") return kWaiting;
    if (answer == "stop" && !begun) return close(kDone);
    if (answer == "stop") {
      say(
          {"A study that has ended cannot be carried on. To take a break, just close this "
           "window."});
      if (ask("Type yes to end the study", {"yes"}) == "q") return kWaiting;
    }
    print_data("\n");
    const int status =
        answer == "stop" ? campaign_finish_command(options_) : campaign_run_command(options_);
    return progress_of(options_) == CampaignProgress::ended ? close(status) : status;
  }

 private:
  int close(int status) {
    std::filesystem::rename(folder_ / kStudyFile, folder_ / kFinishedStudyFile);
    say({"The study is over. If you paused updates for it, turn them on again."});
    if (std::filesystem::exists(folder_ / kReportFile)) open_report(folder_ / kReportFile);
    return status;
  }

  std::filesystem::path folder_;
  CampaignOptions options_;
};

void prepare_study(const std::filesystem::path& folder) {
  const model::State state = mitigations::decode(os::capture_evidence());
  if (!state.text("firmware.bios_version")) {
    throw text::InputError(
        "this machine does not tell its BIOS version, so a guided study could not see the update "
        "happen. The manual's page bios-update.md shows how to make one by hand");
  }
  text::make_folder(folder);
  store::write_bundled_campaign(kStudyCampaign, folder, state);
}

/// If the campaign file has been lost, it is written again for the BIOS that the study began with.
void restore_study_file(const std::filesystem::path& folder) {
  if (std::filesystem::exists(folder / kStudyFile)) return;
  store::Library library;
  const compare::Runs runs = store::all_runs({}, text::to_utf8(folder), library);
  store::write_bundled_campaign(kStudyCampaign, folder, runs.front()->state);
}

std::filesystem::path parent_folder(const GuideOptions& options) {
  if (!options.out.empty()) return std::filesystem::absolute(text::to_path(options.out));
  if (os::home_folder().empty())
    throw text::InputError("your home folder is not known; choose a folder with --out");
  return text::to_path(os::home_folder()) / "mitibench-results";
}

}  // namespace

int guide_command(const GuideOptions& options) {
  if (options.json)
    throw text::InputError("guide talks to a person; scripts can use 'run' or 'campaign'");
  store::require_installation();
  const std::filesystem::path parent = parent_folder(options);
  if (const auto folder = study_under_way(parent); !folder.empty()) {
    restore_study_file(folder);
    return Study(folder, options).carry_on();
  }

  report::TextPage page = new_page();
  page.paragraph(
      "mitibench measures what security mitigations and BIOS updates cost this machine.");
  page.gap();
  page.field("1 Quick look", "Shows which mitigations are on, and what they cost. It takes 20 s.");
  page.field("2 BIOS study",
             "Measures before and after a BIOS update that you have not installed yet. It takes "
             "about 80 minutes, with five restarts, and you can take breaks between them.");
  page.gap();
  page.literal("Results go in", text::to_utf8(parent));
  print(page);
  const std::string choice = ask("Type 1 or 2 and press Enter", {"1", "2"});
  if (choice == "q") return kDone;
  if (choice == "1") return take_quick_look(unused_folder(parent, "quick-look"));
  const std::filesystem::path folder = unused_folder(parent, kStudyName);
  prepare_study(folder);
  return Study(folder, options).carry_on();
}

}  // namespace mitibench::cli
