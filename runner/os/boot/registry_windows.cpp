#include "os/boot/registry.h"

#include <fmt/format.h>

#include "os/native_windows.h"
#include "text/error.h"
#include "text/unicode.h"

namespace mitibench::os {

std::optional<std::uint32_t> read_dword(const std::string& key, const std::string& name) {
  DWORD value = 0;
  DWORD size_bytes = sizeof value;
  const LSTATUS error =
      RegGetValueW(HKEY_LOCAL_MACHINE, text::widen(key).c_str(), text::widen(name).c_str(),
                   RRF_RT_REG_DWORD, nullptr, &value, &size_bytes);
  if (error == ERROR_SUCCESS) return value;
  if (error == ERROR_FILE_NOT_FOUND) return std::nullopt;
  throw text::InputError(fmt::format(
      "the registry value {} in HKLM\\{} cannot be read as a DWORD ({}), so a campaign could not "
      "put it back; look at it in the Registry Editor",
      name, key, std::system_category().message(error)));
}

}  // namespace mitibench::os
