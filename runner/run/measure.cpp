#include "run/measure.h"

#include <fmt/format.h>

#include "figures/blind_spot.h"
#include "model/result_lines.h"
#include "os/capture/capture.h"
#include "os/files.h"
#include "os/hardware/sensors.h"
#include "os/process/interrupt.h"
#include "os/system.h"
#include "run/advice.h"
#include "run/conditions.h"
#include "run/cooling.h"
#include "run/progress.h"
#include "run/rounds.h"
#include "store/result.h"
#include "store/result_writer.h"
#include "text/error.h"
#include "text/unicode.h"

namespace mitibench::run {
namespace {

/// The working folder, the home folder and the temporary one, in that order.
std::vector<std::filesystem::path> spare_folders() {
  std::error_code ignored;
  std::vector folders{std::filesystem::current_path(ignored), text::to_path(os::home_folder()),
                      std::filesystem::temp_directory_path(ignored)};
  std::erase(folders, std::filesystem::path());
  return folders;
}

model::Warning lost_file_warning(const std::filesystem::path& file,
                                 const store::SavedResult& saved) {
  const std::string loss = fmt::format("The run could not be kept in {}, because {}.",
                                       text::to_utf8(file), saved.problem);
  if (saved.file.empty()) {
    return {std::string(model::kNotSaved), loss + " No other folder would take it either.",
            "Keep the figures that are printed here, and measure again."};
  }
  return {std::string(model::kSavedElsewhere),
          fmt::format("{} It is saved in {} instead.", loss, text::to_utf8(saved.file)),
          "Move it to where your other results are."};
}

/// Returns whether the rounds ended without an interrupt.
bool measure_and_advise(const model::Schedule& schedule, model::Conditions conditions,
                        Recorder& recorder) {
  conditions.state = recorder.run().state;
  for (const model::Warning& warning : advise(conditions)) recorder.warn(warning, "");
  os::SensorLog sensors;
  trial::ProcessWorker worker;
  TerminalProgress progress;
  Undisturbed undisturbed(lookout_here(recorder.run().evidence), worker, recorder, progress);
  bool complete = true;
  try {
    measure_rounds(schedule, os::capture_mitigations(), worker, recorder, progress, undisturbed,
                   [&] { sensors.read_if_due(); });
  } catch (const os::Interrupted&) {
    progress.note("Interrupted. The trials that finished are kept.");
    complete = false;
  }
  sensors.read();
  conditions.sensors = sensors.summary();
  undisturbed.finish(conditions.sensors);
  recorder.add(conditions.sensors);
  conditions.noise = noise_in(recorder.run());
  // A control that lost its CPU shows what the counts of other programs miss, such as a quota.
  if (conditions.sensors.other_cpus) conditions.cpu_share = cpu_share_in(recorder.run(), schedule);
  for (const model::Warning& warning : advise(conditions)) recorder.warn(warning, "");
  for (const auto& [index, warning] : figures::blind_spots_of(recorder.run()))
    recorder.warn(warning, recorder.run().cases[index].name);
  return complete;
}

}  // namespace

void require_writable(const std::filesystem::path& folder, const char* flag) {
  try {
    std::filesystem::create_directories(folder);
    os::create_scratch(folder);
  } catch (const std::system_error& error) {
    throw text::InputError(fmt::format("cannot write in the folder {}: {}; choose another with {}",
                                       text::to_utf8(folder), error.code().message(), flag));
  }
}

model::Run measure_run(const MachineLock& /*lock*/, const model::Schedule& schedule,
                       const RunSettings& settings, const std::vector<model::Warning>& warnings) {
  wait_until_cool();
  model::Conditions conditions;
  for (const model::ScratchFile& file : schedule.scratch) {
    conditions.drives.push_back(schedule.jobs[file.job].item.spec.drive);
  }
  model::Run header = open_run(schedule, settings);
  const auto file = settings.out / (header.id + std::string(store::kResultExtension));
  store::ResultWriter writer(file, model::opening_lines(header));
  Recorder recorder(std::move(header), [&](std::string_view line) { writer.append(line); });
  for (const model::Warning& warning : warnings) recorder.warn(warning, "");
  const bool complete = measure_and_advise(schedule, std::move(conditions), recorder);

  const store::SavedResult saved = writer.close(complete, spare_folders());
  model::Run run = std::move(recorder).take();
  run.complete = complete;
  run.file = text::to_utf8(saved.file);
  if (!saved.problem.empty()) {
    run.warnings.push_back(lost_file_warning(file, saved));
    tell(run.warnings.back().message);
  }
  return run;
}

}  // namespace mitibench::run
