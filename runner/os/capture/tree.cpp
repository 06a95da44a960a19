#include "os/capture/tree.h"

#include <algorithm>
#include <array>

#include "os/capture/parts.h"
#include "os/sysfs.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::os {
namespace {

namespace fs = std::filesystem;

struct Source {
  const char* key;
  const char* name;
};

constexpr std::array kOneLineFiles{
    Source{"bios.vendor", "sys/class/dmi/id/bios_vendor"},
    Source{"bios.version", "sys/class/dmi/id/bios_version"},
    Source{"bios.date", "sys/class/dmi/id/bios_date"},
    Source{"board.vendor", "sys/class/dmi/id/sys_vendor"},
    Source{"board.product", "sys/class/dmi/id/product_name"},
    Source{"board.name", "sys/class/dmi/id/board_name"},
    Source{"os.kernel", "proc/sys/kernel/osrelease"},
};

constexpr std::array kCpuinfoFields{
    Source{"cpu.vendor", "vendor_id"},
    Source{"cpu.family", "cpu family"},
    Source{"cpu.model", "model"},
    Source{"cpu.stepping", "stepping"},
    Source{"cpu.name", "model name"},
    Source{"cpu.microcode", "microcode"},
    // Arm's counterparts.
    Source{"cpu.vendor", "CPU implementer"},
    Source{"cpu.family", "CPU architecture"},
    Source{"cpu.model", "CPU part"},
    Source{"cpu.stepping", "CPU revision"},
};

void add_cpu(const fs::path& root, model::Strings& values) {
  // The kernel writes this file as it is read, so the first CPU costs the same on any machine.
  const model::Strings fields = read_fields(root / "proc/cpuinfo", ':', true);
  for (const auto& [key, name] : kCpuinfoFields) {
    const auto found = fields.find(name);
    if (found != fields.end() && !found->second.empty()) values[key] = found->second;
  }
  if (const auto flags = fields.find("flags"); flags != fields.end()) {
    const auto names = text::words(flags->second);
    for (const std::string flag : {"pti", "pcid"}) {
      values["cpu." + flag] = std::ranges::count(names, flag) > 0 ? "1" : "0";
    }
  }
}

void add_distribution(const fs::path& root, model::Strings& values) {
  model::Strings fields = read_fields(root / "etc/os-release", '=', false);
  if (fields.empty()) fields = read_fields(root / "usr/lib/os-release", '=', false);
  for (const auto& [key, name] : {Source{"os.name", "NAME"}, Source{"os.version", "VERSION_ID"}}) {
    std::string value = fields[name];
    std::erase_if(value, [](char c) { return c == '"' || c == '\''; });
    if (!value.empty()) values[key] = value;
  }
}

/// Looks for signs of a hypervisor, for CPUs that do not report one.
void add_hypervisor(const fs::path& root, model::Strings& values) {
  if (const auto type = first_line(root / "sys/hypervisor/type")) {
    values["hypervisor.type"] = *type;
  } else if (first_line(root / "proc/device-tree/compatible") == "linux,dummy-virt") {
    values["hypervisor.type"] = "linux,dummy-virt";
  }
}

}  // namespace

model::Strings read_vulnerabilities(const fs::path& root) {
  const std::string folder = "sys/devices/system/cpu/vulnerabilities";
  model::Strings values;
  std::error_code error;
  for (fs::directory_iterator file(root / folder, error), end; !error && file != end;
       file.increment(error)) {
    const std::string name = text::to_utf8(file->path().filename());
    if (const auto line = first_line(file->path())) {
      values["vuln." + name] = *line;
    } else {
      values["error.vuln." + name] = "the kernel's file is empty or unreadable";
    }
  }
  if (error) values["error.vuln"] = "cannot list /" + folder + ": " + error.message();
  return values;
}

model::Strings read_tree(const fs::path& root) {
  model::Strings values = read_vulnerabilities(root);
  for (const auto& [key, name] : kOneLineFiles) {
    if (const auto line = first_line(root / name)) {
      values[key] = *line;
    } else {
      values[std::string("error.") + key] = std::string("nothing to read in /") + name;
    }
  }
  values.merge(read_settings(root));
  values.merge(read_firmware(root));
  add_cpu(root, values);
  add_distribution(root, values);
  add_hypervisor(root, values);
  return values;
}

std::optional<std::string> read_machine_id(const fs::path& root) {
  for (const char* name : {"etc/machine-id", "var/lib/dbus/machine-id"}) {
    // Every system image that has not yet booted holds this same word.
    if (auto id = first_line(root / name); id && id != "uninitialized") return id;
  }
  return std::nullopt;
}

std::optional<std::string> read_boot_id(const fs::path& root) {
  return first_line(root / "proc/sys/kernel/random/boot_id");
}

}  // namespace mitibench::os
