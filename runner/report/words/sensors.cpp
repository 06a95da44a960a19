#include "report/words/sensors.h"

#include <fmt/format.h>

#include <vector>

#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {

std::string sensors_sentence(const model::Sensors& sensors) {
  std::vector<std::string> parts;
  if (sensors.start_celsius && sensors.peak_celsius) {
    parts.push_back(fmt::format("went from {:.0f} °C to {:.0f} °C between trials",
                                *sensors.start_celsius, *sensors.peak_celsius));
  } else if (sensors.peak_celsius) {
    parts.push_back(fmt::format("reached {:.0f} °C between trials", *sensors.peak_celsius));
  }
  if (const auto events = sensors.throttle_events) {
    parts.push_back(*events == 0 ? "was not throttled for heat"
                                 : "was throttled for heat " + text::counted(*events, "time"));
  }
  if (sensors.mean_watts)
    parts.push_back(fmt::format("drew {} W on average", text::format_number(*sensors.mean_watts)));
  if (sensors.steal_share) {
    parts.push_back(
        fmt::format("lost {:.1f}% of its working time to the host", *sensors.steal_share * 100));
  }
  std::vector<std::string> sentences;
  if (!parts.empty())
    sentences.push_back(fmt::format("During the run the CPU {}.", text::listed(parts)));
  if (const std::int64_t rounds = sensors.repeated_rounds.value_or(0); rounds > 0) {
    sentences.push_back(
        fmt::format("{} disturbed, and measured again.",
                    text::counted(rounds, "round") + (rounds == 1 ? " was" : " were")));
  }
  return text::join(sentences, " ");
}

}  // namespace mitibench::report
