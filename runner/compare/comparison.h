// The one computation behind every way of showing a comparison.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compare/pairings.h"
#include "compare/section.h"

namespace mitibench::compare {

/// A change in a machine's history that is no step from one version to the next.
struct Trend {
  enum class Kind : std::uint8_t {
    slide,  ///< Several small steps add up.
    gap,    ///< The speed moved across versions that have no figure for the case.
    shift   ///< The speed moved while the version stayed the same.
  };

  Kind kind = Kind::slide;
  Section section;        ///< It has only the rows that moved.
  std::size_t steps = 0;  ///< from its first version to its last
};

struct Comparison {
  std::vector<Side> sides;  ///< the baseline first, if there is one
  Judging judging;
  std::vector<Section> sections;
  std::vector<Unmatched> unmatched;
  std::vector<model::Warning> warnings;
  std::map<std::string, const model::Run*> machines;  ///< a run of each, which describes it
  bool is_history = false;
  std::vector<Trend> trends;

  /// Whether several machines were each compared with themselves.
  [[nodiscard]] bool is_fleet() const;
};

/// Compares the sides as `judging` says. `warnings` are about how the sides were gathered.
/// report::explained() adds the rest of the warnings, and refuses a comparison that has no rows.
Comparison compare_sides(std::vector<Side> sides, const Judging& judging,
                         std::vector<model::Warning> warnings = {});

/// Gives a comparison the sections of these pairings, and the evidence that they lack.
void judge_pairings(Pairings pairings, Comparison& comparison);

}  // namespace mitibench::compare
