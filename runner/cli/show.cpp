#include "cli/commands.h"
#include "cli/output.h"
#include "cli/runs_output.h"
#include "store/selection.h"

namespace mitibench::cli {

int show_command(const ShowOptions& options) {
  store::Library library;
  std::vector<model::Run> runs;
  for (const model::Run* run : store::all_runs(options.names, options.results, library))
    runs.push_back(*run);
  print_warnings(library.warnings());
  print_runs(runs, options.json, options.all, options.results);
  return kDone;
}

}  // namespace mitibench::cli
