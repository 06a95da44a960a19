#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include <algorithm>
#include <fstream>

#include "os/hardware/drive.h"
#include "os/native_linux.h"
#include "os/sysfs.h"
#include "text/strings.h"

namespace mitibench::os {
namespace {

struct Mount {
  std::string filesystem;
  std::string source;
};

/// A line of mountinfo is "ID ... - FILESYSTEM SOURCE OPTIONS".
Mount mount_of(const Handle& folder) {
  const std::string id =
      read_fields(fmt::format("/proc/self/fdinfo/{}", native(folder)), ':', false)["mnt_id"];
  std::ifstream mounts("/proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    if (!line.starts_with(id + ' ')) continue;
    const auto fields = text::words(line);
    const auto dash = std::ranges::find(fields, "-");
    if (fields.end() - dash > 2) return {dash[1], dash[2]};
  }
  return {};
}

/// The btrfs pool that the device shares with others, or else the device itself.
std::filesystem::path pool_or_device(dev_t device) {
  std::filesystem::path own = fmt::format("/sys/dev/block/{}:{}", major(device), minor(device));
  for (const auto& pool : entries_of("/sys/fs/btrfs")) {
    const auto members = entries_of(pool / "devices");
    const auto is_own = [&](const std::filesystem::path& member) {
      std::error_code ignored;
      return std::filesystem::equivalent(member, own, ignored);
    };
    if (members.size() > 1 && std::ranges::any_of(members, is_own)) return pool;
  }
  return own;
}

}  // namespace

model::Strings describe_drive(const std::filesystem::path& folder) {
  const Handle handle(open(folder.c_str(), O_PATH | O_CLOEXEC));
  struct stat status {};
  if (!handle || fstat(native(handle), &status) != 0) return {};
  const Mount mount = mount_of(handle);
  dev_t device = status.st_dev;
  // btrfs gives its files a device number of its own.
  if (major(device) == 0 && mount.source.starts_with("/dev/") &&
      stat(mount.source.c_str(), &status) == 0 && S_ISBLK(status.st_mode)) {
    device = status.st_rdev;
  }
  model::Strings values = describe_block_device(pool_or_device(device));
  if (!mount.filesystem.empty()) values["filesystem"] = mount.filesystem;
  return values;
}

}  // namespace mitibench::os
