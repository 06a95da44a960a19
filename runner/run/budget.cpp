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
  double least_share = 0;
  for (const model::PlannedCase& job : schedule.jobs) {
    preparation += set_up_bytes(job, schedule.profile.rounds);
    if (bytes_per_step(job) == 0) continue;
    shares += static_cast<double>(job.item.spec.variants.size()) * (schedule.profile.rounds + 1);
    // Twice the minimum leaves room for a warm-up.
    least_share =
        std::max(least_share, 2 * bytes_per_step(job) * static_cast<double>(job.needs.minimum_ops));
  }

  const auto budget = static_cast<double>(schedule.profile.write_budget_bytes);
  if (const double least = preparation + shares * least_share; budget < least) {
    throw text::InputError(fmt::format(
        "the profile {} must write at least {} ({} of it for scratch files), but its write_budget "
        "is {}; raise write_budget, or lower file_size or the rounds",
        schedule.profile.name, text::format_bytes(least), text::format_bytes(preparation),
        text::format_bytes(budget)));
  }
  for (model::PlannedCase& job : schedule.jobs) {
    if (bytes_per_step(job) == 0) continue;
    job.ops_limit =
        static_cast<std::uint64_t>((budget - preparation) / shares / bytes_per_step(job));
  }
  schedule.write_limit_bytes = static_cast<std::uint64_t>(shares > 0 ? budget : preparation);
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
