#include <chrono>

#include "os/hardware/sensors.h"
#include "os/hardware/sensors_tree.h"

namespace mitibench::os {

namespace {

double steady_time_s() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

SensorReading read_sensors() {
  SensorReading reading = read_sensor_tree("/");
  reading.time_s = steady_time_s();
  reading.machine_time = machine_time();
  return reading;
}

SensorReading read_energy() {
  SensorReading reading;
  add_energy("/", reading);
  reading.time_s = steady_time_s();
  return reading;
}

std::optional<double> cpu_celsius() {
  return read_cpu_celsius("/");
}

}  // namespace mitibench::os
