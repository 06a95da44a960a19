#include "run/budget.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text/error.h"
#include "text/unicode.h"
#include "text/units.h"

namespace mitibench::run {

double bytes_per_step(const model::PlannedCase& job) {
  if (job.refusal) return 0;
  return static_cast<double>(job.needs.bytes_written_per_op) * job.item.spec.threads;
}

double least_bytes(const model::PlannedCase& job) {
  // Twice the minimum leaves room for a warm-up.
  return 2 * bytes_per_step(job) * static_cast<double>(job.needs.minimum_ops);
}

double most_bytes(const model::PlannedCase& job) {
  // Hardly any machine is faster, and a limit lets a run say beforehand that it writes little.
  constexpr double kBytesPerNs = 0.4;
  if (job.needs.work_folder_bytes == 0) return HUGE_VAL;
  return std::max(kBytesPerNs * job.item.trial_time_ns, 10 * least_bytes(job));
}

std::uint64_t check_ops(const model::PlannedCase& job) {
  return 512 * job.needs.minimum_ops;
}

double set_up_bytes(const model::PlannedCase& job, int rounds) {
  if (job.refusal || job.needs.work_folder_bytes == 0) return 0;
  // Calibration and the checks open the workload too, and each variant may be calibrated again.
  const auto variants = static_cast<double>(job.item.spec.variants.size());
  return static_cast<double>(job.needs.work_folder_bytes) * variants * (rounds + 5) +
         static_cast<double>(check_ops(job)) * bytes_per_step(job);
}

void share_write_budget(model::Schedule& schedule) {
  double preparation = 0;
  for (const model::ScratchFile& file : schedule.scratch)
    preparation += static_cast<double>(file.bytes);
  double shares = 0;
  double least = 0;
  double most = 0;
  for (const model::PlannedCase& job : schedule.jobs) {
    preparation += set_up_bytes(job, schedule.profile.rounds);
    if (bytes_per_step(job) == 0) continue;
    const auto own =
        static_cast<double>(job.item.spec.variants.size()) * (schedule.profile.rounds + 1);
    shares += own;
    least += own * least_bytes(job);
    most += own * most_bytes(job);
  }
  least += preparation;

  const auto budget = static_cast<double>(schedule.profile.write_budget_bytes);
  if (budget < least) {
    throw text::InputError(fmt::format(
        "the profile {} must write at least {} ({} of it for scratch files), but its write_budget "
        "is {}; raise write_budget, or lower file_size or the rounds",
        schedule.profile.name, text::format_bytes(least), text::format_bytes(preparation),
        text::format_bytes(budget)));
  }
  for (model::PlannedCase& job : schedule.jobs) {
    if (bytes_per_step(job) == 0) continue;
    const double bytes = std::min(least_bytes(job) + (budget - least) / shares, most_bytes(job));
    job.ops_limit = static_cast<std::uint64_t>(bytes / bytes_per_step(job));
  }
  schedule.write_limit_bytes = static_cast<std::uint64_t>(std::min(budget, preparation + most));
}

double fair_share(std::vector<double> wants, double total) {
  std::ranges::sort(wants);
  auto left = static_cast<double>(wants.size());
  for (const double want : wants) {
    if (want * left > total) return total / left;
    total -= want;
    --left;
  }
  return HUGE_VAL;
}

void require_free_space(const model::Schedule& schedule) {
  constexpr double kSpareBytes = 16 << 20;  // for the result and the filesystem's own records
  std::map<std::filesystem::path, double> needed;
  for (const model::ScratchFile& file : schedule.scratch) {
    needed[file.folder] += static_cast<double>(file.bytes);
  }
  for (const auto& [folder, bytes] : needed) {
    std::error_code unknown;
    const auto free = static_cast<double>(std::filesystem::space(folder, unknown).available);
    if (unknown || free >= bytes + kSpareBytes) continue;
    throw text::InputError(fmt::format(
        "not enough space in {}: scratch files need {} and {} is free; free some, lower file_size, "
        "or choose another drive with --scratch",
        text::to_utf8(folder), text::format_bytes(bytes + kSpareBytes), text::format_bytes(free)));
  }
}

void require_free_memory(const model::Schedule& schedule, std::optional<std::uint64_t> free_bytes) {
  for (const model::PlannedCase& job : schedule.jobs) {
    if (job.refusal || job.needs.memory_bytes <= free_bytes.value_or(UINT64_MAX)) continue;
    throw text::InputError(fmt::format(
        "{}: {} needs {} of memory and {} is free; close other programs, lower its size, or leave "
        "it out with --only",
        job.item.where, job.item.spec.name,
        text::format_bytes(static_cast<double>(job.needs.memory_bytes)),
        text::format_bytes(static_cast<double>(free_bytes.value_or(0)))));
  }
}

}  // namespace mitibench::run
