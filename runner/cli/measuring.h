// Turns the flags of the measuring commands into plugins, scratch folders and a checked profile.
#pragma once

#include "cli/options.h"
#include "profile/node.h"
#include "profile/profile.h"
#include "run/plugins.h"
#include "run/schedule.h"

namespace mitibench::cli {

/// The bundled plugins and those of --plugins.
run::Plugins load_plugins(const std::vector<std::string>& more_folders);

/// The folders of --scratch, and the output folder as the default.
run::Targets scratch_targets(const MeasuringOptions& options);

/// Validates the profile against the plugins and the drives.
model::Profile checked_profile(const profile::Node& root, const run::Plugins& plugins,
                               const MeasuringOptions& options);

/// Throws InputError unless files can be made in the output and scratch folders. It creates the
/// output folder, except in a dry run.
void require_writable_folders(const MeasuringOptions& options, bool dry_run);

/// The folders of --scratch, which must exist, or else the output folder.
std::vector<std::filesystem::path> drives_to_measure(const MeasuringOptions& options);

/// Gets each credential that the profile only names, from the environment variable of that name or
/// else from the person at the terminal. Throws InputError if one is still lacking.
void ask_for_credentials(model::Profile& profile);

}  // namespace mitibench::cli
