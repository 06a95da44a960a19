#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "model/evidence.h"
#include "model/sensors.h"
#include "model/state.h"

namespace mitibench::model {

/// The facts that move the figures and are nobody's subject of study, each with its title.
inline constexpr auto kConditionFacts =
    std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"power.source", "Power source"},
         {"power.mode", "Power mode"},
         {"power.plan", "Power plan"},
         {"power.battery_saver", "Battery saver"},
         {"power.governor", "CPU governor"},
         {"power.energy_preference", "Energy preference"},
         {"platform.vbs", "Virtualisation-based security"},
         {"platform.hvci", "Memory integrity"},
         {"process.cpu_quota", "CPU quota"}});

struct ChangedCondition {
  std::string_view title;
  std::string before;
  std::string after;
};

/// Those that are known in both states, and are not the same.
std::vector<ChangedCondition> changed_conditions(const State& before, const State& after);

/// The machine as it was found before or during a measurement.
struct Conditions {
  State state;
  std::optional<double> busy_cpus;
  std::optional<double> noise;
  std::vector<Strings> drives;           ///< those that hold scratch files
  std::optional<double> cpu_share = {};  ///< of the time for which a control wanted its CPU
  Sensors sensors = {};
};

}  // namespace mitibench::model
