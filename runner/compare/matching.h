// Which cases of two sides are the same work.
#pragma once

#include <string>
#include <vector>

#include "compare/sides.h"
#include "figures/series_ref.h"

namespace mitibench::compare {

using figures::ByWork;
using figures::SeriesRef;

/// One case under one variant, with good trials on both sides.
struct Match {
  std::vector<SeriesRef> before;
  std::vector<SeriesRef> after;
  bool some_failed = false;  ///< in any run, even one that has no good trial and so is not here
  bool trials_gone = false;  ///< a finished run lacks trials that it must have made
};

/// A parameter, the revision or the unit, with the values that two cases have for it.
struct Contrast {
  std::string name;
  std::string ours;
  std::string theirs;
};

/// One reason why evidence is missing.
struct Gap {
  enum class Kind : std::uint8_t {
    not_measured,    ///< `side` lacks the case; `contrasts` say how its nearest case differs
    mixed_values,    ///< the runs disagree on the parameter in `contrasts`
    several_fit,     ///< one run has several cases that fit what another tool states
    some_runs_lack,  ///< only `count` of the `total` runs of `side` have the case
    bad_trials,    ///< `count` of the `total` runs of `side` skipped or failed it, as `example` did
    trials_gone,   ///< a finished run of `side` has only `count` of its `total` trials of the case
    lone_machine,  ///< only one side has runs from the machine
    side_lacking,  ///< the machine has no runs of `side`, which is the candidate or the baseline
    went_back,  ///< the machine went back from `side` to an earlier one, so neither is the latest
    nothing_earlier  ///< the machine has the candidate `side`, and none to compare it with
  };

  Kind kind = Kind::not_measured;
  std::string side;
  std::vector<Contrast> contrasts;
  std::size_t count = 0;
  std::size_t total = 0;
  const model::Series* example = nullptr;
};

/// What missing evidence means for the question of whether the later side lost anything.
enum class Lack : std::uint8_t {
  doubt,    ///< A loss may be hidden in what is missing.
  nothing,  ///< The baseline skipped the case or never had it, so there is nothing to lose.
  gone,     ///< The baseline measured it, and the later side has no figure.
  broken    ///< It worked in the baseline, and fails or times out on the later side.
};

/// Evidence that is missing, in whole or in part.
struct Unmatched {
  std::string case_name;
  std::string variant;
  std::string side;  ///< the later side of the two that were compared
  std::string machine;
  std::vector<Gap> gaps;
  bool in_part = false;  ///< the case still has a row
  /// There was nothing to measure: the machine lacks the hardware for the case on both sides, or
  /// the baseline's release did not have it in the profile.
  bool excused = false;
  const model::Case* item = nullptr;  ///< null if a whole machine is missing
  std::string against;                ///< empty then too
  Lack lack = Lack::doubt;
};

/// cpu.clock, or cpu.integer on one thread.
bool is_built_in_control(const model::Case& item);

/// Whether two cases do the same work, though one may predate some of the other's parameters.
bool is_same_work(const model::Case& one, const model::Case& other);

/// Matches by workload, revision, parameters and mitigate set, never by name. Where another tool
/// measured a whole side, only the parameters that it states count.
std::vector<Match> match_cases(const Pairing& pairing, std::vector<Unmatched>& unmatched);

}  // namespace mitibench::compare
