#include "run/lookout.h"

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>

#include "mitigations/decode.h"
#include "model/conditions.h"
#include "os/capture/capture.h"
#include "os/hardware/cpus.h"
#include "os/process/interrupt.h"

namespace mitibench::run {

std::optional<model::Warning> changed_condition(const model::State& opening,
                                                const model::State& now) {
  const auto changes = model::changed_conditions(opening, now);
  if (changes.empty()) return std::nullopt;
  const auto& [title, before, after] = changes.front();
  return model::Warning{
      "power_changed", fmt::format("“{}” went from {} to {} during the run.", title, before, after),
      "Put it back as it was, and leave it so until the run has ended."};
}

Lookout lookout_here(const model::Evidence& opening) {
  if (std::getenv("MITIBENCH_NO_WATCH") != nullptr) return {};
  const model::State state = mitigations::decode(opening);
  return {.activity = os::read_activity,
          .programs = os::program_times,
          .changed_setting =
              [opening, state] {
                model::Evidence now{opening.os, os::capture_settings()};
                now.values.insert(opening.values.begin(), opening.values.end());
                return now.values == opening.values
                           ? std::nullopt
                           : changed_condition(state, mitigations::decode(now));
              },
          .sleep =
              [](double seconds) {
                os::sleep_for(std::chrono::ceil<std::chrono::milliseconds>(
                    std::chrono::duration<double>(seconds)));
              },
          .cpus = static_cast<int>(os::all_cpus().size()),
          .is_emulated = state.is("platform.wine") || state.is("platform.emulated")};
}

}  // namespace mitibench::run
