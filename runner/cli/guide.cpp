// The command `guide`, which leads a person through `run` or a study of a BIOS update.
#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/output.h"
#include "mitigations/decode.h"
#include "os/capture/capture.h"
#include "os/console.h"
#include "os/process/shell.h"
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

/// A study is under way until its campaign file is renamed.
struct StudyKind {
  const char* title;
  const char* folder;
  std::string campaign;

  [[nodiscard]] std::string file() const { return campaign + ".yaml"; }
  [[nodiscard]] std::string finished_file() const { return campaign + "-finished.yaml"; }
};

StudyKind bios_check() {
  return {"BIOS check", "bios-check", "bios-check"};
}
StudyKind full_study() {
  return {"full study", "bios-study", "bios-update"};
}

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
std::filesystem::path study_under_way(const std::filesystem::path& parent, const StudyKind& kind) {
  std::filesystem::path found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
    if (text::to_utf8(entry.path().filename()).starts_with(kind.folder) &&
        !std::filesystem::exists(entry.path() / kind.finished_file(), ignored) &&
        (std::filesystem::exists(entry.path() / kind.file(), ignored) ||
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
  page.warnings(run::advise({state}));
  print_data("\n");
  print(page);
}

class Study {
 public:
  /// If the campaign file has been lost, it is written again for the BIOS that the study began
  /// with.
  Study(StudyKind kind, std::filesystem::path folder, const GuideOptions& guide)
      : kind_(std::move(kind)), folder_(std::move(folder)) {
    if (!std::filesystem::exists(folder_ / kind_.file())) {
      store::Library library;
      const compare::Runs runs = store::all_runs({}, text::to_utf8(folder_), library);
      store::write_bundled_campaign(kind_.campaign, folder_, runs.front()->state);
    }
    options_.file = text::to_utf8(folder_ / kind_.file());
    options_.measuring.out = text::to_utf8(folder_);
    options_.report = text::to_utf8(folder_ / kReportFile);
    options_.next_command = os::program_word() + " guide" +
                            (guide.out.empty() ? "" : " --out " + os::shell_word(guide.out));
    if (os::owns_console() && guide.out.empty())
      options_.next_command = "mitibench again, with a double-click";
    options_.phrases = {"start mitibench again", "type stop when you next start mitibench",
                        "begin a new study, by typing stop next time", "as usual"};
  }

  [[nodiscard]] bool awaits_update() const {
    return !closed_ && progress_of(options_) == CampaignProgress::awaits_step;
  }
  [[nodiscard]] bool is_closed() const { return closed_; }

  /// Its results stay in its folder.
  void abandon() {
    std::filesystem::rename(folder_ / kind_.file(), folder_ / kind_.finished_file());
    closed_ = true;
  }

  int carry_on() {
    const bool begun = progress_of(options_) != CampaignProgress::not_begun;
    say({begun ? fmt::format("A {} is under way.", kind_.title)
               : fmt::format("A {} is ready. {}", kind_.title, effort_of(options_))});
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
    abandon();
    say({fmt::format(
        "The {} is over. Once you have no more to measure, turn on any updates that you paused.",
        kind_.title)});
    if (std::filesystem::exists(folder_ / kReportFile)) open_report(folder_ / kReportFile);
    return status;
  }

  StudyKind kind_;
  std::filesystem::path folder_;
  CampaignOptions options_;
  bool closed_ = false;
};

Study new_study(const StudyKind& kind, const std::filesystem::path& parent,
                const GuideOptions& options) {
  const model::State state = mitigations::decode(os::capture_evidence());
  if (!state.text("firmware.bios_version")) {
    throw text::InputError(
        "this machine does not tell its BIOS version, so a guided study could not see the update "
        "happen. The manual's page bios-update.md shows how to make one by hand");
  }
  const std::filesystem::path folder = unused_folder(parent, kind.folder);
  text::make_folder(folder);
  store::write_bundled_campaign(kind.campaign, folder, state);
  return {kind, folder, options};
}

/// Before the update, a person can still choose a better baseline.
int lead_check(Study check, const std::filesystem::path& parent, const GuideOptions& options) {
  for (;;) {
    const int status = check.carry_on();
    if (status != kWaiting || !check.awaits_update()) return status;
    report::TextPage page = new_page();
    page.heading("If that baseline is not good enough");
    page.field("again", "Measures a new one in its place.");
    page.field("full",
               "Goes on to the full study, which finds smaller losses. This boot is its first, and "
               "the check still gives you a first answer right after the update.");
    print_data("\n");
    print(page);
    const std::string answer =
        ask("Press Enter to go and install the update, type again or full", {"", "again", "full"});
    if (answer == "full") return new_study(full_study(), parent, options).carry_on();
    if (answer != "again") return status;
    Study fresh = new_study(bios_check(), parent, options);
    check.abandon();
    check = std::move(fresh);
  }
}

/// Nothing if no study is under way.
std::optional<int> resume(const std::filesystem::path& parent, const GuideOptions& options) {
  const auto check_folder = study_under_way(parent, bios_check());
  const auto full_folder = study_under_way(parent, full_study());
  if (!check_folder.empty()) {
    Study check(bios_check(), check_folder, options);
    if (full_folder.empty()) return lead_check(std::move(check), parent, options);
    // Only the full study may ask for the update, since it needs the longer baseline.
    if (!check.awaits_update()) {
      if (const int status = check.carry_on(); !check.is_closed()) return status;
    }
  }
  if (full_folder.empty()) return std::nullopt;
  return Study(full_study(), full_folder, options).carry_on();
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
  if (const auto status = resume(parent, options)) return *status;

  report::TextPage page = new_page();
  page.paragraph(
      "mitibench measures what security mitigations and BIOS updates cost this machine.");
  page.gap();
  page.field("1 Quick look", "Shows which mitigations are on, and what they cost. It takes 20 s.");
  page.field("2 BIOS check",
             "Shows what a BIOS update that you have not installed yet costs. It measures for up "
             "to four minutes before the update and four after, with no other restart.");
  page.field("3 Full study",
             "Does the same with more tests, and finds smaller losses. It takes about 80 minutes, "
             "with five restarts, and you can take breaks between them.");
  page.gap();
  page.literal("Results go in", text::to_utf8(parent));
  print(page);
  const std::string choice = ask("Type 1, 2 or 3 and press Enter", {"1", "2", "3"});
  if (choice == "q") return kDone;
  if (choice == "1") return take_quick_look(unused_folder(parent, "quick-look"));
  if (choice == "2") return lead_check(new_study(bios_check(), parent, options), parent, options);
  return new_study(full_study(), parent, options).carry_on();
}

}  // namespace mitibench::cli
