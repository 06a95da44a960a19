#include "cli/commands.h"
#include "cli/output.h"
#include "mitigations/decode.h"
#include "os/capture/capture.h"
#include "report/json/run.h"
#include "report/terminal/state.h"
#include "run/progress.h"
#include "store/state_file.h"
#include "text/unicode.h"

namespace mitibench::cli {

int detect_command(const DetectOptions& options) {
  const model::Evidence evidence = options.from.empty()
                                       ? os::capture_evidence()
                                       : store::read_state(text::to_path(options.from));
  if (!options.save.empty()) {
    const std::string earlier = store::save_evidence(evidence, options.save);
    if (!earlier.empty()) run::tell("Kept the earlier evidence in " + earlier);
    run::tell("Saved the evidence in " + options.save);
  }
  const model::State state = mitigations::decode(evidence);
  if (options.json) {
    print(report::state_json(state));
    return kDone;
  }
  report::TextPage page = new_page();
  report::write_state(page, state);
  print(page);
  return kDone;
}

}  // namespace mitibench::cli
