#include "os/hardware/sensors.h"

#include <algorithm>

namespace mitibench::os {
namespace {

/// Nothing if a counter is missing, or if it was reset or may have wrapped unseen.
std::optional<double> joules_between(const SensorReading& earlier, const SensorReading& later) {
  constexpr double kMostWatts = 700;     // No CPU package draws more than this.
  constexpr double kCounterLagS = 0.01;  // A counter is not read at the very time of its reading.
  if (later.energy.empty() || later.energy.size() != earlier.energy.size()) return std::nullopt;
  const double most_joules = kMostWatts * (later.time_s - earlier.time_s + kCounterLagS);
  double total = 0;
  for (const auto& [name, counter] : later.energy) {
    const auto before = earlier.energy.find(name);
    if (before == earlier.energy.end()) return std::nullopt;
    double used = counter.joules - before->second.joules;
    if (used < 0) used += counter.range_joules;
    if (used < 0 || used > most_joules || used + counter.range_joules <= most_joules)
      return std::nullopt;
    total += used;
  }
  return total;
}

/// Every CPU repeats its core's and its package's count, so a sum would count an event many times.
std::optional<std::int64_t> most_throttle_events(const SensorReading& first,
                                                 const SensorReading& last) {
  std::optional<std::int64_t> most;
  for (const auto& [name, count] : last.throttle_counts) {
    const auto before = first.throttle_counts.find(name);
    if (before != first.throttle_counts.end() && count >= before->second)
      most = std::max(most.value_or(0), count - before->second);
  }
  return most;
}

std::optional<double> steal_share_between(const std::optional<MachineTime>& first,
                                          const std::optional<MachineTime>& last) {
  constexpr double kEnoughTicks = 100;
  // A hypervisor that does not report steal time leaves it at 0, which is no proof of none.
  if (!first || !last || last->steal == 0) return std::nullopt;
  const double wanted = (last->total - last->idle) - (first->total - first->idle);
  const double stolen = last->steal - first->steal;
  if (wanted < kEnoughTicks || stolen < 0 || stolen > wanted) return std::nullopt;
  return stolen / wanted;
}

}  // namespace

SensorLog::SensorLog(std::function<SensorReading()> source)
    : source_(std::move(source)),
      first_(source_()),
      latest_(first_),
      peak_celsius_(first_.celsius) {}

void SensorLog::read() {
  SensorReading reading = source_();
  peak_celsius_ = std::max(peak_celsius_, reading.celsius);
  const auto used = joules_between(latest_, reading);
  joules_ = joules_ && used ? std::optional(*joules_ + *used) : std::nullopt;
  latest_ = std::move(reading);
}

void SensorLog::read_if_due() {
  if (std::chrono::steady_clock::now() < due_) return;
  read();
  due_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
}

model::Sensors SensorLog::summary() const {
  model::Sensors sensors{
      .start_celsius = first_.celsius,
      .peak_celsius = peak_celsius_,
      .throttle_events = most_throttle_events(first_, latest_),
      .steal_share = steal_share_between(first_.machine_time, latest_.machine_time)};
  // A guest's energy counter may stand still, and that is not a CPU that uses nothing.
  const double elapsed_s = latest_.time_s - first_.time_s;
  if (joules_ && *joules_ > 0 && elapsed_s > 0) {
    sensors.energy_joules = joules_;
    sensors.mean_watts = *joules_ / elapsed_s;
  }
  return sensors;
}

}  // namespace mitibench::os
