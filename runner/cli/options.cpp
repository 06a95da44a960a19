// This is the only file that includes CLI11, which is slow to compile.
#include "cli/options.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <memory>

#include "cli/commands.h"
#include "model/profile.h"
#include "os/console.h"
#include "os/process/shell.h"
#include "report/export/formats.h"
#include "store/profiles.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/version.h"

namespace mitibench::cli {
namespace {

std::string refuse_empty(const std::string& given) {
  return given.empty() ? "it cannot be empty" : "";
}

CommandHelp help_of(const CLI::App& app) {
  CommandHelp help{app.get_name(), app.get_description(), app.get_footer()};
  for (const CLI::Option* option : app.get_options()) {
    OptionHelp& entry = help.options.emplace_back();
    for (const std::string& name : option->get_snames()) entry.flags.push_back('-' + name);
    for (const std::string& name : option->get_lnames()) entry.flags.push_back("--" + name);
    entry.value = entry.flags.empty() ? option->get_name() : option->get_type_name();
    entry.description = option->get_description();
  }
  for (const CLI::App* command : app.get_subcommands({}))
    help.commands.push_back(help_of(*command));
  return help;
}

template <typename Options>
void expand_wildcards(Options& options) {
  if constexpr (requires { options.names; }) options.names = os::expand_wildcards(options.names);
  if constexpr (requires { options.files; }) options.files = os::expand_wildcards(options.files);
  if constexpr (requires { options.sides; }) expand_wildcards(options.sides);
}

/// Declares the commands, and binds each one's flags to its options struct.
class Grammar {
 public:
  Grammar() {
    app_.footer(
        "Start with 'mitibench guide' or 'mitibench run'.\n"
        "'mitibench COMMAND --help' explains a command.\n\n"
        "Exit status: 0 done, 1 a trial failed or the gate failed, 2 bad usage or input,\n"
        "3 a campaign waits for a reboot or a person, 4 the gate cannot tell, 130 interrupted.");
    app_.set_version_flag("--version", version_text(), "Print the release and what built it");
    app_.allow_windows_style_options(false);
    app_.add_flag("--json", json_, "Print one JSON object instead of text");
    app_.require_subcommand(0, 1);
    add_guide();
    add_run();
    add_show();
    add_list();
    add_detect();
    add_doctor();
    add_compare();
    add_history();
    add_import();
    add_campaign();
    add_report();
    add_publish();
    add_export();
    add_check_plugin();
    add_generate();
  }

  Command parse(std::vector<std::string> arguments) {
    require_known_command(arguments);
    arguments_ = arguments;
    program_ = take_program(arguments);
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    try {
      app_.parse(arguments);
      if (chosen_) return chosen_;
      throw text::InputError(
          "no command given; try 'mitibench guide' or 'mitibench run', and see 'mitibench --help' "
          "for the rest");
    } catch (const CLI::CallForVersion&) {
      os::print(os::Stream::out, version_text());
    } catch (const CLI::Success&) {
      os::print(os::Stream::out,
                text::replace_all(os::with_program_word(app_.help()), "\n  mitibench ",
                                  "\n  " + os::program_word() + ' '));
    } catch (const CLI::ParseError& error) {
      const auto chosen = app_.get_subcommands();
      throw text::InputError(fmt::format("{}; see 'mitibench {}--help'", error.what(),
                                         chosen.empty() ? "" : chosen.front()->get_name() + ' '));
    }
    return nullptr;
  }

 private:
  static std::string version_text() {
    std::string text = text::tool_name() + '\n';
    for (const auto& [name, value] : text::build_info())
      text += fmt::format("  {:<14} {}\n", name, value);
    return text;
  }

  /// Removes the words after "--" from `run`, and returns them. A lone profile there stays, since
  /// "--" also lets its name begin with a dash.
  static std::vector<std::string> take_program(std::vector<std::string>& arguments) {
    const auto command =
        std::ranges::find_if(arguments, [](auto& word) { return word != "--json"; });
    const auto dashes = std::ranges::find(arguments, "--");
    if (dashes == arguments.end() || *command != "run") return {};
    std::vector<std::string> program(dashes + 1, arguments.end());
    if (program.size() == 1 && store::names_a_profile(program.front())) return {};
    if (program.empty()) throw text::InputError("give a program after '--', as in 'run -- make'");
    arguments.erase(dashes, arguments.end());
    return program;
  }

  void require_known_command(const std::vector<std::string>& arguments) {
    std::vector<std::string> names;
    for (const CLI::App* known : app_.get_subcommands({})) names.push_back(known->get_name());
    if (arguments.empty() || arguments[0].starts_with('-')) return;
    if (std::ranges::count(names, arguments[0]) > 0) return;
    throw text::InputError(
        fmt::format("unknown command '{}'; {}", arguments[0], text::suggest(arguments[0], names)));
  }

