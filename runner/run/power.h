// Measures the power that the CPU draws under a sustained case.
#pragma once

#include <optional>
#include <thread>
#include <vector>

#include "model/case.h"
#include "os/hardware/sensors.h"

namespace mitibench::run {

/// The draw and the efficiency that go with a sustained case.
std::vector<model::Case> power_cases(const model::Case& sustained);

/// Reads the energy counters several times a second, on a thread of its own, until stop().
class EnergyLog {
 public:
  EnergyLog();
  void stop();

  /// The mean power between two times, which are in seconds before stop(). Nothing if the counters
  /// did not cover that, or stood still.
  [[nodiscard]] std::optional<double> watts(double from_s, double to_s) const;

 private:
  void read();

  std::vector<os::SensorReading> readings_;
  std::jthread reader_;
};

}  // namespace mitibench::run
