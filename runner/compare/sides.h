#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/run.h"

namespace mitibench::compare {

using Runs = std::vector<const model::Run*>;

struct Side {
  std::string name;
  Runs runs;                   ///< the earliest first
  bool named = false;          ///< the user chose its runs, so what they left out is not missing
  std::size_t moved_past = 0;  ///< how many sides came before it until it was made the baseline
  std::size_t copies = 0;      ///< runs that were dropped because the side has them already
  bool is_chosen_baseline = false;  ///< the user asked for the others to be compared with it
  std::string key;                  ///< what its runs were grouped by, such as "bios"; else empty

  /// Its value for the first of its keys, which is the one that has versions, and for the others.
  [[nodiscard]] std::string_view version() const;
  [[nodiscard]] std::string_view setting() const;
  /// The number of its runs. Where it is one imported file, the repeats in that are the runs.
  [[nodiscard]] std::size_t run_count() const;
  /// How many different boots its runs are known to come from.
  [[nodiscard]] std::size_t boots() const;
};

/// Sorts sides by the time of their first runs, and those of one time as versions. Imported sides
/// whose names give an order, such as "before" and "after", are put in that.
void order_by_time(std::vector<Side>& sides);

/// Keeps only the first of the runs that are one measurement, and counts the rest.
void drop_copies(Side& side);
bool have_a_run_in_common(const Runs& a, const Runs& b);

/// The runs of two sides on one machine, or all of them if the sides share no machine.
struct Pairing {
  std::string side;
  std::string against;  ///< the side that it is compared with
  std::string machine;  ///< empty if unknown or not the same
  Runs before;
  Runs after;
};

}  // namespace mitibench::compare
