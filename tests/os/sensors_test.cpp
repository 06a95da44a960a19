#include "os/hardware/sensors.h"

#include <vector>

#include "support/catch.h"
#include "support/namespaces.h"

namespace mitibench::os {
namespace {

Sensors summary_of(const std::vector<SensorReading>& readings) {
  std::size_t next = 0;
  SensorLog log([&] { return readings.at(next++); });
  while (next < readings.size()) log.read();
  return log.summary();
}

SensorReading energy_at(double time_s, double joules) {
  return {.time_s = time_s, .energy = {{"package", {joules, 65'000}}}};
}

TEST_CASE("a run's sensors are summed up across a wrap of the energy counter") {
  const Sensors sensors = summary_of(
      {{0, 45, {{"cpu0", 10}, {"cpu1", 10}}, {{"a", {64'500, 65'000}}}, MachineTime{1000, 500, 5}},
       {10, 92, {}, {{"a", {500, 65'000}}}},
       {20,
        70,
        {{"cpu0", 13}, {"cpu1", 12}},
        {{"a", {1100, 65'000}}},
        MachineTime{5000, 2500, 205}}});
  CHECK(sensors == Sensors{45, 92, 3, 1600, 80, 0.1});
  CHECK(sensors_from(as_json(sensors)) == sensors);
}

TEST_CASE("what no sensor shows is unknown and not zero") {
  CHECK(summary_of({{.time_s = 0}, {.time_s = 10}}) == Sensors());
  CHECK(as_json(Sensors()).at("throttle_events").is_null());
  CHECK(sensors_from(parse_json(R"({"steal_share": 7, "throttle_events": 1e300,
                                    "peak_celsius": "hot"})")) == Sensors());
}

TEST_CASE("energy is unknown if its counter stood still, was reset or may have wrapped unseen") {
  CHECK(summary_of({energy_at(0, 100), energy_at(10, 600)}).mean_watts == 50.0);
  CHECK_FALSE(summary_of({energy_at(0, 100), energy_at(10, 100)}).energy_joules);
  CHECK_FALSE(summary_of({energy_at(0, 30'000), energy_at(10, 5)}).energy_joules);
  CHECK_FALSE(summary_of({energy_at(0, 100), energy_at(600, 600)}).energy_joules);
  CHECK_FALSE(summary_of({energy_at(0, 100), {.time_s = 5}, energy_at(10, 600)}).energy_joules);
}

TEST_CASE("steal time is known only if the host reports it, and over enough ticks") {
  const auto share = [](MachineTime first, MachineTime last) {
    return summary_of({{.machine_time = first}, {.machine_time = last}}).steal_share;
  };
  CHECK(share({0, 0, 5}, {1000, 0, 5}) == 0.0);
  CHECK_FALSE(share({0, 0, 0}, {1000, 0, 0}));
  CHECK_FALSE(share({0, 0, 5}, {4, 0, 6}));
}

}  // namespace
}  // namespace mitibench::os
