// Making sides of runs that share a value, such as their BIOS version.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compare/sides.h"

namespace mitibench::compare {

inline constexpr std::string_view kMetaPrefix = "meta.";
inline constexpr std::string_view kMitigationPrefix = "mitigations.";

/// The keys that these runs can be grouped by. The short ones come first, and then `meta.KEY`, the
/// facts, and `mitigations.NAME`.
std::vector<std::string> group_keys(const Runs& runs);

/// The run's value for a key; nothing if it is unknown.
std::optional<std::string> group_value(const model::Run& run, std::string_view key);

/// One side for each combination of values, in order of time. A run that lacks one of the values
/// goes to `left_out`.
std::vector<Side> group_by(const Runs& runs, const std::vector<std::string>& keys, Runs& left_out);

}  // namespace mitibench::compare
