// Temperature, throttling, energy and steal time over a run.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "model/sensors.h"
#include "os/hardware/clock.h"

namespace mitibench::os {

/// What the sensors show at one moment. Counters are listed by any name that stays the same.
struct SensorReading {
  /// It starts again from 0 when it reaches its range.
  struct EnergyCounter {
    double joules = 0;
    double range_joules = 0;
  };

  double time_s = 0;  ///< since any fixed moment
  std::optional<double> celsius;
  std::map<std::string, std::int64_t> throttle_counts;
  std::map<std::string, EnergyCounter> energy;  ///< one for each CPU package
  std::optional<MachineTime> machine_time;
};

/// This machine's sensors. Windows offers only the energy.
SensorReading read_sensors();
/// Only the time and the energy, which is quicker.
SensorReading read_energy();

/// The temperature of the hottest CPU package; nothing if the OS does not say.
std::optional<double> cpu_celsius();

/// Sums up the readings of one run.
class SensorLog {
 public:
  /// Takes the first reading.
  explicit SensorLog(std::function<SensorReading()> source = read_sensors);

  /// Takes another reading, from a few small files for each CPU. Call it between trials, at least
  /// once a minute so that no wrap of an energy counter is missed, and once more at the end.
  void read();
  /// The same, unless the latest reading is less than a second old.
  void read_if_due();
  /// From the first reading to the latest.
  [[nodiscard]] model::Sensors summary() const;

 private:
  std::function<SensorReading()> source_;
  SensorReading first_;
  SensorReading latest_;
  std::chrono::steady_clock::time_point due_;
  std::optional<double> peak_celsius_;
  std::optional<double> joules_ = 0.0;  ///< nothing once any part of it is unknown
};

}  // namespace mitibench::os
