// What the user asks of a comparison: which sides and cases to judge, and by what limits.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/case.h"
#include "stats/change.h"

namespace mitibench::compare {

/// What a gate can fail on.
inline constexpr const char* kSlower = "slower";
inline constexpr const char* kInconclusive = "inconclusive";
inline constexpr const char* kMissing = "missing";

/// The candidate that stands for each machine's last side.
inline constexpr const char* kLatest = "latest";

enum class Against : std::uint8_t { first, previous };

/// The limits that hold for one case.
struct Limits {
  double margin = stats::kDefaultMargin;
  std::optional<double> tolerate;  ///< the largest loss that passes the gate
  /// What fails the gate. Without it, the case passes only if no loss beyond the tolerance is
  /// possible.
  std::optional<std::set<std::string>> fail_on;

  [[nodiscard]] bool fails_on(const std::string& finding) const {
    return fail_on && fail_on->contains(finding);
  }
};

/// Other limits for the cases that match a glob. What it does not set stays as it is.
struct CaseRule {
  std::string glob;
  std::optional<double> margin;
  std::optional<double> tolerate;
  std::optional<std::set<std::string>> fail_on;
};

struct Judging {
  double margin = stats::kDefaultMargin;
  std::string control{model::kInteger};  ///< a case's name, or its workload
  std::optional<std::set<std::string>> fail_on;
  std::optional<double> tolerate;
  bool has_policy = false;
  std::vector<CaseRule> rules;  ///< A later rule wins over an earlier one.
  Against against = Against::first;
  std::string candidate;          ///< the only side to judge, or kLatest; empty for every side
  std::vector<std::string> only;  ///< globs of the cases to judge; empty for all

  [[nodiscard]] bool takes_every_step() const {
    return against == Against::previous && candidate.empty();
  }
  [[nodiscard]] Limits limits_for(const model::Case& item) const;
  /// Whether `only` leaves the case in. It always leaves the controls in.
  [[nodiscard]] bool covers(const model::Case& item) const;
  /// Whether a case that has no `fail_on` of its own must be proved to be within its tolerance.
  [[nodiscard]] bool demands_proof() const { return !fail_on && (tolerate || has_policy); }
  [[nodiscard]] bool has_gate() const { return has_policy || tolerate || fail_on; }
  /// All that the gate fails on, for one case or another.
  [[nodiscard]] std::set<std::string> fail_on_anywhere() const;
};

}  // namespace mitibench::compare
