// The drive that a folder is on. The keys, each absent if unknown, are "model", "firmware", "bus"
// ("nvme", "sata", "usb" and so on), "driver" ("sd on ahci"), "sector_bytes", "filesystem" and
// "layers" ("lvm on crypt"), and on Windows "encryption" and "synced_by". Where several drives
// differ, their values are joined by " + ". No serial number is read.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/evidence.h"

namespace mitibench::os {

model::Strings describe_drive(const std::filesystem::path& folder);

/// From the sysfs folder of a block device or a btrfs pool, down through every layer.
model::Strings describe_block_device(const std::filesystem::path& device);

/// From the bytes of Windows' STORAGE_DEVICE_DESCRIPTOR.
model::Strings describe_storage_device(std::string_view descriptor);

/// From the shell property System.Volume.BitLockerProtection, if Windows gave it.
model::Strings describe_encryption(std::optional<int> protection);
/// The value of that property for the volume with this root. It exists only in the Windows build.
std::optional<int> ask_bitlocker(const std::wstring& root);

/// Says that OneDrive copies the folder, if it is in one of OneDrive's `roots`.
model::Strings describe_syncing(const std::string& folder, const std::vector<std::string>& roots);

}  // namespace mitibench::os