  /// Adds a command, and returns it with the options that its flags are to fill.
  template <typename Options>
  std::pair<CLI::App&, Options&> command(CLI::App& parent, const char* name, const char* help,
                                         int (*body)(const Options&), const char* examples) {
    const auto options = std::make_shared<Options>();
    CLI::App& app = *parent.add_subcommand(name, help);
    app.callback([this, body, options] {
      options->json = json_;
      if constexpr (std::is_same_v<Options, CampaignOptions>) options->arguments = arguments_;
      if constexpr (std::is_same_v<Options, RunOptions>) options->program = program_;
      if constexpr (std::is_same_v<Options, GenerateOptions>) options->program = help_of(app_);
      expand_wildcards(*options);
      chosen_ = [body, options] { return body(*options); };
    });
    app.footer(fmt::format("Examples:\n{}", examples));
    app.allow_windows_style_options(false);
    app.add_flag("--json", json_, "Print one JSON object instead of text");
    return {app, *options};
  }

  static CLI::Option* text(CLI::App& app, const char* name, const char* type, std::string& value,
                           const std::string& help) {
    return app.add_option(name, value, help)->type_name(type)->check(refuse_empty);
  }

  static void repeatable(CLI::App& app, const char* name, const char* type,
                         std::vector<std::string>& values, const char* help) {
    app.add_option(name, values, help)->type_name(type)->allow_extra_args(false);
  }

  static void count(CLI::App& app, const char* name, int& value, int most, const char* help) {
    const auto read = [name, &value, most](const std::string& given) {
      const auto number = text::parse_integer(given);
      if (!number || *number < 1 || *number > most) {
        throw CLI::ValidationError(name, fmt::format("give a whole number from 1 to {}", most));
      }
      value = static_cast<int>(*number);
    };
    app.add_option_function<std::string>(name, read, help)->type_name("N");
  }

  static void add_plugins(CLI::App& app, std::vector<std::string>& folders) {
    repeatable(app, "--plugins", "DIR", folders, "Also load the plugins in this folder");
  }

  static void add_scratch(CLI::App& app, std::vector<std::string>& folders) {
    repeatable(app, "--scratch", "[TARGET=]DIR", folders,
               "A folder on the drive to measure, one per drive (default: the output folder)");
  }

  static void add_measuring(CLI::App& app, MeasuringOptions& options) {
    text(app, "--out", "DIR", options.out, "Where results go (default: ./results)");
    add_scratch(app, options.scratch);
    text(app, "--machine", "NAME", options.machine,
         "An identity for this machine that survives reinstalling");
    add_plugins(app, options.plugins);
    add_meta(app, options.meta);
  }

  static void add_meta(CLI::App& app, std::vector<std::string>& meta) {
    repeatable(app, "--meta", "KEY=VALUE", meta, "Store your own text with the result");
  }

  static void add_results(CLI::App& app, std::string& folder) {
    text(app, "--results", "DIR", folder, "Where labels are looked up (default: ./results)");
  }

  static void add_judging(CLI::App& app, JudgingOptions& options) {
    text(app, "--margin", "N%", options.margin,
         "The largest change that counts as none (default: 2%)");
    text(app, "--control", "CASE", options.control,
         "The case that net changes are taken against (default: cpu.integer)");
    repeatable(app, "--fail-on", "LIST", options.fail_on,
               "Exit 1 on any of slower,inconclusive,missing");
    text(app, "--tolerate", "N%", options.tolerate, "Pass only if no loss beyond this is possible");
    text(app, "--policy", "FILE", options.policy,
         "Read tolerate, margin and fail_on from this YAML file");
    text(app, "--against", "first|previous", options.against, "What each side is compared with");
    text(app, "--candidate", "SIDE", options.candidate,
         "Judge only this side, or 'latest', against the one before it on each machine");
    repeatable(app, "--only", "GLOB", options.only,
               "Judge only the controls and the cases that match");
    text(app, "--junit", "FILE", options.junit, "Also write the gate's checks as JUnit XML");
    app.add_flag("--all", options.all, "Show every row, and not only what moved");
  }

  static void add_show_commands(CLI::App& app, CommonOptions& options) {
    app.add_flag("--show-commands", options.show_commands,
                 "Show the arguments and env of commands in pages, Markdown and JUnit");
  }

  static void add_sides(CLI::App& app, store::SideRequest& options, const char* name = "SIDES",
                        const char* help = "BEFORE AFTER [MORE...], each a file, folder or label") {
    app.add_option(name, options.names, help)->type_name("");
    app.add_option(
           "--by", options.by,
           "Group the runs by bios, microcode, kernel, tag, label, stage, machine, meta.KEY "
           "or any fact, or by several with commas between")
        ->type_name("KEY")
        ->check(refuse_empty)
        ->join(',');
    text(app, "--baseline", "SIDE", options.baseline,
         "Compare with this side (default: the first)");
    add_results(app, options.results);
  }

