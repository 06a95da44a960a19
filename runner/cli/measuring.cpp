#include "cli/measuring.h"

#include <fmt/format.h>

#include "os/secrets.h"
#include "run/measure.h"
#include "store/installation.h"
#include "text/error.h"
#include "text/files.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::cli {
namespace {

run::Targets given_targets(const MeasuringOptions& options) {
  run::Targets targets;
  for (const std::string& argument : options.scratch) {
    const auto equals = argument.find('=');
    const bool named =
        equals != std::string::npos && equals > 0 && argument.find_first_of("/\\:") > equals;
    const std::string name = named ? argument.substr(0, equals) : model::kDefaultTarget;
    const std::string folder = named ? argument.substr(equals + 1) : argument;
    if (folder.empty())
      throw text::InputError(fmt::format("--scratch '{}' names no folder", argument));
    if (!targets.emplace(name, text::to_path(folder)).second) {
      throw text::InputError(fmt::format(
          "--scratch gives the target '{}' twice; name each drive, as in --scratch a=DIR1 "
          "--scratch b=DIR2",
          name));
    }
  }
  return targets;
}

}  // namespace

run::Plugins load_plugins(const std::vector<std::string>& more_folders) {
  store::require_installation();
  std::vector folders{store::bundled_plugin_folder()};
  for (const std::string& folder : more_folders) folders.push_back(text::to_path(folder));
  return run::find_plugins(folders);
}

run::Targets scratch_targets(const MeasuringOptions& options) {
  run::Targets targets = given_targets(options);
  targets.emplace(model::kDefaultTarget, text::to_path(options.out));
  return targets;
}

model::Profile checked_profile(const profile::Node& root, const run::Plugins& plugins,
                               const MeasuringOptions& options) {
  profile::Available available{plugins.workloads, !plugins.failures.empty(), {}};
  for (const auto& [name, folder] : given_targets(options)) available.targets.push_back(name);
  return profile::read_profile(root, available);
}

void ask_for_credentials(model::Profile& profile) {
  model::Strings answers;
  std::vector<std::string> lacking;
  for (model::ProfileCase& item : profile.cases) {
    for (auto& [name, value] : item.credentials) {
      if (!value.empty()) continue;
      const auto [answer, is_new] = answers.try_emplace(name, os::environment_variable(name));
      if (is_new && answer->second.empty() && lacking.empty())
        answer->second =
            os::ask_unseen(fmt::format("Type <secret:{}>, which is not shown: ", name));
      if (is_new && answer->second.empty()) lacking.push_back(name);
      value = answer->second;
    }
  }
  if (lacking.empty()) return;
  throw text::InputError(fmt::format(
      "credentials are never stored, and the commands need {}; set the environment variable{} {}, "
      "or run this at a terminal to be asked",
      lacking.size() > 1 ? "some" : "one", lacking.size() > 1 ? "s" : "", text::listed(lacking)));
}

std::vector<std::filesystem::path> drives_to_measure(const MeasuringOptions& options) {
  std::vector<std::filesystem::path> folders;
  for (const auto& [name, folder] : given_targets(options)) {
    // Creating a mistyped mount point would measure the wrong drive.
    std::error_code ignored;
    if (!std::filesystem::is_directory(folder, ignored)) {
      throw text::InputError(fmt::format(
          "--scratch {} is not a folder; name one on the drive to measure", text::to_utf8(folder)));
    }
    folders.push_back(folder);
  }
  if (folders.empty()) folders.push_back(text::to_path(options.out));
  return folders;
}

void require_writable_folders(const MeasuringOptions& options, bool dry_run) {
  drives_to_measure(options);
  const std::filesystem::path out = text::to_path(options.out);
  run::require_writable(dry_run ? text::nearest_existing(out) : out, "--out");
}

}  // namespace mitibench::cli
