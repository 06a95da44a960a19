#pragma once

#include <cstdint>
#include <optional>

#include "text/json.h"

namespace mitibench::model {

/// What the machine's sensors showed over a run. A field is empty if it could not be read.
struct Sensors {
  /// The temperature of the hottest CPU package, which is read only between trials.
  std::optional<double> start_celsius;
  std::optional<double> peak_celsius;
  /// How often the most affected core or package was slowed for heat. Power limits do not count.
  std::optional<std::int64_t> throttle_events;
  /// What all the CPU packages used together.
  std::optional<double> energy_joules;
  std::optional<double> mean_watts;
  /// Of the time for which a guest's CPUs had work, the share that the host kept from them.
  std::optional<double> steal_share;
  /// What other programs did during the rounds that were kept, on average.
  std::optional<double> other_cpus;
  std::optional<double> other_bytes_per_s;
  /// How many rounds were spoiled and measured again, and how many were kept although spoiled.
  std::optional<std::int64_t> repeated_rounds;
  std::optional<std::int64_t> spoiled_rounds;

  bool operator==(const Sensors&) const = default;
};

/// Every key is there, with null for what is unknown.
text::Json as_json(const Sensors& sensors);
/// A key that is missing, or holds no possible value, is unknown.
Sensors sensors_from(const text::Json& json);

}  // namespace mitibench::model
