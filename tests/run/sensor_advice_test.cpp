#include "report/words/sensors.h"
#include "run/advice.h"
#include "support/catch.h"
#include "support/namespaces.h"
#include "text/strings.h"

namespace {

std::string codes_for_sensors(const Sensors& sensors, double cpu_share = 1) {
  Conditions conditions{.cpu_share = cpu_share, .sensors = sensors};
  conditions.state.mitigations["meltdown"].status = Protection::not_affected;
  std::vector<std::string> codes;
  for (const Warning& warning : advise(conditions)) codes.push_back(warning.code);
  return join(codes, " ");
}

}  // namespace

TEST_CASE("throttling and steal time have warnings, and steal time is not local load") {
  CHECK(codes_for_sensors({}).empty());
  CHECK(codes_for_sensors({.throttle_events = 0, .steal_share = 0.01}).empty());
  CHECK(codes_for_sensors({.throttle_events = 2}) == "throttled");
  CHECK(codes_for_sensors({.steal_share = 0.3}, 0.7) == "steal_time");
  CHECK(codes_for_sensors({.steal_share = 0.1}, 0.5) == "steal_time background_load");
}

TEST_CASE("the sentence about a run's sensors names only what is known") {
  CHECK(sensors_sentence({}).empty());
  CHECK(sensors_sentence({.throttle_events = 0}) ==
        "During the run the CPU was not throttled for heat.");
  CHECK(sensors_sentence({45, 92, 3, 1600, 80, 0.1}) ==
        "During the run the CPU went from 45 °C to 92 °C between trials, was throttled for heat 3 "
        "times, drew 80.0 W on average and lost 10.0% of its working time to the host.");
}
