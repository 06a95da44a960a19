#include "run/power.h"

#include <algorithm>
#include <chrono>

#include "model/power.h"

namespace mitibench::run {

std::vector<model::Case> power_cases(const model::Case& sustained) {
  const auto derived = [&](std::string_view workload, const char* title, const char* unit) {
    model::Case item = sustained;
    item.name = std::string(workload) +
                sustained.name.substr(std::min(sustained.workload.size(), sustained.name.size()));
    item.workload = workload;
    item.bundled = true;
    item.unit = unit;
    item.higher_is_better = workload == model::kPowerEfficiency;
    item.title = title;
    item.title_is_given = true;
    item.details.clear();
    return item;
  };
  return {derived(model::kPowerDraw, "Power under load", "W"),
          derived(model::kPowerEfficiency, "Work for each joule", "Mops/J")};
}

EnergyLog::EnergyLog()
    : reader_([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
          read();
          std::this_thread::sleep_for(std::chrono::milliseconds(100));
        }
      }) {}

void EnergyLog::read() {
  readings_.push_back(os::read_energy());
}

void EnergyLog::stop() {
  const os::SensorReading last = os::read_energy();
  reader_ = {};
  std::erase_if(readings_, [&](const os::SensorReading& one) { return one.time_s >= last.time_s; });
  readings_.push_back(last);
}

std::optional<double> EnergyLog::watts(double from_s, double to_s) const {
  const double end_s = readings_.back().time_s;
  const auto at = [&](double before_s) {
    return std::ranges::lower_bound(readings_, end_s - before_s, {}, &os::SensorReading::time_s);
  };
  auto next = at(from_s);
  if (next >= at(to_s)) return std::nullopt;
  os::SensorLog log([&] { return *next++; });
  while (next <= at(to_s)) log.read();
  return log.summary().mean_watts;
}

}  // namespace mitibench::run
