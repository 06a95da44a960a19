#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "mitigations/decode.h"
#include "os/capture/capture.h"
#include "os/process/shell.h"
#include "store/bundled_campaign.h"

namespace mitibench::cli {

int campaign_init_command(const CampaignInitOptions& options) {
  const std::string file =
      store::write_bundled_campaign(options.name, {}, mitigations::decode(os::capture_evidence()));
  print_written(
      {file},
      {fmt::format("Wrote {}, with this machine's state filled in. Read it through, then:", file),
       "  " + os::program_word() + " campaign run " + file},
      options.json);
  return kDone;
}

}  // namespace mitibench::cli
