#include "mitigations/decode.h"
#include "os/capture/tree.h"
#include "os/hardware/drive.h"
#include "support/catch.h"
#include "support/fake_root.h"
#include "support/namespaces.h"

namespace mitibench::os {
namespace {

TEST_CASE("a laptop on battery, in a container under WSL") {
  const FakeRoot tree(
      {{"proc/cmdline",
        "root=UUID=secret pti=off spec-store-bypass-disable=on nosmt isolcpus=3 -- mds=off"},
       {"proc/meminfo", "MemTotal:  1024 kB"},
       {"proc/sys/kernel/osrelease", "5.15.90.1-microsoft-standard-WSL2"},
       {".dockerenv", ""},
       {"sys/fs/cgroup/cpu.max", "150000 100000"},
       {"sys/class/dmi/id/product_serial", "secret"},
       {"sys/class/power_supply/AC/type", "Mains"},
       {"sys/class/power_supply/AC/online", "0"},
       {"sys/class/power_supply/BAT0/type", "Battery"},
       {"sys/class/power_supply/BAT0/status", "Discharging"},
       {"sys/devices/system/cpu/smt/active", "0"},
       {"sys/devices/system/cpu/intel_pstate/no_turbo", "1"},
       {"sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "powersave"}});
  Evidence evidence{"linux", read_tree(tree.root)};
  for (const auto& [key, value] : evidence.values) CHECK_THAT(value, !mentions("secret"));
  evidence.values["cpu.microcode.log"] =
      "microcode: Current revision: 0x000000f4; microcode: Updated early from: 0x000000b4";
  const State state = decode(evidence);
  for (const auto& [key, value] :
       Strings{{"system.boot_arguments", "pti=off spec-store-bypass-disable=on nosmt"},
               {"system.other_boot_arguments", "isolcpus=3"},
               {"hardware.memory_bytes", "1048576"},
               {"platform.wsl", "true"},
               {"platform.container", "docker"},
               {"process.cpu_quota", "1.5 CPUs"},
               {"power.source", "battery"},
               {"power.turbo", "false"},
               {"power.governor", "powersave"},
               {"cpu.smt", "false"},
               {"firmware.microcode_at_boot", "0xb4"}}) {
    CHECK(to_text(state.fact(key)) == value);
  }
}

TEST_CASE("a mouse's battery does not put a desktop on battery") {
  const FakeRoot tree({{"sys/class/power_supply/hid/type", "Battery"},
                       {"sys/class/power_supply/hid/scope", "Device"},
                       {"sys/class/power_supply/hid/status", "Discharging"}});
  CHECK_FALSE(decode({"linux", read_tree(tree.root)}).text("power.source"));
}

TEST_CASE("drives are found below LVM, dm-crypt, md and partitions") {
  const FakeRoot tree({{"dm-1/dm/uuid", "LVM-secret"},
                       {"dm-1/queue/logical_block_size", "4096"},
                       {"dm-0/dm/uuid", "CRYPT-LUKS2-secret"},
                       {"md0/md/level", "raid1"},
                       {"nvme0n1/nvme0n1p2/partition", "2"},
                       {"nvme0n1/device/model", "Fast 980   "},
                       {"nvme0n1/device/firmware_rev", "3B4Q"},
                       {"ata1/sda/device/model", "Slow 860"},
                       {"ata1/sda/device/rev", "4B6Q"}});
  tree.stack("dm-1", "dm-0");
  tree.stack("dm-0", "md0");
  tree.stack("md0", "nvme0n1/nvme0n1p2");
  tree.stack("md0", "ata1/sda");
  CHECK(describe_block_device(tree.root / "dm-1") == Strings{{"bus", "nvme + sata"},
                                                             {"firmware", "3B4Q + 4B6Q"},
                                                             {"layers", "lvm on crypt on md raid1"},
                                                             {"model", "Fast 980 + Slow 860"},
                                                             {"sector_bytes", "4096"}});
}

TEST_CASE("every drive of a btrfs pool is found, below bcache too") {
  const FakeRoot tree({{"nvme0n1/queue/logical_block_size", "512"},
                       {"bcache0/queue/logical_block_size", "512"},
                       {"ata1/sda/device/model", "Slow 860"}});
  tree.stack("bcache0", "ata1/sda");
  tree.stack("pool", "bcache0");
  tree.stack("pool", "nvme0n1");
  std::filesystem::rename(tree.root / "pool/slaves", tree.root / "pool/devices");
  CHECK(describe_block_device(tree.root / "pool") == Strings{{"bus", "nvme + sata"},
                                                             {"layers", "btrfs pool on bcache"},
                                                             {"model", "Slow 860"},
                                                             {"sector_bytes", "512"}});
}

}  // namespace
}  // namespace mitibench::os
