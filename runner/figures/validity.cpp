#include "figures/validity.h"

#include <algorithm>
#include <array>

namespace mitibench::figures {
namespace {

constexpr auto kSpoiling = std::to_array<std::string_view>(
    {"background_load", "disk_load", "starved", "power_changed", "drive_busy"});
constexpr auto kRoughening = std::to_array<std::string_view>(
    {"guest", "emulated", "steal_time", "some_load", "cpu_quota", "battery", "power_saving",
     "throttled", "noisy", "never_calm", "not_watched", model::kDisturbed});

void add_reason(Validity& validity, Grade grade, const std::string& reason) {
  if (grade > validity.grade) validity = {grade};
  if (grade == validity.grade) validity.reasons.insert(reason);
}

}  // namespace

std::string_view to_text(Grade grade) {
  constexpr std::array kGrades{"good", "rough", "spoiled"};
  return kGrades.at(static_cast<std::size_t>(grade));
}

Validity validity_of(const model::Run& run) {
  Validity validity;
  for (const model::Warning& warning : run.warnings) {
    if (std::ranges::count(kSpoiling, warning.code) > 0)
      add_reason(validity, Grade::spoiled, warning.code);
    if (std::ranges::count(kRoughening, warning.code) > 0)
      add_reason(validity, Grade::rough, warning.code);
  }
  if (run.imported) add_reason(validity, Grade::rough, "not_watched");
  if (!run.complete) add_reason(validity, Grade::rough, std::string(model::kIncomplete));
  return validity;
}

std::vector<const model::Run*> runs_that_count(std::span<const model::Run* const> side) {
  std::vector<const model::Run*> runs(side.begin(), side.end());
  std::set<std::string_view> machines_with_sound_runs;
  for (const model::Run* run : side) {
    if (!is_spoiled(run)) machines_with_sound_runs.insert(run->machine);
  }
  std::erase_if(runs, [&](const model::Run* run) {
    return is_spoiled(run) && machines_with_sound_runs.contains(run->machine);
  });
  return runs;
}

Validity validity_of(std::span<const model::Run* const> side) {
  Validity worst;
  for (const model::Run* run : runs_that_count(side)) {
    const Validity own = validity_of(*run);
    for (const std::string& reason : own.reasons) add_reason(worst, own.grade, reason);
  }
  return worst;
}

}  // namespace mitibench::figures
