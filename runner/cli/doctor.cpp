#include "cli/commands.h"
#include "cli/measuring.h"
#include "cli/output.h"
#include "mitigations/decode.h"
#include "os/capture/capture.h"
#include "os/hardware/drive.h"
#include "os/process/interrupt.h"
#include "report/json/documents.h"
#include "report/terminal/overviews.h"
#include "run/advice.h"
#include "run/conditions.h"
#include "run/machine_lock.h"
#include "run/quiet.h"
#include "text/files.h"

namespace mitibench::cli {

int doctor_command(const DoctorOptions& options) {
  os::catch_interrupts();
  const MeasuringOptions measuring{.scratch = options.scratch};
  const run::Plugins plugins = load_plugins({});
  const model::Profile profile = checked_profile(
      profile::parse_yaml("{controls: false, trial_time: 45ms, workloads: cpu.integer}", "doctor"),
      plugins, measuring);
  model::Conditions conditions{mitigations::decode(os::capture_evidence())};
  for (const auto& folder : drives_to_measure(measuring)) {
    conditions.drives.push_back(os::describe_drive(text::nearest_existing(folder)));
  }

  std::vector<model::Warning> warnings = plugins.failures;
  try {
    const run::MachineLock machine_lock;
    const run::Glance glance = run::glance();
    conditions.busy_cpus = glance.busy_cpus;
    if (glance.spoiler) warnings.push_back(*glance.spoiler);
    conditions.noise =
        run::measure_noise(run::make_schedule(profile, scratch_targets(measuring)).jobs.at(0));
  } catch (const model::Refusal& refusal) {
    warnings.push_back({"cannot_measure", "A trial of cpu.integer failed: " + refusal.reason + '.',
                        "Reinstall mitibench, or check that nothing stops it starting workers."});
  }
  for (const model::Warning& warning : run::advise(conditions)) warnings.push_back(warning);

  if (options.json) {
    print(report::checkup_json(conditions, warnings));
  } else {
    report::TextPage page = new_page();
    report::write_checkup(page, conditions, warnings);
    print(page);
  }
  return conditions.noise ? kDone : kFailed;
}

}  // namespace mitibench::cli
