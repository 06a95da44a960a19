// Whether a run's figures can be trusted. It follows from the warnings that the run recorded.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "model/run.h"

namespace mitibench::figures {

enum class Grade : std::uint8_t {
  good,    ///< Nothing that is known to move the figures was seen.
  rough,   ///< It counts, and its intervals allow for what was seen.
  spoiled  ///< It says more of the conditions than of the machine, and earns no verdict.
};
std::string_view to_text(Grade grade);

struct Validity {
  Grade grade = Grade::good;
  std::set<std::string> reasons;  ///< the codes of the warnings that gave it that grade
};

Validity validity_of(const model::Run& run);

inline bool is_spoiled(const model::Run* run) {
  return validity_of(*run).grade == Grade::spoiled;
}

/// The runs that a side is judged on. A spoiled run is among them only if its machine has no other.
std::vector<const model::Run*> runs_that_count(std::span<const model::Run* const> side);

/// The worst grade among the side's runs that count.
Validity validity_of(std::span<const model::Run* const> side);

}  // namespace mitibench::figures
