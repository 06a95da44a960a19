#include "run/calibration.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "os/files.h"
#include "run/budget.h"
#include "run/schedule.h"
#include "text/unicode.h"
#include "text/units.h"

namespace mitibench::run {
namespace {

/// One untimed operation in this many comes before the timed ones.
constexpr double kWarmUpShare = 20;

/// The lengths of a slice, in the order in which they are tried. The first is short enough to fall
/// between a neighbour's bursts and between steps of the clock. The others are for work in which
/// each call has a cost of its own.
constexpr std::array kSliceNs{80e3, 400e3, 2e6};
constexpr double kLongestSliceNs = 4e6;
/// About how long the two witnesses take. It comes out of the trial's time.
constexpr double kWitnessNs = 12e3;
constexpr double kFewestSlices = 16;
constexpr double kMostStretch = 3;
constexpr double kMostSlices = 100'000;

double wanted_ops(const Slot& slot) {
  // A multiple of the minimum holds whole laps of a ring, and whole turns of a mix.
  const auto minimum = static_cast<double>(slot.request.minimum_ops);
  return std::clamp(std::round(slot.request.trial_time_ns / slot.step_ns / minimum) * minimum,
                    minimum, 0x1p62);
}

/// A workload that names a minimum is warmed up for at least that many operations. Otherwise the
/// slower of two sides, which does fewer operations, could be the only one to start cold.
double warm_up_for(const Slot& slot, double ops) {
  const auto minimum = static_cast<double>(slot.request.minimum_ops);
  return std::max(std::floor(ops / kWarmUpShare), minimum > 1 ? minimum : 0);
}

double wanted_bytes(const Slot& slot) {
  return (wanted_ops(slot) + warm_up_for(slot, wanted_ops(slot))) * bytes_per_step(*slot.job);
}

/// A witness speaks only for the CPU that it runs on, so only work on that one CPU is sliced.
bool is_bound_to_one_cpu(const model::PlannedCase& job) {
  const model::Requirements& needs = job.needs;
  return job.item.spec.threads == 1 && !needs.device_bound && !needs.unpinned &&
         (!needs.other_processes || needs.same_cpu) && !needs.own_timeout && needs.unit.empty() &&
         needs.scratch_bytes == 0 &&
         (needs.bytes_written_per_op == 0 || needs.work_folder_bytes > 0);
}

/// The slot's request with its trial cut into slices of about that length; nothing if they do not
/// fit.
std::optional<trial::Request> in_slices(const Slot& slot, double wanted_ns) {
  trial::Request request = slot.request;
  const double minimum_ns = slot.step_ns * static_cast<double>(request.minimum_ops);
  const double multiple = std::max(std::round(wanted_ns / minimum_ns), 1.0);
  const double slice_ns = multiple * minimum_ns;
  const double allowed_ops = slot.allowed_ops - static_cast<double>(request.warm_up_ops);
  double fitting = std::round(request.trial_time_ns / (slice_ns + kWitnessNs));
  // Work that cannot be cut finer gets a longer trial, so that a slow machine counts cycles too.
  if (minimum_ns > wanted_ns && kMostStretch * fitting >= kFewestSlices)
    fitting = std::max(fitting, kFewestSlices);
  const double slices = std::min(
      fitting, std::floor(allowed_ops / multiple / static_cast<double>(request.minimum_ops)));
  if (slices < kFewestSlices || slices > kMostSlices || slice_ns > kLongestSliceNs)
    return std::nullopt;
  request.slice_ops = static_cast<std::uint64_t>(multiple) * request.minimum_ops;
  request.ops = static_cast<std::uint64_t>(slices) * request.slice_ops;
  return request;
}

/// Gives the slot's request the counts that fill a whole trial, or that its budget allows.
void fix_counts(Slot& slot) {
  double ops = wanted_ops(slot);
  if (ops + warm_up_for(slot, ops) > slot.allowed_ops)
    ops = slot.allowed_ops - warm_up_for(slot, slot.allowed_ops);
  trial::Request& request = slot.request;
  request.step = trial::Step::measure;
  request.ops = static_cast<std::uint64_t>(ops);
  request.slice_ops = 0;
  request.warm_up_ops = static_cast<std::uint64_t>(warm_up_for(slot, ops));
  slot.expected_ns = slot.step_ns * static_cast<double>(request.ops + request.warm_up_ops) + 5e6;
}

/// The shortest length of a slice that leaves the case's time as it is; 0 if there is none.
double slice_length_for(Slot& slot, TrialRunner& runner) {
  constexpr double kLongestCheckNs = 10e9;
  if (!is_bound_to_one_cpu(*slot.job)) return 0;
  for (const double slice_ns : kSliceNs) {
    auto check = in_slices(slot, slice_ns);
    if (!check || check->check_ops <= check->warm_up_ops) continue;
    check->step = trial::Step::check_slices;
    const trial::Reply reply = runner.ask(*check, slot.job->item.timeout_ns + kLongestCheckNs);
    if (bytes_per_step(*slot.job) > 0)
      slot.request.check_ops = reply.ok() ? check->check_ops - reply.spent_ops : 0;
    if (reply.slices_agree) return slice_ns;
  }
  return 0;
}

void cut_into_slices(Slot& slot, double slice_ns) {
  if (slice_ns > 0) slot.request = in_slices(slot, slice_ns).value_or(slot.request);
}

double step_ns_in(const trial::Reply& reply, const Slot& slot) {
  return std::max(reply.wall_ns, reply.trial.elapsed_ns) / static_cast<double>(reply.trial.ops) *
         slot.job->item.spec.threads;
}

class Calibrator {
 public:
  Calibrator(const model::Schedule& schedule, TrialRunner& runner, Recorder& recorder,
             Progress& progress)
      : schedule_(schedule), runner_(runner), recorder_(recorder), progress_(progress) {}

