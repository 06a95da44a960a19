// Which of several sides came first, where only their names can tell.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <string>

namespace mitibench::model {

/// It is less for "Before" than for "After", and all zeros for a name that says neither.
using SideRank = std::array<int, 4>;
SideRank side_rank(const std::string& name);

/// Sorts the sides by their names if those show that the first one is not the earliest.
template <typename Sides, typename Name>
void put_earliest_first(Sides& sides, Name name) {
  const auto rank = [&](const auto& side) { return side_rank(std::invoke(name, side)); };
  if (std::ranges::min_element(sides, {}, rank) != sides.begin())
    std::ranges::stable_sort(sides, {}, rank);
}

}  // namespace mitibench::model