  void add_guide() {
    const auto [app, options] =
        command(app_, "guide", "Be led through a quick look, or a check of a BIOS update",
                guide_command, "  mitibench guide");
    text(app, "--out", "DIR", options.out,
         "Where studies are kept (default: mitibench-results in your home folder)");
  }

  void add_run() {
    const auto [app, options] = command(
        app_, "run", "Measure a profile, or the program after --, and save the result", run_command,
        "  mitibench run\n"
        "  mitibench run firmware --label before --repeat 3\n"
        "  mitibench run my.yaml --only \"syscall.*\" --dry-run\n"
        "  mitibench run --rounds 5 -- git status");
    text(app, "PROFILE", "", options.profile,
         "A bundled name (default: quick), a YAML file, or a result to repeat");
    text(app, "--label", "TEXT", options.label, "A name to find this result by");
    repeatable(app, "--only", "GLOB", options.only, "Only the controls and the cases that match");
    count(app, "--rounds", options.stopping.rounds, model::kMaxRounds,
          "Exactly this many rounds, or with --precision at least this many");
    text(app, "--precision", "N%", options.stopping.precision,
         "Add trials to each case until its figure is known this closely");
    text(app, "--max-time", "TIME", options.stopping.max_time,
         "Spend no longer than this on a run, such as 30s or 2min");
    count(app, "--repeat", options.repeat, 1000, "Make this many runs");
    app.add_flag("--allow-commands", options.allow_commands,
                 "Let a repeated result run the commands in it");
    app.add_flag("--all", options.all, "Print every table, in place of the first screen");
    app.add_flag("--dry-run", options.dry_run, "Show the cases, time and writes; measure nothing");
    add_measuring(app, options.measuring);
  }

  void add_show() {
    const auto [app, options] =
        command(app_, "show", "Print again what a run printed", show_command,
                "  mitibench show results/20260109T100000Z-3fa9c1d2.jsonl\n"
                "  mitibench show before");
    app.add_option("RESULT", options.names, "A result file, a folder of them, or a label")
        ->type_name("")
        ->required();
    app.add_flag("--all", options.all, "Print every table, in place of the first screen");
    add_results(app, options.results);
  }

  void add_list() {
    const auto [app, options] = command(app_, "list", "List the workloads and the bundled profiles",
                                        list_command, "  mitibench list --plugins my-plugins");
    add_plugins(app, options.plugins);
  }

  void add_detect() {
    const auto [app, options] =
        command(app_, "detect", "Show the mitigation and firmware state", detect_command,
                "  mitibench detect --save before.json\n"
                "  mitibench detect --from pasted.txt");
    text(app, "--from", "FILE", options.from,
         "Read saved evidence, a result, or the output of grep, lscpu, dmesg, inxi or PowerShell");
    text(app, "--save", "FILE", options.save, "Also save the raw evidence");
  }

  void add_doctor() {
    const auto [app, options] = command(app_, "doctor", "Find what would spoil a measurement here",
                                        doctor_command, "  mitibench doctor --scratch /mnt/nvme");
    add_scratch(app, options.scratch);
  }

  void add_compare() {
    const auto [app, options] =
        command(app_, "compare", "Compare two or more sets of results", compare_command,
                "  mitibench compare before after\n"
                "  mitibench compare --by bios results --tolerate 5%\n"
                "  mitibench compare --by bios results --candidate latest --policy gate.yaml");
    add_sides(app, options.sides);
    add_judging(app, options.judging);
    add_show_commands(app, options);
  }

  void add_history() {
    const auto [app, options] =
        command(app_, "history", "Take each machine through its own BIOS versions", history_command,
                "  mitibench history results\n"
                "  mitibench history results --by kernel --only \"syscall.*\"");
    add_sides(app, options.sides, "PATH", "Results, or folders of them (default: ./results)");
    add_judging(app, options.judging);
    add_show_commands(app, options);
  }

  void add_import() {
    const auto [app, options] = command(
        app_, "import", "Turn other tools' output into results", import_command,
        "  mitibench import disk.txt --state powershell.txt --label before\n"
        "  mitibench import sweep.csv --name-column Test,Size --value-column Time --unit ms");
    app.add_option("FILE", options.files,
                   "A table, or from CrystalDiskMark, KDiskMark, DiskSpd, fio, Google Benchmark, "
                   "hyperfine, pyperf or Phoronix; or a folder of such files")
        ->type_name("")
        ->required();
    text(app, "--state", "FILE", options.state,
         "The mitigation state: anything that 'detect --from' reads");
    text(app, "--label", "TEXT", options.label, "A name to find these results by");
    text(app, "--machine", "NAME", options.machine, "The machine that they were measured on");
    text(app, "--name-column", "A[,B]", options.columns.names,
         "A table's columns that name each test");
    text(app, "--value-column", "C[,D]", options.columns.values,
         "Its column of figures, or one for each side");
    text(app, "--side-column", "E", options.columns.side, "Its column that names each row's side");
    text(app, "--unit", "UNIT", options.columns.unit,
         "The unit of figures that have none, such as ms");
    add_meta(app, options.meta);
    text(app, "--out", "DIR", options.out, "Where results go (default: ./results)");
  }

