#include "run/rounds.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "os/process/interrupt.h"
#include "run/calibration.h"
#include "run/cooling.h"
#include "run/pricing.h"
#include "run/stopping.h"
#include "run/sustained.h"

namespace mitibench::run {
namespace {

class Rounds {
 public:
  Rounds(const model::Schedule& schedule, const model::Strings& mitigations, trial::Worker& worker,
         Recorder& recorder, Progress& progress, Undisturbed& undisturbed)
      : schedule_(schedule),
        worker_(worker),
        recorder_(recorder),
        progress_(progress),
        undisturbed_(undisturbed),
        runner_(mitigations, worker, recorder, progress),
        pricer_(schedule, runner_, recorder) {}

  void measure(const std::function<void()>& read_sensors) {
    calibration_ = calibrate(schedule_, runner_, recorder_, progress_);
    pricer_.calibrate();
    for (int round = 0;; ++round) {
      const NextRound next = next_round(recorder_.run(), round, elapsed_ns(), round_time_by_case());
      if (const auto* reason = std::get_if<model::StopReason>(&next)) {
        pricer_.finish();
        finish({*reason, round});
        measure_sustained_cases(read_sensors);
        return;
      }
      measure_round(round, std::get<0>(next));
      pricer_.add_pairs();
      read_sensors();
    }
  }

 private:
  /// The time of the sustained cases counts from the start, so that the rounds leave it free.
  [[nodiscard]] double elapsed_ns() const {
    return worker_.now_ns() - start_ns_ + schedule_.sustained_ns();
  }

  [[nodiscard]] std::size_t case_of(const Slot& slot) const {
    return static_cast<std::size_t>(slot.job - schedule_.jobs.data());
  }

  [[nodiscard]] std::vector<double> round_time_by_case() const {
    std::vector<double> times(schedule_.jobs.size());
    for (const Slot& slot : calibration_.slots)
      times[case_of(slot)] += slot.dropped ? 0 : slot.expected_ns;
    return times;
  }

  void measure_round(int round, const std::vector<std::size_t>& cases) {
    std::vector<Slot*> order;
    for (Slot& slot : calibration_.slots) {
      if (!slot.dropped && std::ranges::count(cases, case_of(slot)) > 0) order.push_back(&slot);
    }
    std::ranges::shuffle(order, runner_.random());
    double round_ns = 0;
    for (const Slot* slot : order) round_ns += slot->expected_ns;
    left_ns_ = round_ns * (recorder_.run().max_rounds.value_or(schedule_.profile.rounds) - round);
    // What a drive, a virus scanner or a user's command does for a trial cannot be told from the
    // work of other programs. Those trials are not watched, and follow the others so that they
    // start on a quiet machine.
    const auto unwatched = std::stable_partition(order.begin(), order.end(), [](const Slot* slot) {
      const model::Requirements& needs = slot->job->needs;
      return !needs.device_bound && !needs.unpinned && needs.work_folder_bytes == 0 &&
             needs.bytes_written_per_op == 0;
    });
    measure_watched({order.begin(), unwatched}, round);
    for (Slot* slot : std::span(unwatched, order.end()))
      runner_.record(*slot, round, measure_trial(*slot, round));
  }

  /// The trials are recorded only when it is known that they will not be measured again.
  void measure_watched(std::span<Slot* const> slots, int round) {
    std::vector<std::optional<trial::Reply>> replies(slots.size());
    const auto record = [&] {
      for (std::size_t i = 0; i < slots.size(); ++i) {
        if (const auto& reply = replies[i]) runner_.record(*slots[i], round, *reply);
      }
    };
    const double left_ns = left_ns_;
    try {
      undisturbed_.round([&] {
        left_ns_ = left_ns;
        for (std::size_t i = 0; i < slots.size(); ++i) {
          // A failure stands, or a second try would hide it.
          if (auto& reply = replies[i]; !reply || reply->ok())
            reply = measure_trial(*slots[i], round);
        }
      });
    } catch (const os::Interrupted&) {
      record();
      throw;
    }
    record();
  }

  /// A trial that was far shorter than planned is measured again with new counts.
  trial::Reply measure_in_full(Slot& slot) {
    constexpr int kMostTries = 5;
    for (int tries = 0; tries < kMostTries; ++tries) {
      trial::Reply reply = runner_.measure(slot);
      if (!reply.ok() || !recalibrate_if_short(slot, reply, runner_, schedule_.profile.rounds))
        return reply;
    }
    slot.dropped = true;
    return trial::refused(
        {model::Status::failed,
         "it keeps ending far sooner than planned, however many operations it is given"});
  }

  trial::Reply measure_trial(Slot& slot, int round) {
    show_progress(slot, round, left_ns_);
    left_ns_ -= slot.expected_ns;
    const double begun_ns = worker_.now_ns();
    trial::Reply reply = measure_in_full(slot);
    const double took_ns = worker_.now_ns() - begun_ns;
    measuring_ns_ += took_ns;
    slot.expected_ns = slot.measured ? std::midpoint(slot.expected_ns, took_ns) : took_ns;
    // A case that hung is not tried again, since it would use up its whole timeout in every round.
    slot.dropped |= reply.hung || reply.trial.status == model::Status::skipped;
    // A case that worked earlier cannot be unsupported here, so a later skip counts as a failure.
    if (!reply.ok() && slot.measured) reply.trial.status = model::Status::failed;
    slot.measured = slot.measured || reply.ok();
    return reply;
  }

  /// With a precision the end is not known, so the time that is allowed is shown instead.
  void show_progress(const Slot& next, int round, double left_ns) {
    const model::Run& run = recorder_.run();
    const double allowed_ns = std::max(run.max_time_ns.value_or(HUGE_VAL) - elapsed_ns(), 0.0);
    const bool fixed = run.precisions.empty();
    left_ns = fixed || !run.max_time_ns ? std::min(left_ns, allowed_ns) : allowed_ns;
    progress_.update(measuring_ns_ / std::max(measuring_ns_ + left_ns, 1.0), left_ns,
                     fixed ? fmt::format("round {} of {}, {}", round + 1, run.rounds, next.name())
                           : fmt::format("round {}, {}", round + 1, next.name()));
  }

  void measure_sustained_cases(const std::function<void()>& read_sensors) {
    for (const model::PlannedCase& job : schedule_.jobs) {
      if (!job.is_sustained()) continue;
      wait_until_cool();
      const Heating heating;
      undisturbed_.once(job.item.spec.name,
                        [&] { measure_sustained(schedule_, job, runner_, recorder_, progress_); });
      read_sensors();
    }
  }

  void finish(const model::Stop& stop) {
    if (recorder_.run().stopping_rule().is_fixed()) return;
    recorder_.stop(stop);
    for (const model::Warning& warning : stopping_warnings(recorder_.run()))
      recorder_.warn(warning, "");
  }

  const model::Schedule& schedule_;
  trial::Worker& worker_;
  Recorder& recorder_;
  Progress& progress_;
  Undisturbed& undisturbed_;
  TrialRunner runner_;
  Pricer pricer_;
  Calibration calibration_;
  double start_ns_ = worker_.now_ns();
  double measuring_ns_ = 0;
  double left_ns_ = 0;  ///< what the rest of the profile's rounds should take
};

}  // namespace

void measure_rounds(const model::Schedule& schedule, const model::Strings& mitigations,
                    trial::Worker& worker, Recorder& recorder, Progress& progress,
                    Undisturbed& undisturbed, const std::function<void()>& read_sensors) {
  Rounds(schedule, mitigations, worker, recorder, progress, undisturbed).measure(read_sensors);
}

}  // namespace mitibench::run
