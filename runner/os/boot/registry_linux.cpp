#include "os/boot/registry.h"

namespace mitibench::os {

std::optional<std::uint32_t> read_dword(const std::string& /*key*/, const std::string& /*name*/) {
  return std::nullopt;
}

}  // namespace mitibench::os