  void add_campaign() {
    CLI::App& app =
        *app_.add_subcommand("campaign", "Carry a study across reboots and firmware updates");
    app.require_subcommand(1);
    app.footer(
        "Examples:\n  mitibench campaign init bios-update\n  mitibench campaign run "
        "bios-update.yaml");
    const auto [init, init_options] =
        command(app, "init", "Write a bundled campaign here, with this machine's state filled in",
                campaign_init_command, "  mitibench campaign init bios-update");
    text(init, "NAME", "", init_options.name, "One that 'mitibench list' shows")->required();
    const auto add = [&](const char* verb, const char* help, int (*body)(const CampaignOptions&),
                         const char* examples) {
      const auto [step, options] = command(app, verb, help, body, examples);
      text(step, "FILE", "", options.file, "The campaign's YAML file")->required();
      step.add_flag("--unattended", options.unattended,
                    "Run its commands and restart the machine, instead of printing what to do");
      if (std::string_view(verb) == "run")
        step.add_flag("--dry-run", options.dry_run, "Say what it would do, and change nothing");
      add_measuring(step, options.measuring);
      add_judging(step, options.judging);
      add_show_commands(step, options);
    };
    add("run", "Take the next step", campaign_run_command,
        "  mitibench campaign run bios-update.yaml\n  sudo mitibench campaign run attribution.yaml "
        "--unattended");
    add("status", "Show the progress and the next step", campaign_status_command,
        "  mitibench campaign status bios-update.yaml");
    add("finish", "Stop early, clean up, and compare what there is", campaign_finish_command,
        "  mitibench campaign finish bios-update.yaml");
  }

  void add_report() {
    const auto [app, options] =
        command(app_, "report", "Write a comparison, or one side's runs, as a web page",
                report_command, "  mitibench report before after -o report.html");
    add_sides(app, options.sides);
    add_judging(app, options.judging);
    add_show_commands(app, options);
    text(app, "-o,--output", "FILE", options.output,
         "The page; its charts also go in a folder beside it")
        ->required();
    text(app, "--title", "TEXT", options.title, "The page's title");
    app.add_flag("--history", options.history, "Show what 'mitibench history' finds");
  }

  void add_publish() {
    const auto [app, options] =
        command(app_, "publish", "Write a static site with its data; uploads nothing",
                publish_command, "  mitibench publish results -o site");
    app.add_option("PATH", options.names, "Results, or folders of them")->type_name("");
    add_results(app, options.results);
    text(app, "-o,--output", "DIR", options.output, "A new folder, or one that publish made")
        ->required();
    repeatable(app, "--remove", "RUN", options.remove, "Take this run off the site");
    add_show_commands(app, options);
  }

  void add_export() {
    const auto [app, options] =
        command(app_, "export", "Write results for other tools", export_command,
                "  mitibench export results --format csv -o trials.csv\n"
                "  mitibench export before after --format markdown");
    text(app, "--format", "FORMAT", options.format,
         report::export_format_names() +
             ". Markdown of two paths, or with --by, is their comparison");
    text(app, "-o,--output", "FILE", options.output, "Write here instead of to stdout");
    add_sides(app, options.sides);
    add_judging(app, options.judging);
    add_show_commands(app, options);
  }

  void add_check_plugin() {
    const auto [app, options] =
        command(app_, "check-plugin", "Tell a plugin's author what is wrong with it",
                check_plugin_command, "  mitibench check-plugin build/sum.so");
    app.add_option("FILE", options.file, "The plugin's library")->type_name("")->required();
  }

  void add_generate() {
    const auto [app, options] =
        command(app_, "generate", "Print shell completions, or the man page", generate_command,
                "  source <(mitibench generate bash)\n"
                "  mitibench generate man > mitibench.1");
    text(app, "KIND", "", options.kind, "bash, zsh, fish or man")->required();
  }

  std::vector<std::string> arguments_;
  std::vector<std::string> program_;
  bool json_ = false;  ///< --json may come before the command or after it
  Command chosen_;
  CLI::App app_{"Measures what CPU security mitigations and firmware updates cost on this machine.",
                "mitibench"};
};

}  // namespace

Command parse_arguments(std::vector<std::string> arguments) {
  return Grammar().parse(std::move(arguments));
}

}  // namespace mitibench::cli
