// The mitigations that Windows gives a new program. This builds on every system, so that tests run
// anywhere.
#pragma once

#include <cstdint>

namespace mitibench::common {

// Flags of ProcessSideChannelIsolationPolicy.
inline constexpr std::uint32_t kSiblingIsolation = 0x1;
inline constexpr std::uint32_t kOwnSecurityDomain = 0x2;
inline constexpr std::uint32_t kIndirectBranch = kSiblingIsolation | kOwnSecurityDomain;
inline constexpr std::uint32_t kStoreBypass = 0x8;

/// Whether a new program has the variant's flags, and no others. It may lack a security domain of
/// its own, because only a process itself can ask for one.
inline bool has_variant(std::uint32_t program, std::uint32_t variant) {
  return program == variant || program == (variant & ~kOwnSecurityDomain);
}

}  // namespace mitibench::common
