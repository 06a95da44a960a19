#include "model/sensors.h"

namespace mitibench::model {

text::Json as_json(const Sensors& sensors) {
  text::Json json;
  json["start_celsius"] = text::or_null(sensors.start_celsius);
  json["peak_celsius"] = text::or_null(sensors.peak_celsius);
  json["throttle_events"] = text::or_null(sensors.throttle_events);
  json["energy_joules"] = text::or_null(sensors.energy_joules);
  json["mean_watts"] = text::or_null(sensors.mean_watts);
  json["steal_share"] = text::or_null(sensors.steal_share);
  json["other_cpus"] = text::or_null(sensors.other_cpus);
  json["other_bytes_per_s"] = text::or_null(sensors.other_bytes_per_s);
  json["repeated_rounds"] = text::or_null(sensors.repeated_rounds);
  json["spoiled_rounds"] = text::or_null(sensors.spoiled_rounds);
  return json;
}

Sensors sensors_from(const text::Json& json) {
  const auto up_to = [&](const char* key, double most) {
    const auto number = text::number_at(json, key);
    return number && *number >= 0 && *number <= most ? number : std::nullopt;
  };
  constexpr double kHuge = 1e15;
  const auto count = [&](const char* key) -> std::optional<std::int64_t> {
    const auto number = up_to(key, kHuge);
    if (!number) return std::nullopt;
    return static_cast<std::int64_t>(*number);
  };
  return {.start_celsius = up_to("start_celsius", kHuge),
          .peak_celsius = up_to("peak_celsius", kHuge),
          .throttle_events = count("throttle_events"),
          .energy_joules = up_to("energy_joules", kHuge),
          .mean_watts = up_to("mean_watts", kHuge),
          .steal_share = up_to("steal_share", 1),
          .other_cpus = up_to("other_cpus", kHuge),
          .other_bytes_per_s = up_to("other_bytes_per_s", kHuge),
          .repeated_rounds = count("repeated_rounds"),
          .spoiled_rounds = count("spoiled_rounds")};
}

}  // namespace mitibench::model
