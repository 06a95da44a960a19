#include "os/hardware/devices_windows.h"

#include <setupapi.h>

#include <array>

namespace mitibench::os {

std::vector<Device> devices_of(const GUID& kind) {
  std::vector<Device> found;
  HDEVINFO list =
      SetupDiGetClassDevsW(&kind, nullptr, nullptr, DIGCF_PRESENT | DIGCF_DEVICEINTERFACE);
  if (list == INVALID_HANDLE_VALUE) return found;
  SP_DEVICE_INTERFACE_DATA entry{.cbSize = sizeof entry};
  for (DWORD i = 0; SetupDiEnumDeviceInterfaces(list, nullptr, &kind, i, &entry); ++i) {
    std::array<DWORD, 1024> buffer{};
    auto* detail = reinterpret_cast<SP_DEVICE_INTERFACE_DETAIL_DATA_W*>(buffer.data());
    detail->cbSize = sizeof *detail;
    SP_DEVINFO_DATA device{.cbSize = sizeof device};
    if (SetupDiGetDeviceInterfaceDetailW(list, &entry, detail, sizeof buffer, nullptr, &device))
      found.push_back({detail->DevicePath, device.DevInst});
  }
  SetupDiDestroyDeviceInfoList(list);
  return found;
}

}  // namespace mitibench::os
