#include "os/native_windows.h"

#include <cfgmgr32.h>
#include <winioctl.h>

#include <array>

#include "os/capture/answers.h"
#include "os/hardware/devices_windows.h"
#include "os/hardware/drive.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::os {
namespace {

/// Opens a device with no access rights, which is enough for the queries here.
Handle open_for_queries(const wchar_t* path) {
  return own(
      CreateFileW(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr));
}

/// A volume passes the queries on to its disk, if it has just one.
Handle open_volume(const std::wstring& mount_point) {
  std::array<wchar_t, 64> name{};
  if (!GetVolumeNameForVolumeMountPointW(mount_point.c_str(), name.data(), name.size())) return {};
  std::wstring volume = name.data();
  volume.pop_back();  // with its last backslash it would be the root folder
  return open_for_queries(volume.c_str());
}

std::string device_descriptor(const Handle& volume) {
  STORAGE_PROPERTY_QUERY question{StorageDeviceProperty, PropertyStandardQuery, {}};
  std::string answer(4096, '\0');
  DWORD size = 0;
  if (!volume ||
      !DeviceIoControl(native(volume), IOCTL_STORAGE_QUERY_PROPERTY, &question, sizeof question,
                       answer.data(), static_cast<DWORD>(answer.size()), &size, nullptr)) {
    return {};
  }
  return answer.substr(0, size);
}

std::optional<DWORD> disk_number(const Handle& device) {
  STORAGE_DEVICE_NUMBER answer{};
  DWORD size = 0;
  if (!device ||
      !DeviceIoControl(native(device), IOCTL_STORAGE_GET_DEVICE_NUMBER, nullptr, 0, &answer,
                       sizeof answer, &size, nullptr) ||
      answer.DeviceType != FILE_DEVICE_DISK) {
    return std::nullopt;
  }
  return answer.DeviceNumber;
}

/// Finds the disk that has this number in the tree of devices.
std::optional<DEVINST> disk_node(DWORD number) {
  // GUID_DEVINTERFACE_DISK.
  constexpr GUID kDisks{
      0x53f56307, 0xb6bf, 0x11d0, {0x94, 0xf2, 0x00, 0xa0, 0xc9, 0x1e, 0xfb, 0x8b}};
  for (const Device& disk : devices_of(kDisks)) {
    if (disk_number(open_for_queries(disk.path.c_str())) == number) return disk.node;
  }
  return std::nullopt;
}

std::string service_of(DEVINST node) {
  std::array<wchar_t, 257> name{};
  ULONG size = sizeof name - sizeof(wchar_t);
  const CONFIGRET result =
      CM_Get_DevNode_Registry_PropertyW(node, CM_DRP_SERVICE, nullptr, name.data(), &size, 0);
  return result == CR_SUCCESS ? text::lower(text::narrow(name.data())) : "";
}

/// The drivers of the disk and of its controller, such as "disk on stornvme". It is empty unless
/// both are known.
std::string volume_drivers(const Handle& volume) {
  const auto number = disk_number(volume);
  const auto disk = number ? disk_node(*number) : std::nullopt;
  DEVINST controller = 0;
  if (!disk || CM_Get_Parent(&controller, *disk, 0) != CR_SUCCESS) return {};
  const std::string upper = service_of(*disk);
  const std::string lower = service_of(controller);
  return upper.empty() || lower.empty() ? "" : upper + " on " + lower;
}

std::vector<std::string> onedrive_roots() {
  std::vector<std::string> roots;
  for (const wchar_t* name : {L"OneDrive", L"OneDriveConsumer", L"OneDriveCommercial"}) {
    if (const wchar_t* root = _wgetenv(name)) roots.push_back(text::narrow(root));
  }
  return roots;
}

}  // namespace

model::Strings describe_drive(const std::filesystem::path& folder) {
  model::Strings values = describe_syncing(
      text::to_utf8(std::filesystem::absolute(folder).lexically_normal()), onedrive_roots());
  std::wstring root(32768, L'\0');
  if (!GetVolumePathNameW(folder.c_str(), root.data(), static_cast<DWORD>(root.size())))
    return values;
  values.merge(describe_encryption(ask_bitlocker(root)));
  if (live_calls().wine_version) return values;  // Wine makes the other answers up.
  const Handle volume = open_volume(root);
  values.merge(describe_storage_device(device_descriptor(volume)));
  if (const std::string drivers = volume_drivers(volume); !drivers.empty())
    values["driver"] = drivers;
  if (GetDriveTypeW(root.c_str()) == DRIVE_REMOTE) values["bus"] = "network";
  std::array<wchar_t, MAX_PATH + 1> filesystem{};
  if (GetVolumeInformationW(root.c_str(), nullptr, 0, nullptr, nullptr, nullptr, filesystem.data(),
                            filesystem.size())) {
    values["filesystem"] = text::narrow(filesystem.data());
  }
  DWORD sector_bytes = 0;
  std::array<DWORD, 3> unused{};
  if (GetDiskFreeSpaceW(root.c_str(), unused.data(), &sector_bytes, &unused[1], &unused[2])) {
    values["sector_bytes"] = std::to_string(sector_bytes);
  }
  return values;
}

}  // namespace mitibench::os
