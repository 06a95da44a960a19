#include "run/watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "text/units.h"

namespace mitibench::run {
namespace {

/// Over this time, the error of a tick is a small part of one CPU.
constexpr double kShortestLookS = 0.25;
/// A profile that has nothing to watch spends a hundredth of its time on idle looks.
constexpr double kOldestLookS = 100 * kShortestLookS;
/// A laptop's firmware can take milliseconds to say whether it is on battery.
constexpr double kSettingsEveryS = 2;

constexpr double kBusyBytesPerS = 10e6;
constexpr double kStarved = 0.25;

/// Empty if no program took as much as a twentieth of a second.
std::string busiest_between(const ProgramTimes& before, const ProgramTimes& after) {
  os::ProgramTime busiest{"", 0.05};
  for (const auto& [id, program] : after) {
    const auto earlier = before.find(id);
    const double cpu_s = program.cpu_s - (earlier == before.end() ? 0 : earlier->second.cpu_s);
    if (cpu_s > busiest.cpu_s) busiest = {program.name, cpu_s};
  }
  return busiest.name;
}

}  // namespace

Load& Load::operator+=(const Load& more) {
  seconds += more.seconds;
  cpu_s += more.cpu_s;
  disk_bytes += more.disk_bytes;
  stolen_s += more.stolen_s;
  wanted_s += more.wanted_s;
  return *this;
}

std::optional<model::Warning> spoiler_in(const Load& load, int cpus) {
  // An eighth of a small machine moves the figures of all its threads. On a machine of any size,
  // one thread that never rests can use up the caches and the memory's bandwidth.
  const double most_cpus = std::min(cpus / 8.0, 0.75);
  if (const double busy = load.cpu_s / load.seconds; busy > std::max(most_cpus, 0.25)) {
    return model::Warning{"background_load",
                          fmt::format("Other programs were keeping {:.1f} CPUs busy.", busy),
                          "Close them, and let updates and indexing finish."};
  }
  if (const double rate = load.disk_bytes / load.seconds; rate > kBusyBytesPerS) {
    return model::Warning{
        "disk_load",
        fmt::format("Other programs were reading or writing {:.0f} MB a second.", rate / 1e6),
        "Close them, and let downloads, backups and scans finish."};
  }
  if (const double share = load.stolen_s / std::max(load.wanted_s, load.seconds);
      share > kStarved) {
    return model::Warning{
        "starved",
        fmt::format("The host was keeping this guest's CPUs waiting for {:.0f}% of their time.",
                    share * 100),
        "Measure when the host is quieter, or give the guest CPUs of its own."};
  }
  return std::nullopt;
}

Watch::Watch(Lookout lookout) : lookout_(std::move(lookout)), reading_(lookout_.activity()) {}

std::optional<Load> Watch::load_since_last_reading() {
  const auto before = std::exchange(reading_, lookout_.activity());
  if (!before || !reading_) return std::nullopt;
  const os::Activity& after = *reading_;
  const double all_cpu_s = after.programs_cpu_s - before->programs_cpu_s;
  const double stolen_s = after.stolen_s - before->stolen_s;
  const double all_bytes = std::max(after.disk_bytes - before->disk_bytes, 0.0);
  unwritten_bytes_ =
      std::max(unwritten_bytes_ + after.own_written_bytes - before->own_written_bytes, 0.0);
  const double own_bytes = std::min(unwritten_bytes_, all_bytes);
  unwritten_bytes_ -= own_bytes;
  return Load{.seconds = after.time_s - before->time_s,
              .cpu_s = all_cpu_s - (after.own_cpu_s - before->own_cpu_s),
              .disk_bytes = all_bytes - own_bytes,
              .stolen_s = stolen_s,
              .wanted_s = all_cpu_s + stolen_s};
}

std::optional<Load> Watch::load_during(const std::function<void()>& work) {
  load_since_last_reading();
  work();
  const auto load = load_since_last_reading();
  if (load) recent_.push_front({*load, reading_.value().time_s});
  return load;
}

Load Watch::recent_load() const {
  Load load;
  for (const Stretch& stretch : recent_) {
    if (load.seconds >= kShortestLookS || recent_.front().end_s - stretch.end_s > kOldestLookS)
      break;
    load += stretch.load;
  }
  return load;
}

std::optional<model::Warning> Watch::changed_setting() {
  if (const double now_s = reading_.value().time_s;
      changed_setting_ || now_s - settings_read_s_ >= kSettingsEveryS) {
    changed_setting_ = lookout_.changed_setting();
    settings_read_s_ = now_s;
  }
  return changed_setting_;
}

std::optional<model::Warning> Watch::over(const std::function<void()>& work) {
  if (!lookout_.is_emulated) return spoiler_during(work);
  work();
  return spoiler_during([] {});
}

std::optional<model::Warning> Watch::spoiler_during(const std::function<void()>& work) {
  const auto load = load_during(work);
  if (!load) return std::nullopt;
  latest_ = *load;
  if (const double lacking_s = kShortestLookS - recent_load().seconds; lacking_s > 0)
    latest_ += load_during([&] { lookout_.sleep(lacking_s); }).value_or(Load());
  if (auto setting = changed_setting()) return setting;
  return spoiler_in(recent_load(), lookout_.cpus);
}

bool Watch::wait_until_quiet(double limit_ns, int quiet_seconds, Progress& progress) {
  bool told = false;
  int quiet_s = 0;
  for (int waited_s = 1; waited_s * 1e9 <= limit_ns && quiet_s < quiet_seconds; ++waited_s) {
    if (!reading_) return true;
    const ProgramTimes before = told ? ProgramTimes() : lookout_.programs();
    const auto spoiler = spoiler_during([&] { lookout_.sleep(1); });
    quiet_s = spoiler ? 0 : quiet_s + 1;
    if (!spoiler || std::exchange(told, true)) continue;
    const std::string busiest = busiest_between(before, lookout_.programs());
    progress.note(fmt::format("{} {}Waiting up to {} for that to end. {}", spoiler->message,
                              busiest.empty() ? "" : "The busiest program is " + busiest + ". ",
                              text::format_duration(std::floor(limit_ns / 1e9) * 1e9),
                              spoiler->remedy));
  }
  return quiet_s >= quiet_seconds;
}

}  // namespace mitibench::run
