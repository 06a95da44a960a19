#pragma once

#include <cstdint>
#include <optional>

namespace mitibench::os {

/// The memory that this process could still take without swapping, within any limit on its cgroup.
/// Nothing if the OS does not say.
std::optional<std::uint64_t> free_memory_bytes();

}  // namespace mitibench::os
