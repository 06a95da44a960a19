#include "run/undisturbed.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/power.h"
#include "text/strings.h"

namespace mitibench::run {
namespace {

/// A machine that stays busy for this long is taken to be always busy.
constexpr double kLongestWaitNs = 30e9;
constexpr double kLeastPatienceNs = 10e9;
/// The medians and trimmed means of the trials withstand this share of bad rounds.
constexpr double kBearableShare = 0.2;
constexpr double kSomeCpus = 0.15;

}  // namespace

/// Half of the run's time may be lost, and no wait goes beyond its end.
double Undisturbed::patience_ns() const {
  const double elapsed_ns = clock_.now_ns() - start_ns_;
  const auto limit_ns = recorder_.run().max_time_ns;
  const double left_ns = limit_ns ? std::min(*limit_ns / 2 - lost_ns_, *limit_ns - elapsed_ns)
                                  : std::max(elapsed_ns / 2, kLeastPatienceNs) - lost_ns_;
  return std::min(left_ns, kLongestWaitNs);
}

void Undisturbed::round(const std::function<void()>& measure) {
  for (;; ++repeated_rounds_) {
    const double begun_ns = clock_.now_ns();
    const auto spoiler = watch_.over(measure);
    const Load load = watch_.latest();
    if (spoiler && !gave_up_) {
      const bool quiet = watch_.wait_until_quiet(patience_ns(), 1, progress_);
      lost_ns_ += clock_.now_ns() - begun_ns;
      if (quiet) continue;
    }
    gave_up_ = spoiler.has_value();
    kept_ += load;
    ++rounds_;
    if (!spoiler) return;
    ++spoiled_rounds_;
    spoilers_.insert_or_assign(spoiler->code, *spoiler);
    // The warning is stored as soon as it is due, since the run may be killed before its end.
    warn_if_spoiled(std::max(rounds_, recorder_.run().rounds));
    return;
  }
}

void Undisturbed::once(const std::string& case_name, const std::function<void()>& measure) {
  const auto spoiler = watch_.over(measure);
  if (!spoiler) {
    kept_ += watch_.latest();
    return;
  }
  const model::Warning warning{
      std::string(model::kDisturbed),
      fmt::format("{} So this run's {} does not count.", spoiler->message, case_name),
      spoiler->remedy};
  recorder_.warn(warning, case_name);
  for (const model::Case& item : recorder_.run().cases) {
    if (model::is_power(item)) recorder_.warn(warning, item.name);
  }
}

void Undisturbed::warn_if_spoiled(int rounds) {
  if (spoiled_rounds_ <= kBearableShare * rounds) return;
  for (const auto& [code, spoiler] : spoilers_) {
    if (std::ranges::count(recorder_.run().warnings, code, &model::Warning::code) == 0)
      recorder_.warn(spoiler, "");
  }
}

void Undisturbed::finish(model::Sensors& sensors) {
  if (kept_.seconds == 0) {
    if (rounds_ == 0) return;
    recorder_.warn({"not_watched", "What other programs did during the run could not be watched.",
                    "Make sure yourself that the machine is idle."},
                   "");
    return;
  }
  warn_if_spoiled(rounds_);
  sensors.other_cpus = std::max(kept_.cpu_s / kept_.seconds, 0.0);
  sensors.other_bytes_per_s = kept_.disk_bytes / kept_.seconds;
  sensors.repeated_rounds = repeated_rounds_;
  sensors.spoiled_rounds = spoiled_rounds_;
  if (spoiled_rounds_ > kBearableShare * rounds_) return;
  if (spoiled_rounds_ == 0 && sensors.other_cpus < kSomeCpus) return;
  recorder_.warn(
      {"some_load",
       spoiled_rounds_ > 0
           ? fmt::format("The machine was disturbed in {} of the {} rounds.", spoiled_rounds_,
                         rounds_)
           : fmt::format("Other programs kept {:.1f} CPUs busy.", sensors.other_cpus.value()),
       "Close other programs for closer figures."},
      "");
}

}  // namespace mitibench::run
