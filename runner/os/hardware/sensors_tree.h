// Linux's sensors, read from the /sys below `root` so that tests can supply it.
#pragma once

#include <filesystem>
#include <optional>

#include "os/hardware/sensors.h"

namespace mitibench::os {

std::optional<double> read_cpu_celsius(const std::filesystem::path& root);

void add_energy(const std::filesystem::path& root, SensorReading& reading);

/// The temperature, the throttle counts and the energy counters. The times are left for the caller.
SensorReading read_sensor_tree(const std::filesystem::path& root);

}  // namespace mitibench::os
