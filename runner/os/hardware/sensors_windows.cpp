// On Windows the CPU's temperature needs a driver, and a guest is not told its steal time. The
// performance counters for throttling can stand still while the clock falls, so they are unused.
#include "os/hardware/sensors.h"

#include "os/hardware/devices_windows.h"
#include "text/strings.h"

#include <winioctl.h>

#include <cstring>
#include <vector>

namespace mitibench::os {
namespace {

// The Energy Meter Interface of Windows 11, in its version 2. MinGW has no header for it.
constexpr GUID kEnergyMeter{
    0x45BD8344, 0x7ED6, 0x49CF, {0xA4, 0x40, 0xC2, 0x76, 0xC9, 0x33, 0xB0, 0x53}};
enum class MeterQuery : std::uint8_t { version = 0, metadata = 2, measurement = 3 };
constexpr double kJoulesInPicowattHour = 3.6e-9;

struct Meter {
  Handle device;
  std::vector<std::string> channels;
};

/// Empty if the meter does not answer.
std::string ask_meter(const Handle& device, MeterQuery query, std::size_t most_bytes) {
  std::string answer(most_bytes, '\0');
  DWORD size = 0;
  const DWORD code =
      CTL_CODE(FILE_DEVICE_UNKNOWN, static_cast<DWORD>(query), METHOD_BUFFERED, FILE_READ_ACCESS);
  if (!DeviceIoControl(native(device), code, nullptr, 0, answer.data(),
                       static_cast<DWORD>(answer.size()), &size, nullptr))
    size = 0;
  return answer.substr(0, size);
}

template <typename Number>
Number number_in(const std::string& bytes, std::size_t offset) {
  Number number = 0;
  if (offset + sizeof number <= bytes.size()) std::memcpy(&number, &bytes[offset], sizeof number);
  return number;
}

/// After two names, a revision and a count, each channel has a unit, its name's size and its name.
std::vector<std::string> channels_in(const std::string& metadata) {
  std::vector<std::string> names(number_in<std::uint16_t>(metadata, 66));
  std::size_t offset = 68;
  for (std::string& name : names) {
    const std::size_t size = number_in<std::uint16_t>(metadata, offset + 4);
    for (std::size_t at = 0; at + 2 < size; at += 2)
      name += number_in<char>(metadata, offset + 6 + at);
    offset += 6 + size;
  }
  return names;
}

std::vector<Meter> open_meters() {
  std::vector<Meter> meters;
  for (const Device& listed : devices_of(kEnergyMeter)) {
    Handle device =
        own(CreateFileW(listed.path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                        nullptr, OPEN_EXISTING, 0, nullptr));
    if (!device || number_in<std::uint16_t>(ask_meter(device, MeterQuery::version, 2), 0) != 2)
      continue;
    std::vector<std::string> channels =
        channels_in(ask_meter(device, MeterQuery::metadata, 1 << 16));
    meters.push_back({std::move(device), std::move(channels)});
  }
  return meters;
}

}  // namespace

SensorReading read_energy() {
  static const std::vector<Meter> meters = open_meters();
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  SensorReading reading{.time_s = std::chrono::duration<double>(now).count()};
  for (const Meter& meter : meters) {
    // Each channel has its energy and its time.
    const std::string answer =
        ask_meter(meter.device, MeterQuery::measurement, 16 * meter.channels.size());
    for (std::size_t i = 0; i < meter.channels.size() && !answer.empty(); ++i) {
      // The other channels are parts of a package.
      if (!text::matches_glob(meter.channels[i], "RAPL_Package*_PKG")) continue;
      reading.energy[meter.channels[i]] = {
          static_cast<double>(number_in<std::uint64_t>(answer, 16 * i)) * kJoulesInPicowattHour,
          0x1p64 * kJoulesInPicowattHour};
    }
  }
  return reading;
}

SensorReading read_sensors() {
  return read_energy();
}

std::optional<double> cpu_celsius() {
  return std::nullopt;
}

}  // namespace mitibench::os
