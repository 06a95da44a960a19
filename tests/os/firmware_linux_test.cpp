#include "mitigations/decode.h"
#include "os/capture/tree.h"
#include "os/hardware/drive.h"
#include "os/hardware/sensors_tree.h"
#include "support/catch.h"
#include "support/fake_root.h"
#include "support/namespaces.h"

namespace mitibench::os {
namespace {

Strings in_folder(const std::string& folder, const Strings& files) {
  Strings moved;
  for (const auto& [name, text] : files) moved[folder + name] = text;
  return moved;
}

State state_of_tree(const Strings& files) {
  const FakeRoot tree(files);
  const Evidence evidence{"linux", read_tree(tree.root)};
  for (const auto& [key, value] : evidence.values) CHECK_THAT(value, !mentions("secret"));
  return decode(evidence);
}

TEST_CASE("the lowest power limit of a package is the one that counts, even if it may be locked") {
  const State state = state_of_tree(in_folder("sys/class/powercap/intel-rapl",
                                              {{":0/name", "package-0"},
                                               {":0/enabled", "0"},
                                               {":0/constraint_0_name", "long_term"},
                                               {":0/constraint_0_power_limit_uw", "15000000"},
                                               {":0/constraint_0_time_window_us", "55967744"},
                                               {":0/constraint_1_name", "short_term"},
                                               {":0/constraint_1_power_limit_uw", "64000000"},
                                               {":0/constraint_1_time_window_us", "2440"},
                                               {"-mmio:0/name", "package-0"},
                                               {"-mmio:0/enabled", "1"},
                                               {"-mmio:0/constraint_0_name", "long_term"},
                                               {"-mmio:0/constraint_0_power_limit_uw", "28500000"},
                                               {"-mmio:0/constraint_0_time_window_us", "27983872"},
                                               {"-mmio:0/constraint_1_name", "short_term"},
                                               {"-mmio:0/constraint_1_power_limit_uw", "0"},
                                               {":0:1/name", "dram"},
                                               {":0:1/constraint_0_name", "long_term"},
                                               {":0:1/constraint_0_power_limit_uw", "5000000"}}));
  CHECK(state.text("power.limit_mw") == "15000");
  CHECK(state.text("power.limit_window_us") == "55967744");
  CHECK_FALSE(state.text("power.limit_enabled"));
  CHECK(state.text("power.zone_limits") == "intel-rapl:0 15 W, intel-rapl-mmio:0 28.5 W");
  CHECK(state.text("power.burst_limit_mw") == "64000");
  CHECK(state.text("power.burst_window_us") == "2440");
}

TEST_CASE("a desktop's memory, top frequency and boot time leave its tag as it was") {
  Strings files{{"sys/devices/system/cpu/vulnerabilities/meltdown", "Mitigation: PTI"}};
  const State bare = state_of_tree(files);
  for (const char* key : {"power.limit_mw", "cpu.max_mhz", "hardware.memory_speed_mts",
                          "hardware.memory_modules", "firmware.boot_ms"}) {
    CHECK_FALSE(bare.text(key));
  }
  files.insert({{"sys/devices/system/cpu/cpufreq/policy0/cpuinfo_max_freq", "5800000"},
                {"sys/devices/system/cpu/cpufreq/policy16/cpuinfo_max_freq", "900000"},
                {"sys/firmware/acpi/fpdt/boot/bootloader_launch_ns", "5855973785"},
                {"run/udev/data/+dmi:id",
                 "E:MEMORY_ARRAY_NUM_DEVICES=3\n"
                 "E:MEMORY_DEVICE_0_PRESENT=0\n"
                 "E:MEMORY_DEVICE_0_CONFIGURED_SPEED_MTS=2133\n"
                 "E:MEMORY_DEVICE_1_SIZE=17179869184\n"
                 "E:MEMORY_DEVICE_1_SPEED_MTS=4800\n"
                 "E:MEMORY_DEVICE_1_CONFIGURED_SPEED_MTS=6000\n"
                 "E:MEMORY_DEVICE_1_PART_NUMBER=KF560\n"
                 "E:MEMORY_DEVICE_1_SERIAL_NUMBER=secret\n"
                 "E:MEMORY_DEVICE_1_ASSET_TAG=secret\n"
                 "E:MEMORY_DEVICE_10_SIZE=17179869184\n"
                 "E:MEMORY_DEVICE_10_PART_NUMBER=KF560"}});
  const State state = state_of_tree(files);
  CHECK(state.text("cpu.max_mhz") == "5800");
  CHECK(state.text("firmware.boot_ms") == "5855");
  CHECK(state.text("hardware.memory_speed_mts") == "6000");
  CHECK(state.text("hardware.memory_modules") == "2 x 16.0 GiB KF560");
  CHECK(state.tag == bare.tag);
}

TEST_CASE("only BIOS settings that are choices or numbers, and identify nothing, are kept") {
  const State state = state_of_tree(in_folder("sys/class/firmware-attributes/dell-wmi-sysman/",
                                              {{"attributes/TurboMode/type", "enumeration"},
                                               {"attributes/TurboMode/current_value", "Enabled"},
                                               {"attributes/Core Voltage/type", "integer"},
                                               {"attributes/Core Voltage/current_value", "1200"},
                                               {"attributes/Greeting/type", "string"},
                                               {"attributes/Greeting/current_value", "secret"},
                                               {"attributes/Untyped/current_value", "secret"},
                                               {"attributes/Asset Number/type", "integer"},
                                               {"attributes/Asset Number/current_value", "secret"},
                                               {"attributes/Boot_Order/type", "enumeration"},
                                               {"attributes/Boot_Order/current_value", "secret"},
                                               {"attributes/pending_reboot", "0"},
                                               {"authentication/Admin/type", "enumeration"},
                                               {"authentication/Admin/current_value", "secret"}}));
  CHECK(state.text("bios_settings.TurboMode") == "Enabled");
  CHECK(state.text("bios_settings.Core Voltage") == "1200");
  CHECK(state.text("firmware.settings_source") == "dell-wmi-sysman");
}

TEST_CASE("BIOS settings that cannot be read are unknown, with the reason") {
  const State state = state_of_tree(
      {{"sys/class/firmware-attributes/thinklmi/attributes/SpeedStep/type", "enumeration"}});
  const auto source = std::ranges::find(state.facts, kBiosSettingsSource, &Fact::key);
  REQUIRE(source != state.facts.end());
  CHECK_THAT(source->why_unknown, mentions("root"));
}

TEST_CASE("a drive's drivers are found up to its controller, with multipath too") {
  const FakeRoot tree({{"pci/vmd/port/ssd/nvme/nvme0/transport", "pcie"},
                       {"virtual/subsystem/nvme0n1/size", "1"},
                       {"pci/sata/ata1/target/block/sda/size", "1"}});
  tree.bind_driver("pci/vmd", "vmd");
  tree.bind_driver("pci/vmd/port", "pcieport");
  tree.bind_driver("pci/vmd/port/ssd", "nvme");
  tree.bind_driver("pci/sata", "ahci");
  tree.bind_driver("pci/sata/ata1/target", "sd");
  const auto subsystem = tree.root / "virtual/subsystem";
  std::filesystem::create_directory_symlink(subsystem, subsystem / "nvme0n1/device");
  std::filesystem::create_directory_symlink(tree.root / "pci/vmd/port/ssd/nvme/nvme0",
                                            subsystem / "nvme0");
  CHECK(describe_block_device(subsystem / "nvme0n1")["driver"] == "nvme on vmd");
  CHECK(describe_block_device(tree.root / "pci/sata/ata1/target/block/sda")["driver"] ==
        "sd on ahci");
}

TEST_CASE("sensors are read for the CPU alone, and once for each package") {
  Strings files = in_folder("sys/class/", {{"hwmon/hwmon0/name", "nvme"},
                                           {"hwmon/hwmon0/temp1_input", "99000"},
                                           {"hwmon/hwmon1/name", "coretemp"},
                                           {"hwmon/hwmon1/temp1_input", "61500"},
                                           {"hwmon/hwmon2/name", "coretemp"},
                                           {"hwmon/hwmon2/temp1_input", "48000"}});
  for (const char* zone : {"intel-rapl:0/", "intel-rapl:1/", "intel-rapl-mmio:0/"}) {
    files.merge(in_folder(
        std::string("sys/class/powercap/") + zone,
        {{"name", "package-0"}, {"energy_uj", "2500000"}, {"max_energy_range_uj", "9000000"}}));
  }
  files["sys/devices/system/cpu/cpu0/thermal_throttle/core_throttle_count"] = "7";
  const FakeRoot tree(files);
  const SensorReading reading = read_sensor_tree(tree.root);
  CHECK(reading.celsius == 61.5);
  CHECK(reading.energy.size() == 2);
  CHECK(reading.energy.at("intel-rapl:0").joules == 2.5);
  REQUIRE(reading.throttle_counts.size() == 1);
  CHECK(reading.throttle_counts.begin()->second == 7);

  std::filesystem::remove(tree.root / "sys/class/powercap/intel-rapl:1/energy_uj");
  CHECK(read_sensor_tree(tree.root).energy.empty());
}

TEST_CASE("a thermal zone stands in for a monitor that gives no temperature") {
  const FakeRoot tree(in_folder("sys/class/", {{"hwmon/hwmon0/name", "k10temp"},
                                               {"hwmon/hwmon0/temp1_input", "0"},
                                               {"thermal/thermal_zone0/type", "cpu-thermal"},
                                               {"thermal/thermal_zone0/temp", "52000"}}));
  CHECK(read_cpu_celsius(tree.root) == 52.0);
  CHECK_FALSE(read_cpu_celsius(tree.root / "nothing"));
}

}  // namespace
}  // namespace mitibench::os
