// Says which kinds of work moved and by how much, in people's words and with no more claim than the
// verdicts make.
#pragma once

#include <string>
#include <vector>

#include "model/case.h"
#include "model/variant.h"
#include "stats/change.h"

namespace mitibench::report {

/// A case under one variant, with the change that decided its verdict.
struct Movement {
  const model::Case* item = nullptr;
  std::string variant;  ///< empty for the case's first
  stats::Change change;
  double margin = stats::kDefaultMargin;
  std::optional<double> possible_loss =
      {};  ///< the largest that is not ruled out, if there is a limit
};

/// Each phrase is empty if it has no case. A family is named as a whole only if all its cases are
/// in the phrase.
struct MovementWords {
  std::string applications;  ///< "the web server handles 9% fewer requests"
  /// The rest of what is proved:
  std::string proved;     ///< "system calls about 20% slower, and disk I/O 3 to 9% faster"
  std::string in_brief;   ///< "slower in system calls", for a title
  std::string unproved;   ///< like `proved`, of the large changes that are inconclusive
  std::string unchanged;  ///< "CPU work"
  std::string undecided;  ///< the other inconclusive cases
  bool unproved_loss = false;
  double unchanged_within = 0;
  double possible_loss = 0;  ///< in the undecided cases; infinite if it has no limit

  [[nodiscard]] bool moved() const { return !applications.empty() || !proved.empty(); }
};

/// `uncompared` are cases that have no verdict, as when they failed on one side.
MovementWords movement_words(const std::vector<Movement>& movements,
                             const std::vector<const model::Case*>& uncompared = {});

/// "The worst cases show system calls about 20% slower.", to follow the applications; or empty.
std::string worst_cases_sentence(const MovementWords& words);
/// "CPU work is unchanged, within 2%."; or empty.
std::string unchanged_sentence(const MovementWords& words);
/// What is large but not proved, and what is not decided either way.
std::vector<std::string> unknown_sentences(const MovementWords& words);

/// "8% slower", "0.4% faster" or "no change".
std::string speed_in_words(double change);

/// The text with its first letter in capitals.
std::string capitalised(std::string text);

}  // namespace mitibench::report
