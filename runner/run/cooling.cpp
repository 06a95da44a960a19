#include "run/cooling.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "os/files.h"
#include "os/hardware/sensors.h"
#include "os/process/interrupt.h"
#include "run/progress.h"
#include "text/error.h"
#include "text/files.h"
#include "text/json.h"

namespace mitibench::run {
namespace {

constexpr double kLongestRestS = 60;
constexpr double kStillWarmCelsius = 5;

/// The time since 1970, which another process can compare with its own.
double wall_time_s() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::filesystem::path heat_note() {
  std::error_code ignored;
  return std::filesystem::temp_directory_path(ignored) / "mitibench-cooling.json";
}

/// Null if there is no note that can be read.
text::Json read_heat_note() {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(heat_note(), ignored)) return nullptr;
  try {
    return text::parse_json(text::read_file(heat_note(), 1000));
  } catch (const text::InputError&) {
    return nullptr;
  }
}

}  // namespace

Heating::Heating() : start_s_(wall_time_s()), celsius_before_(os::cpu_celsius()) {}

Heating::~Heating() {
  try {
    const text::Json note{{"ended_s", wall_time_s()},
                          {"lasted_s", wall_time_s() - start_s_},
                          {"celsius_before", text::or_null(celsius_before_)}};
    os::replace_file(heat_note(), text::to_line(note));
  } catch (const std::exception& error) {
    tell(std::string("The next run will not wait for the machine to cool: ") + error.what());
  }
}

void wait_until_cool() {
  const text::Json note = read_heat_note();
  // Anyone can write such a note, so no note can make the wait longer than a real one would.
  const double rest_s = std::min(text::number_at(note, "lasted_s").value_or(0), kLongestRestS);
  const double ended_s = std::min(text::number_at(note, "ended_s").value_or(0), wall_time_s());
  const auto celsius_before = text::number_at(note, "celsius_before");
  const auto is_warm = [&] {
    const double rested_s = wall_time_s() - ended_s;
    if (rested_s < 0 || rested_s >= 3 * rest_s) return false;
    if (rested_s < rest_s) return true;
    const auto celsius = os::cpu_celsius();
    return celsius && celsius_before && *celsius > *celsius_before + kStillWarmCelsius;
  };
  if (is_warm()) {
    tell(fmt::format("Waiting about {:.0f} s for the machine to cool after a sustained load.",
                     std::max(ended_s + rest_s - wall_time_s(), 1.0)));
  }
  while (is_warm()) os::sleep_for(std::chrono::milliseconds(250));
  std::error_code ignored;
  std::filesystem::remove(heat_note(), ignored);
}

}  // namespace mitibench::run
