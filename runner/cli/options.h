#pragma once

#include <functional>
#include <string>
#include <vector>

#include "campaign/campaign.h"
#include "cli/command_help.h"
#include "import/imported.h"
#include "profile/stopping_options.h"
#include "report/page.h"
#include "store/selection.h"

namespace mitibench::cli {

enum ExitStatus : int {  // NOLINT(performance-enum-size)
  kDone = 0,
  kFailed = 1,
  kBadInput = 2,
  kWaiting = 3,
  kCannotTell = 4,
  kInterrupted = 130
};

inline constexpr const char* kDefaultResults = "results";

// Groups of flags that several commands share. An empty string is a flag that was not given.

struct CommonOptions {
  bool json = false;
  bool show_commands =
      false;  ///< Only the commands that write something to pass on have this flag.

  /// How runs are loaded for an output that is made to be passed on.
  [[nodiscard]] store::Commands commands() const {
    return show_commands ? store::Commands::shown : store::Commands::hidden;
  }
};

struct MeasuringOptions {
  std::string out = kDefaultResults;
  std::vector<std::string> scratch;
  std::string machine;
  std::vector<std::string> plugins;
  std::vector<std::string> meta;
};

struct JudgingOptions {
  std::string margin;
  std::string control;
  std::vector<std::string> fail_on;
  std::string tolerate;
  std::string policy;
  std::string against;
  std::string candidate;
  std::vector<std::string> only;
  std::string junit;
  bool all = false;

  bool operator==(const JudgingOptions&) const = default;
  [[nodiscard]] bool any_given() const { return *this != JudgingOptions(); }
  [[nodiscard]] report::Detail detail() const {
    return all ? report::Detail::every_row : report::Detail::what_moved;
  }
};

// The options of each command.

struct GuideOptions : CommonOptions {
  std::string out;
};

struct RunOptions : CommonOptions {
  std::string profile;
  std::vector<std::string> program;  ///< the words after "--"
  std::string label;
  std::vector<std::string> only;
  profile::StoppingOptions stopping;
  int repeat = 1;
  bool all = false;
  bool dry_run = false;
  bool allow_commands = false;
  MeasuringOptions measuring;
};

struct ShowOptions : CommonOptions {
  bool all = false;
  std::vector<std::string> names;  ///< files, folders or labels
  std::string results = kDefaultResults;
};

struct ListOptions : CommonOptions {
  std::vector<std::string> plugins;
};

struct DetectOptions : CommonOptions {
  std::string from;
  std::string save;
};

struct DoctorOptions : CommonOptions {
  std::vector<std::string> scratch;
};

/// For `compare` and `history`.
struct CompareOptions : CommonOptions {
  store::SideRequest sides{.results = kDefaultResults};
  JudgingOptions judging;
};

struct ImportOptions : CommonOptions {
  std::vector<std::string> files;
  std::string state;
  std::string label;
  std::string machine;
  std::vector<std::string> meta;
  std::string out = kDefaultResults;
  importers::ColumnChoice columns;
};

struct ReportOptions : CommonOptions {
  store::SideRequest sides{.results = kDefaultResults};
  JudgingOptions judging;
  std::string output;
  std::string title;
  bool history = false;
};

struct PublishOptions : CommonOptions {
  std::vector<std::string> names;  ///< files, folders or labels
  std::string results = kDefaultResults;
  std::string output;
  std::vector<std::string> remove;  ///< the runs to take off the site
};

struct ExportOptions : CommonOptions {
  store::SideRequest sides{.results = kDefaultResults};
  JudgingOptions judging;
  std::string format;
  std::string output;
};

struct CheckPluginOptions : CommonOptions {
  std::string file;
};

struct GenerateOptions : CommonOptions {
  std::string kind;
  CommandHelp program;
};

struct CampaignInitOptions : CommonOptions {
  std::string name;
};

/// For `campaign run`, `status` and `finish`, which take the same flags.
struct CampaignOptions : CommonOptions {
  std::string file;
  bool unattended = false;
  bool dry_run = false;
  MeasuringOptions measuring;
  JudgingOptions judging;
  std::vector<std::string> arguments;  ///< the whole command line, to repeat after a restart
  // Only `guide` sets these three.
  std::string next_command;  ///< shown in place of that command line
  std::string report;        ///< the page to write once the campaign is done
  campaign::Phrases phrases;
};

/// A command with its options, ready to run. It returns the exit status.
using Command = std::function<int()>;

/// Returns no command if it has already answered --help or --version. Throws InputError.
Command parse_arguments(std::vector<std::string> arguments);

}  // namespace mitibench::cli
