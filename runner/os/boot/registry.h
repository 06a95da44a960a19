// Reads Windows' registry. mitibench never writes to it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace mitibench::os {

/// The DWORD with this name in a key under HKEY_LOCAL_MACHINE. There is none if it is absent, as
/// always on Linux. Throws InputError if it cannot be read or has another type.
std::optional<std::uint32_t> read_dword(const std::string& key, const std::string& name);

}  // namespace mitibench::os
