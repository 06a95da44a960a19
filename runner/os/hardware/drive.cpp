#include "os/hardware/drive.h"

#include <algorithm>
#include <array>
#include <set>

#include "os/capture/answers.h"
#include "os/sysfs.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::os {
namespace {

struct DriveStack {
  std::vector<std::string> layers;
  std::map<std::string, std::set<std::string>> drives;
};

std::string bus_of(const std::filesystem::path& disk) {
  const std::string name = text::to_utf8(disk.filename());
  const std::string path = text::replace_all(text::to_utf8(disk), "\\", "/");
  if (name.starts_with("nvme")) {
    std::string transport = first_line(disk / "device/transport").value_or("pcie");
    // With multipath, "device" is the subsystem and holds the controllers.
    for (const auto& controller : entries_of(disk / "device")) {
      transport = first_line(controller / "transport").value_or(transport);
    }
    return transport == "pcie" || transport == "apple-nvme" ? "nvme" : "nvme over " + transport;
  }
  if (first_line(disk / "loop/dio") == "0") return "cached loop";
  constexpr auto kByName = std::to_array<std::pair<const char*, const char*>>({{"loop", "loop"},
                                                                               {"vd", "virtio"},
                                                                               {"xvd", "xen"},
                                                                               {"mmcblk", "mmc"},
                                                                               {"ram", "ram"},
                                                                               {"zram", "ram"},
                                                                               {"pmem", "pmem"},
                                                                               {"nbd", "network"},
                                                                               {"rbd", "network"}});
  for (const auto& [start, bus] : kByName) {
    if (name.starts_with(start)) return bus;
  }
  if (text::contains(path, "/usb")) return "usb";
  if (text::contains(path, "/ata")) return "sata";
  return name.starts_with("sd") ? "scsi" : "";
}

/// The drivers from the disk up to its controller, such as "sd on ahci" or "nvme on vmd". Bridges
/// are left out, since they only tell which slot or port it is in.
std::string drivers_of(const std::filesystem::path& disk) {
  std::filesystem::path device = disk;
  // With multipath the disk is a virtual device, and its subsystem links to the controllers.
  for (const auto& controller : entries_of(disk / "device")) {
    std::error_code ignored;
    if (first_line(controller / "transport"))
      device = std::filesystem::canonical(controller, ignored);
  }
  std::vector<std::string> drivers;
  for (; device.has_relative_path(); device = device.parent_path()) {
    std::error_code no_driver;
    const std::string name =
        text::to_utf8(std::filesystem::read_symlink(device / "driver", no_driver).filename());
    if (!name.empty() && name != "pcieport" && name != "usb") drivers.push_back(name);
  }
  return text::join(drivers, " on ");
}

/// Device mapper's UUID starts with its owner: "LVM-...", "CRYPT-...".
std::string layer_of(const std::filesystem::path& device) {
  if (const auto level = first_line(device / "md/level")) return "md " + *level;
  if (text::to_utf8(device.filename()).starts_with("bcache")) return "bcache";
  if (!entries_of(device / "devices").empty()) return "btrfs pool";
  const std::string uuid = first_line(device / "dm/uuid").value_or("");
  if (uuid.starts_with("LVM-")) return "lvm";
  return uuid.starts_with("CRYPT-") ? "crypt" : "dm";
}

void descend(const std::filesystem::path& link, int depth, DriveStack& stack) {
  std::error_code error;
  auto device = std::filesystem::canonical(link, error);
  if (error || depth > 16) return;
  if (first_line(device / "partition")) device = device.parent_path();
  const auto note = [&](const char* key, const std::optional<std::string>& value) {
    if (value && !value->empty()) stack.drives[key].insert(*value);
  };
  // The top of the stack decides what direct I/O must be aligned to.
  if (!stack.drives.contains("sector_bytes"))
    note("sector_bytes", first_line(device / "queue/logical_block_size"));

  auto below = entries_of(device / "slaves");
  if (below.empty()) below = entries_of(device / "devices");
  if (!below.empty()) {
    const std::string layer = layer_of(device);
    if (std::ranges::count(stack.layers, layer) == 0) stack.layers.push_back(layer);
    for (const auto& lower_device : below) descend(lower_device, depth + 1, stack);
    return;
  }
  const std::string bus = bus_of(device);
  note("bus", bus);
  note("driver", drivers_of(device));
  note("model", first_line(device / (bus == "mmc" ? "device/name" : "device/model")));
  for (const char* file : {"device/firmware_rev", "device/rev", "device/fwrev"}) {
    note("firmware", first_line(device / file));
  }
}

}  // namespace

model::Strings describe_block_device(const std::filesystem::path& device) {
  DriveStack stack;
  descend(device, 0, stack);
  model::Strings values;
  for (const auto& [key, found] : stack.drives)
    values[key] = text::join({found.begin(), found.end()}, " + ");
  if (!stack.layers.empty()) values["layers"] = text::join(stack.layers, " on ");
  return values;
}

model::Strings describe_storage_device(std::string_view descriptor) {
  // ProductIdOffset, ProductRevisionOffset and BusType, and the names of STORAGE_BUS_TYPE.
  constexpr std::size_t kProduct = 16;
  constexpr std::size_t kRevision = 20;
  constexpr std::size_t kBus = 28;
  constexpr std::array kBuses{"",        "scsi",    "atapi",  "ata",  "1394", "ssa", "fibre",
                              "usb",     "raid",    "iscsi",  "sas",  "sata", "sd",  "mmc",
                              "virtual", "virtual", "spaces", "nvme", "pmem", "ufs"};
  model::Strings values;
  for (const auto& [key, field] :
       {std::pair("model", kProduct), std::pair("firmware", kRevision)}) {
    const std::uint64_t offset = number_at(descriptor, field, 4).value_or(0);
    if (offset == 0 || offset >= descriptor.size()) continue;
    const std::string_view rest = descriptor.substr(offset);
    const std::string text = text::decode_text(text::trim(rest.substr(0, rest.find('\0'))));
    if (!text.empty()) values[key] = text;
  }
  const std::uint64_t bus = number_at(descriptor, kBus, 4).value_or(0);
  if (bus > 0 && bus < kBuses.size()) values["bus"] = kBuses.at(bus);
  return values;
}

model::Strings describe_encryption(std::optional<int> protection) {
  switch (protection.value_or(-1)) {
    case 0:  // The volume cannot be encrypted.
    case 2:
      return {{"encryption", "no BitLocker"}};
    case 1:
    case 5:  // Suspending, as for a flash, leaves the data encrypted.
    case 6:  // It is locked.
    case 8:  // It is encrypted, and waits for its key to be backed up.
      return {{"encryption", "BitLocker"}};
    case 3:
      return {{"encryption", "BitLocker, still encrypting"}};
    case 4:
      return {{"encryption", "BitLocker, still decrypting"}};
    default:
      return {};
  }
}

model::Strings describe_syncing(const std::string& folder, const std::vector<std::string>& roots) {
  const auto comparable = [](const std::string& path) {
    return text::lower(text::replace_all(path, "/", "\\")) + '\\';
  };
  for (const std::string& root : roots) {
    if (!root.empty() && comparable(folder).starts_with(comparable(root)))
      return {{"synced_by", "OneDrive"}};
  }
  return {};
}

}  // namespace mitibench::os