  Calibration calibrate_all() && {
    for (const model::ScratchFile& file : schedule_.scratch) prepare(file);
    progress_.step("Calibrating");
    for (const model::PlannedCase& job : schedule_.jobs) {
      for (const model::Warning& warning : job.warnings)
        recorder_.warn(warning, job.item.spec.name);
      if (job.is_sustained()) continue;
      written_bytes_ += set_up_bytes(job, schedule_.profile.rounds);
      for (const model::Variant& variant : schedule_.profile.variants) {
        if (std::ranges::count(job.item.spec.variants, variant.name) > 0) add_slot(job, variant);
      }
    }
    share_writes();
    slice_where_possible();
    return std::move(result_);
  }

 private:
  void prepare(const model::ScratchFile& file) {
    const auto bytes = static_cast<double>(file.bytes);
    progress_.step(fmt::format("Writing a scratch file of {} in {}", text::format_bytes(bytes),
                               text::to_utf8(file.folder)));
    written_bytes_ += bytes;
    os::Handle& scratch = result_.scratch_files.emplace_back();
    trial::Reply& reply = prepared_.emplace_back();
    try {
      scratch = os::create_scratch(file.folder);
    } catch (const std::system_error& error) {
      reply = trial::refused(
          {model::Status::failed, "cannot create the scratch file: " + error.code().message()});
      return;
    }
    const model::PlannedCase& job = schedule_.jobs[file.job];
    trial::Request request = request_for(job);
    request.step = trial::Step::prepare;
    request.handles = {scratch.get()};
    constexpr double kSlowestNsPerByte = 1000;  // 1 MB/s, a poor memory card
    reply = runner_.ask(request, job.item.timeout_ns + 10e9 + bytes * kSlowestNsPerByte);
    if (!reply.ok()) scratch.reset();  // gives a full disk its space back at once
  }

  trial::Reply give_work_folder(Slot& slot) {
    const model::PlannedCase& job = *slot.job;
    try {
      const auto folder = result_.scratch_folders.try_emplace(job.scratch_folder,
                                                              text::to_path(job.scratch_folder));
      slot.request.work_folder = text::to_utf8(folder.first->second.path());
    } catch (const std::system_error& error) {
      return trial::refused({model::Status::skipped,
                             "the scratch folder cannot be written: " + error.code().message()});
    }
    if (bytes_per_step(job) > 0) slot.request.check_ops = check_ops(job);
    return {};
  }

