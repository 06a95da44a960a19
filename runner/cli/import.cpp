#include "cli/commands.h"
#include "cli/runs_output.h"
#include "os/system.h"
#include "profile/meta.h"
#include "run/header.h"
#include "run/measure.h"
#include "run/progress.h"
#include "store/imports.h"
#include "store/privacy.h"
#include "store/state_file.h"
#include "text/unicode.h"

namespace mitibench::cli {

int import_command(const ImportOptions& options) {
  importers::ImportSettings settings{.label = store::publishable(options.label),
                                     .machine = store::publishable(options.machine),
                                     .now_us = run::now_us(),
                                     .home = os::home_folder(),
                                     .columns = options.columns};
  profile::add_meta(options.meta, settings.meta);
  for (auto& [key, value] : settings.meta) value = store::publishable(value);
  if (!options.state.empty()) settings.evidence = store::read_state(text::to_path(options.state));
  const auto imports = store::read_imports(options.files, settings);
  run::require_writable(text::to_path(options.out), "--out");
  const store::SavedImports saved = store::save_imports(imports, text::to_path(options.out));
  for (const std::string& file : saved.known)
    run::tell(file + " has the same figures as an earlier import, so it counts once.");
  print_runs(saved.runs, options.json, true, options.out);
  return kDone;
}

}  // namespace mitibench::cli
