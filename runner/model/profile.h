// What to measure: a profile, expanded into cases.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/case.h"
#include "model/variant.h"
#include "model/workload.h"

namespace mitibench::model {

inline constexpr int kMaxRounds = 10'000;
inline constexpr std::size_t kMaxCases = 1000;

struct ProfileCase {
  Case spec;
  /// Nothing if no plugin that loaded offers it, which is allowed only when another failed to.
  std::optional<Workload> workload;
  Params given;  ///< the parameters that the profile names, as it would spell them
  /// The value for each "<secret:NAME>" in `given`, by name; empty until it is known. It is never
  /// stored or shown.
  Strings credentials;
  double trial_time_ns = 0;
  double timeout_ns = 0;
  std::optional<double> precision;  ///< a fraction; nothing if it gets only the profile's rounds
  std::string where;
};

struct Profile {
  std::string name;
  std::string description;
  Strings meta;
  int rounds = 10;  ///< the least, for a case that has a precision
  std::optional<double> max_time_ns;
  bool controls = true;
  bool prices = false;  ///< whether a run also prices the mitigations that are on
  std::int64_t write_budget_bytes = std::int64_t{16} << 30;
  std::vector<Variant> variants;
  std::vector<ProfileCase> cases;  ///< the controls first
};

inline constexpr const char* kDefaultTarget = "default";

}  // namespace mitibench::model
