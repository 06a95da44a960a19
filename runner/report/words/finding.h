// What a run or a comparison found. Every output tells it from this one value.
#pragma once

#include <string>
#include <vector>

#include "compare/comparison.h"

namespace mitibench::report {

using Sentences = std::vector<std::string>;

/// The parts are in the order in which a reader needs them.
struct Finding {
  std::string title;
  Sentences doubts;   ///< a spoiled side, conditions that differ, or a run on both sides
  Sentences moved;    ///< what is proved, the applications first
  Sentences unmoved;  ///< what is shown not to have moved, and within what bound
  Sentences unknown;  ///< what is not proved either way, or could not be compared
  Sentences context;  ///< the clock, and what else differed
  Sentences remarks;  ///< what single rows leave out, which text() does not hold
  std::string next_step;

  /// What it calls the two sides of a section, such as "BIOS F.42" and "BIOS F.40".
  std::string later;
  std::string earlier;

  /// The paragraph that an output opens with.
  [[nodiscard]] std::string text() const;
  /// Those sentences, and then the remarks.
  [[nodiscard]] Sentences sentences() const;
};

Finding finding_of(const compare::Comparison& comparison);
Finding finding_of(const compare::Comparison& comparison, const compare::Section& section);
/// What the run's switches cost, and what the mitigations that are on do.
Finding finding_of(const model::Run& run);

/// Whether all the sections are of the same two sides, on one machine or on several.
bool is_one_change(const compare::Comparison& comparison);

/// The runs of every side.
compare::Runs every_run(const compare::Comparison& comparison);

}  // namespace mitibench::report
