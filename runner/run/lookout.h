// Where a Watch gets its readings from. The product has the OS behind it, and tests make them up.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "model/evidence.h"
#include "model/state.h"
#include "model/warning.h"
#include "os/hardware/activity.h"

namespace mitibench::run {

using ProgramTimes = std::map<std::int64_t, os::ProgramTime>;

/// As it is made, it sees nothing.
struct Lookout {
  std::function<std::optional<os::Activity>()> activity = [] { return std::nullopt; };
  std::function<ProgramTimes()> programs = [] { return ProgramTimes(); };
  /// Says which power setting or quota is no longer as it was at the start, if any.
  std::function<std::optional<model::Warning>()> changed_setting = [] { return std::nullopt; };
  std::function<void(double seconds)> sleep = [](double) {};
  int cpus = 1;
  /// An emulator's work for us looks like that of other programs, so only idle moments are judged.
  bool is_emulated = false;
};

/// For this machine, whose evidence is given. It sees nothing if MITIBENCH_NO_WATCH is set.
Lookout lookout_here(const model::Evidence& opening);

/// The first condition that is known in both states and is not the same, as a warning.
std::optional<model::Warning> changed_condition(const model::State& opening,
                                                const model::State& now);

}  // namespace mitibench::run