  void add_slot(const model::PlannedCase& job, const model::Variant& variant) {
    Slot slot{&job, &variant, request_for(job)};
    slot.request.step = trial::Step::calibrate;
    slot.request.mitigate = variant.mitigate;
    slot.request.ops = job.ops_limit;
    trial::Reply reply = job.refusal ? trial::refused(*job.refusal) : trial::Reply();
    if (job.scratch) {
      reply = prepared_[*job.scratch];
      slot.request.handles = {result_.scratch_files[*job.scratch].get()};
      runner_.record_warnings(slot, reply);
    }
    if (reply.ok() && job.needs.work_folder_bytes > 0) reply = give_work_folder(slot);
    if (reply.ok()) {
      reply = runner_.measure(slot);
      // A calibration that failed may have used all that it was allowed.
      const double ops = reply.ok() ? static_cast<double>(reply.spent_ops)
                                    : static_cast<double>(job.ops_limit) * job.item.spec.threads;
      written_bytes_ += ops * static_cast<double>(job.needs.bytes_written_per_op);
    }
    if (!reply.ok()) {
      runner_.record(slot, std::nullopt, reply);
      return;
    }
    slot.step_ns = step_ns_in(reply, slot);
    result_.slots.push_back(std::move(slot));
  }

  /// Shares what is left of the write budget among the trials that write.
  void share_writes() {
    // Each trial gets the least that it needs, and a fair share of what it wants beyond that.
    double left = (static_cast<double>(schedule_.profile.write_budget_bytes) - written_bytes_) /
                  schedule_.profile.rounds;
    const auto extra_of = [](const Slot& slot) {
      return std::max(std::min(wanted_bytes(slot), most_bytes(*slot.job)) - least_bytes(*slot.job),
                      0.0);
    };
    std::vector<double> wants;
    for (const Slot& slot : result_.slots) {
      left -= least_bytes(*slot.job);
      if (bytes_per_step(*slot.job) > 0) wants.push_back(extra_of(slot));
    }
    const double share = fair_share(wants, std::max(left, 0.0));
    // What the trials leave is shared out too, for one that has to be calibrated again.
    const double spare = std::max(left - std::accumulate(wants.begin(), wants.end(), 0.0), 0.0) /
                         static_cast<double>(std::max<std::size_t>(wants.size(), 1));
    for (Slot& slot : result_.slots) {
      if (const double bytes = bytes_per_step(*slot.job); bytes > 0) {
        const double own = least_bytes(*slot.job) + std::min(share, extra_of(slot) + spare);
        slot.allowed_ops = std::floor(std::min(own, most_bytes(*slot.job)) / bytes);
      }
      fix_counts(slot);
      if (extra_of(slot) <= share) continue;
      recorder_.warn({"shortened", "Trials that write were cut short to keep within write_budget.",
                      "Raise write_budget in the profile for trials of the full trial_time."},
                     slot.job->item.spec.name);
    }
  }

  /// Slices are tried once for each case, under the first of its variants.
  void slice_where_possible() {
    std::map<const model::PlannedCase*, double> lengths;
    for (Slot& slot : result_.slots) {
      if (!lengths.contains(slot.job)) {
        lengths[slot.job] = slice_length_for(slot, runner_);
      } else if (bytes_per_step(*slot.job) > 0) {
        slot.request.check_ops = 0;  // The budget has room for the checks of one variant.
      }
      cut_into_slices(slot, lengths[slot.job]);
    }
  }

  const model::Schedule& schedule_;
  TrialRunner& runner_;
  Recorder& recorder_;
  Progress& progress_;
  Calibration result_;
  std::vector<trial::Reply> prepared_;  ///< in step with the scratch files
  double written_bytes_ = 0;
};

}  // namespace

Calibration calibrate(const model::Schedule& schedule, TrialRunner& runner, Recorder& recorder,
                      Progress& progress) {
  return Calibrator(schedule, runner, recorder, progress).calibrate_all();
}

bool recalibrate_if_short(Slot& slot, const trial::Reply& reply, TrialRunner& runner, int rounds) {
  constexpr std::uint64_t kFarShorter = 8;
  Slot fitted = slot;
  fitted.step_ns = step_ns_in(reply, slot);
  const auto spent_ops = static_cast<double>(slot.request.ops + slot.request.warm_up_ops);
  fitted.allowed_ops -= std::ceil(spent_ops / rounds);
  if (std::min(wanted_ops(fitted), fitted.allowed_ops) < spent_ops * kFarShorter) return false;
  fix_counts(fitted);
  cut_into_slices(fitted, slice_length_for(fitted, runner));
  slot = fitted;
  return true;
}

}  // namespace mitibench::run
