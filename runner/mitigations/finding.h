// The Linux and Windows decoders both give decode() their results in this form.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "model/state.h"

namespace mitibench::mitigations {

enum class Remedy : std::uint8_t { update_firmware, update_os, windows_policy, boot_options };

/// A decoded mitigation, with the remedies that would improve it. Its title and CVEs are filled in
/// later, from the catalogue.
struct Finding : model::Mitigation {
  std::set<Remedy> remedies;
};

/// What follows this in a canonical form is left out of the tag's digest. It is for corrections
/// that came after a release, since a campaign that is under way expects the digest that it began
/// with.
inline constexpr char kNotInDigest = '!';

using Findings = std::map<std::string, Finding>;

inline Finding unknown_because(std::string reason) {
  Finding finding;
  finding.reason = std::move(reason);
  return finding;
}

}  // namespace mitibench::mitigations
