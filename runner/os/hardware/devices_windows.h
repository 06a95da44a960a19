// Lists the devices that offer an interface.
#pragma once

#include "os/native_windows.h"

#include <string>
#include <vector>

namespace mitibench::os {

struct Device {
  std::wstring path;  ///< CreateFileW opens it by this path.
  DWORD node = 0;     ///< This is its place in the tree of devices.
};

std::vector<Device> devices_of(const GUID& kind);

}  // namespace mitibench::os
