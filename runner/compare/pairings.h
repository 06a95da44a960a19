// Which side is compared with which, on each machine.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compare/judging.h"
#include "compare/matching.h"

namespace mitibench::compare {

struct Pairings {
  /// A group of several pairings is two sides on several machines, and gets a summary.
  std::vector<std::vector<Pairing>> groups;
  std::vector<Unmatched> missing;  ///< the machines that lack a side
};

/// Each machine's own part of the sides. Those that the user named keep their order, and others are
/// in the order in which that machine first had them.
std::map<std::string, std::vector<Side>> sides_by_machine(const std::vector<Side>& sides);

/// A baseline that the user chose is the first of `sides`.
Pairings pair_sides(const std::vector<Side>& sides, const Judging& judging);

}  // namespace mitibench::compare
