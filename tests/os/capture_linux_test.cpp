#include <unistd.h>

#include <fstream>
#include <thread>

#include "model/variant.h"
#include "os/capture/capture.h"
#include "os/capture/tree.h"
#include "os/process/switches.h"
#include "support/catch.h"
#include "support/namespaces.h"

namespace mitibench::os {
namespace {

namespace fs = std::filesystem;

Strings read_files(const Strings& files) {
  const fs::path root = fs::temp_directory_path() / ("mitibench-tree-" + std::to_string(getpid()));
  for (const auto& [name, text] : files) {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  Strings values = read_tree(root);
  fs::remove_all(root);
  return values;
}

TEST_CASE("a Kaby Lake laptop's tree") {
  Strings values = read_files({
      {"sys/devices/system/cpu/vulnerabilities/meltdown", "Mitigation: PTI\n"},
      {"sys/devices/system/cpu/vulnerabilities/next_year", "Vulnerable"},
      {"sys/devices/system/cpu/vulnerabilities/mds", ""},
      {"sys/class/dmi/id/bios_version", "F.42  \n"},
      {"sys/class/dmi/id/bios_vendor", "Caf\xE9\n"},
      {"sys/class/dmi/id/product_serial", "secret\n"},
      {"usr/lib/os-release", "NAME=\"Debian GNU/Linux\"\n\nVERSION_ID='12'\n"},
      {"proc/cpuinfo",
       "model\t\t: 142\nmodel name\t: Core i7\nmicrocode\t: 0x80\nflags\t\t: fpu pti\n\n"
       "model\t\t: 1\n"},
  });
  CHECK(values["vuln.meltdown"] == "Mitigation: PTI");
  CHECK(values["vuln.next_year"] == "Vulnerable");
  CHECK(values.contains("error.vuln.mds"));
  CHECK(values["bios.version"] == "F.42");
  CHECK(values["bios.vendor"] == "Caf\uFFFD");
  CHECK(values["os.name"] == "Debian GNU/Linux");
  CHECK(values["os.version"] == "12");
  CHECK(values["cpu.model"] == "142");
  CHECK(values["cpu.microcode"] == "0x80");
  CHECK(values["cpu.pti"] == "1");
  for (const auto& [key, value] : values) CHECK(value != "secret");
}

TEST_CASE("an Arm board with an old kernel and no DMI") {
  Strings values = read_files({{"proc/cpuinfo", "CPU implementer\t: 0x41\nCPU part\t: 0xd08\n"}});
  CHECK(values["cpu.vendor"] == "0x41");
  CHECK(values["cpu.model"] == "0xd08");
  CHECK_FALSE(values.contains("cpu.pti"));
  CHECK_THAT(values["error.vuln"], mentions("cannot list /sys/"));
  CHECK_THAT(values["error.bios.version"], mentions("bios_version"));
}

TEST_CASE("a switch succeeds exactly when this thread's state changes") {
  for (const auto mitigation : kSwitches) {
    const Strings before = capture_task();
    Strings after;
    std::optional<std::string> first;
    std::optional<std::string> second;
    std::optional<std::string> ensured;
    std::thread([&] {
      first = switch_on(mitigation);
      after = capture_task();
      second = switch_on(mitigation);
      ensured = ensure_on(mitigation);
    }).join();
    CHECK(first.has_value() == (before == after));
    CHECK(second);
    if (!first) CHECK_FALSE(ensured);
    CHECK(capture_task() == before);
  }
}

}  // namespace
}  // namespace mitibench::os
