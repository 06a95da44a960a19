#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/evidence.h"
#include "model/value.h"
#include "text/strings.h"

namespace mitibench::model {

using Params = std::map<std::string, Value>;

/// The controls: work that no mitigation should move.
inline constexpr std::string_view kClock = "cpu.clock";
inline constexpr std::string_view kInteger = "cpu.integer";

/// A family that was bundled after release 0.1, so that a user's plugin may have taken it first.
inline bool is_later_family(std::string_view family) {
  return family == "mitigation" || family == "memory" || family == "platform" || family == "app";
}

inline bool is_bundled_family(std::string_view family) {
  return family == "cpu" || family == "syscall" || family == "switch" || family == "storage" ||
         is_later_family(family);
}

/// A bundled workload that many sound machines cannot run, for want of an instruction or a core.
inline bool needs_special_hardware(std::string_view workload) {
  return workload == "cpu.gather" || workload == "cpu.rdrand" || workload == "cpu.vector" ||
         workload == "memory.core_to_core" || workload == "switch.wake";
}

/// A workload with its parameters fixed.
struct Case {
  std::string name;
  /// Its name before its commands were hidden, if they were. It is only for matching what is typed.
  std::string full_name;
  std::string workload;
  int revision = 0;  ///< 0 for work done by another tool
  /// Whether it is mitibench's own workload in a later family. It never matches a user's workload
  /// of the same name.
  bool bundled = false;
  Params params;  ///< complete, in base units
  /// For parameters added to the workload later: the values that results without them had.
  Params older;
  std::vector<std::string> variants;

  std::string unit = "ns";
  bool higher_is_better = false;
  bool control = false;
  bool device_bound = false;
  bool sustained = false;  ///< It runs once, after the rounds.
  int threads = 1;
  std::string core_kind;  ///< of the cores it ran on, on a hybrid CPU; else empty
  Strings drive;          ///< what holds its scratch file
  Strings details;        ///< what the workload said about it, such as the cache that it fits in

  /// What people call it. It is no part of its identity, and is stored only if it was given.
  std::string title;
  bool title_is_given = false;  ///< by the profile or the plugin, and not made up on reading
  std::string title_suffix;     ///< the end of the title, if that tells it from its namesakes

  /// The codes of warnings about this case, such as "unverified".
  std::set<std::string> marks;

  bool operator==(const Case&) const = default;
  [[nodiscard]] const std::string& title_or_name() const { return title.empty() ? name : title; }
  /// What a terminal calls it. A command's name holds all its parameters, and is too long to read.
  [[nodiscard]] const std::string& short_name() const {
    return title_is_given || workload == "command" ? title_or_name() : name;
  }
  [[nodiscard]] bool is_named(std::string_view typed) const {
    return name == typed || (!full_name.empty() && full_name == typed);
  }
  /// Whether the glob matches its name, its workload or its title.
  [[nodiscard]] bool matches(std::string_view glob) const {
    const std::string_view plain_title(title.data(), title.size() - title_suffix.size());
    return std::ranges::any_of(
        std::initializer_list<std::string_view>{name, workload, full_name, title, plain_title},
        [&](std::string_view one) { return !one.empty() && text::matches_glob(one, glob); });
  }
  /// "cpu" for "cpu.branch".
  [[nodiscard]] std::string family() const { return workload.substr(0, workload.find('.')); }
};

}  // namespace mitibench::model
