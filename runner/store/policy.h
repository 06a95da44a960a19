// The limits of a gate, from a policy file or from flags.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compare/judging.h"

namespace mitibench::store {

// Each of these throws InputError, which calls the value `name`.

/// A margin or a tolerance. A "%" is required, since a bare 0.02 or 2 could mean either.
double parse_limit(const std::string& typed, std::string_view name);
/// What a gate fails on, from words that may also be joined by commas.
std::set<std::string> parse_fail_on(const std::vector<std::string>& typed, std::string_view name);

/// Throws InputError, with the file and line.
compare::Judging read_policy(const std::string& file);

}  // namespace mitibench::store
