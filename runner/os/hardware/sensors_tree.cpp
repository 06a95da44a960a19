#include "os/hardware/sensors_tree.h"

#include <algorithm>

#include "os/capture/parts.h"
#include "os/sysfs.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::os {
namespace {

std::optional<std::int64_t> integer_in(const std::filesystem::path& file) {
  return text::parse_integer(first_line(file).value_or(""));
}

/// The highest temperature among the folder's devices whose `name_file` names a CPU's sensor. No
/// other sensor is read, because reading a drive's sends it a command.
std::optional<double> hottest_cpu_in(const std::filesystem::path& folder, const char* name_file,
                                     const char* temperature_file) {
  const auto names = text::words("coretemp k10temp zenpower cpu_thermal cpu-thermal x86_pkg_temp");
  std::optional<double> hottest;
  for (const auto& device : entries_of(folder)) {
    if (std::ranges::count(names, first_line(device / name_file).value_or("")) == 0) continue;
    const double celsius =
        static_cast<double>(integer_in(device / temperature_file).value_or(0)) / 1000;
    // A sensor that does not work gives 0, or a value that no CPU would survive.
    if (celsius > 0 && celsius < 150) hottest = std::max(hottest.value_or(0), celsius);
  }
  return hottest;
}

void add_throttle_counts(const std::filesystem::path& root, SensorReading& reading) {
  for (const auto& cpu : entries_of(root / "sys/devices/system/cpu")) {
    for (const char* name : {"core_throttle_count", "package_throttle_count"}) {
      const std::filesystem::path file = cpu / "thermal_throttle" / name;
      if (const auto count = integer_in(file))
        reading.throttle_counts[text::to_utf8(file)] = *count;
    }
  }
}

}  // namespace

/// The zones named "intel-rapl-mmio" show the same packages again. AMD's are named "intel-rapl"
/// too.
void add_energy(const std::filesystem::path& root, SensorReading& reading) {
  for (const auto& zone : package_zones(root)) {
    const std::string name = text::to_utf8(zone.filename());
    if (!name.starts_with("intel-rapl:")) continue;
    const auto used_uj = integer_in(zone / "energy_uj");
    const auto range_uj = integer_in(zone / "max_energy_range_uj");
    if (!used_uj || !range_uj) {
      reading.energy.clear();  // The other packages alone would give too low a total.
      return;
    }
    reading.energy[name] = {static_cast<double>(*used_uj) / 1e6,
                            static_cast<double>(*range_uj) / 1e6};
  }
}

std::optional<double> read_cpu_celsius(const std::filesystem::path& root) {
  const auto monitored = hottest_cpu_in(root / "sys/class/hwmon", "name", "temp1_input");
  return monitored ? monitored : hottest_cpu_in(root / "sys/class/thermal", "type", "temp");
}

SensorReading read_sensor_tree(const std::filesystem::path& root) {
  SensorReading reading{.celsius = read_cpu_celsius(root)};
  add_throttle_counts(root, reading);
  add_energy(root, reading);
  return reading;
}

}  // namespace mitibench::os
