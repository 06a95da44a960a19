#include "os/capture/capture.h"
#include "support/namespaces.h"

#include <map>

#include "mitigations/decode.h"
#include "model/variant.h"
#include "os/capture/answers.h"
#include "os/hardware/drive.h"
#include "os/process/switches.h"
#include "os/process/switches_policy.h"
#include "support/catch.h"

namespace mitibench::os {
namespace {

std::string bytes_of(std::uint64_t number, std::size_t size_bytes) {
  std::string bytes;
  for (; bytes.size() < size_bytes; number >>= 8) bytes += static_cast<char>(number & 0xFF);
  return bytes;
}

std::string process(std::uint64_t id, std::uint64_t created, bool last) {
  std::string entry(0x100, '\0');
  entry.replace(0, 4, bytes_of(last ? 0 : entry.size(), 4));
  entry.replace(0x20, 8, bytes_of(created, 8));
  return entry.replace(0x50, 8, bytes_of(id, 8));
}

struct FakeWindows {
  std::map<unsigned, std::string> classes;
  Strings registry;
  std::optional<std::uint32_t> flags = 0;
  std::uint32_t set_error = 0;
  bool ignores_set = false;
  std::optional<std::string> wine;
  PowerAnswer power;

  WindowsCalls calls() {
    return {[this](unsigned information_class, std::size_t size_bytes) -> NtAnswer {
              if (!classes.contains(information_class)) return {0xC0000003, "junk"};
              if (classes[information_class].size() > size_bytes) return {0xC0000004, ""};
              return {0, classes[information_class]};
            },
            [this](std::string_view, std::string_view name) {
              return Evidence{"", registry}.get(name);
            },
            [this] { return flags; },
            [this](std::uint32_t wanted) {
              if (set_error == 0 && !ignores_set) flags = wanted;
              return set_error;
            },
            wine,
            [this] { return power; },
            [] { return std::uint64_t{8} << 30; }};
  }

  std::string refusal(std::string_view mitigation, bool accept_on = false) {
    return turn_policy_on(calls(), mitigation, accept_on).value_or("");
  }
};

FakeWindows with_flags(std::uint32_t first_dword) {
  return {.classes = {{201, bytes_of(first_dword, 8)}}};
}

TEST_CASE("Comet Lake on Windows 10 is captured raw") {
  FakeWindows windows{.classes = {{201, bytes_of(0xF9, 4)}, {196, bytes_of(0xD, 4)}},
                      .registry = {{"Identifier", "Intel64 Family 6 Model 165 Stepping 5"},
                                   {"ProcessorNameString", "Core i9  "},
                                   {"Update Revision", bytes_of(0xC800000000, 8)},
                                   {"UBR", bytes_of(4046, 4)},
                                   {"MachineGuid", "secret"}},
                      .flags = 0x8};
  Strings values = ask_everything(windows.calls());
  CHECK(values["nt.201.status"] == "0x00000000");
  CHECK(values["nt.201.bytes"] == "f9000000");
  CHECK(values["nt.196.bytes"] == "0d000000");
  CHECK(values["cpu.family"] == "6");
  CHECK(values["cpu.model"] == "165");
  CHECK(values["cpu.stepping"] == "5");
  CHECK(values["cpu.name"] == "Core i9");
  CHECK(values["cpu.microcode.bytes"] == "00000000c8000000");
  CHECK(values["os.revision"] == "4046");
  CHECK(values["task.side_channel"] == "0x8");
  CHECK_THAT(values["error.bios.version"], mentions("BIOSVersion"));
  for (const auto& [key, value] : values) CHECK(value != "secret");
  CHECK(ask_machine_id(windows.calls()) == "secret");
}

TEST_CASE("a 4-byte microcode, an Arm identifier and a failed query are kept as they are") {
  FakeWindows windows{.registry = {{"Update Revision", bytes_of(0xF8, 4)},
                                   {"Identifier", "ARMv8 (64-bit) Family 8 Model D4B Revision 0"}}};
  Strings values = ask_everything(windows.calls());
  CHECK(values["cpu.microcode.bytes"] == "f8000000");
  CHECK(values["cpu.model"] == "0xD4B");
  CHECK(values["nt.201.status"] == "0xc0000003");
  CHECK(values["nt.201.bytes"].empty());
}

TEST_CASE("each registry layout gives the running and the firmware's microcode") {
  struct Layout {
    const char* vendor;
    std::string running;
    const char* earlier_name;
    std::string earlier;
  };
  for (const auto& [vendor, running, earlier_name, earlier] : std::vector<Layout>{
           {"GenuineIntel", bytes_of(0xF400000000, 8), "Previous Update Revision",
            bytes_of(0x8000000000, 8)},
           {"GenuineIntel", bytes_of(0xF4, 4), "Firmware Record Version", bytes_of(0x80, 4)},
           {"AuthenticAMD", bytes_of(0xF4, 8), "Previous Update Revision", bytes_of(0x80, 8)},
           {"AuthenticAMD", bytes_of(0xF4, 4), "Previous Update Revision", bytes_of(0x80, 4)}}) {
    FakeWindows windows{.registry = {{"VendorIdentifier", vendor},
                                     {"Update Revision", running},
                                     {earlier_name, earlier}}};
    const State state = decode({"windows", ask_everything(windows.calls())});
    CHECK(state.text("firmware.microcode") == "0xf4");
    CHECK(state.text("firmware.microcode_at_boot") == "0x80");
  }
}

TEST_CASE("a laptop's policy, isolation and power come through, or stay unknown") {
  FakeWindows windows{
      .classes = {{165, bytes_of(0x1, 16)}},
      .registry = {{"FeatureSettingsOverride", bytes_of(0x800003, 4)},
                   {"FeatureSettingsOverrideMask", bytes_of(3, 4)},
                   {"ActiveOverlayDcPowerScheme", "961cc777-2547-4f9d-8174-7d86181b8a7a"},
                   {"ProductName", "Windows 10 Home"},
                   {"ReleaseId", "1709"},
                   {"SystemProductName", "Spectre x360"}},
      .power = {0, true, 0x381b4222, 2, 99}};
  State state = decode({"windows", ask_everything(windows.calls())});
  for (const auto& [key, value] :
       Strings{{"policy.intent", "Spectre v2 off, Meltdown off, options 0x800000"},
               {"policy.override_mask", "3"},
               {"platform.vbs", "true"},
               {"platform.hvci", "false"},
               {"power.plan", "balanced"},
               {"power.mode", "best power efficiency"},
               {"power.source", "battery"},
               {"power.turbo", "false"},
               {"power.battery_saver", "true"},
               {"hardware.model", "Spectre x360"},
               {"hardware.memory_bytes", "8589934592"},
               {"system.name", "Windows 10 1709"}}) {
    CHECK(to_text(state.fact(key)) == value);
  }
  state = decode({"windows", ask_everything(FakeWindows().calls())});
  CHECK(state.text("policy.intent") == "the defaults");
  for (const char* key :
       {"platform.vbs", "power.source", "power.turbo", "firmware.microcode_at_boot"}) {
    CHECK_FALSE(state.text(key));
  }
}

TEST_CASE("a Windows drive is described without its serial number") {
  std::string descriptor(40, '\0');
  descriptor.replace(16, 16,
                     bytes_of(40, 4) + bytes_of(50, 4) + bytes_of(54, 4) + bytes_of(0x11, 4));
  descriptor += std::string(
      "SSD 980  \0"
      "3B4\0"
      "SERIAL",
      20);
  CHECK(describe_storage_device(descriptor) ==
        Strings{{"bus", "nvme"}, {"firmware", "3B4"}, {"model", "SSD 980"}});
  CHECK(describe_storage_device("").empty());
}

TEST_CASE("a Windows boot is named by its System process") {
  FakeWindows windows;
  CHECK_FALSE(ask_boot_id(windows.calls()));
  windows.classes[5] = process(0, 0, false) + process(4, 1234, true) + std::string(2U << 20, '\0');
  CHECK(ask_boot_id(windows.calls()) == "1234");
  windows.classes[5] = process(0, 0, false) + process(8, 99, false);
  CHECK_FALSE(ask_boot_id(windows.calls()));
}

TEST_CASE("a Windows switch goes from off to on once, and keeps the other") {
  FakeWindows windows = with_flags(0x1301);
  CHECK(windows.refusal(kStoreBypass).empty());
  CHECK(windows.refusal(kIndirectBranch).empty());
  CHECK(windows.flags == 0xBU);
  CHECK_THAT(windows.refusal(kStoreBypass), mentions("already on"));
  CHECK(windows.refusal(kStoreBypass, true).empty());
}

TEST_CASE("a Windows switch that would do nothing is refused") {
  CHECK_THAT(with_flags(0x0001).refusal(kStoreBypass), mentions("offers no"));
  CHECK_THAT(with_flags(0x0301).refusal(kStoreBypass), mentions("not affected"));
  CHECK_THAT(with_flags(0x1101).refusal(kStoreBypass), mentions("microcode"));
  CHECK_THAT(with_flags(0x1701).refusal(kStoreBypass), mentions("every process"));
  CHECK_THAT(with_flags(0x4).refusal(kIndirectBranch), mentions("microcode"));
  CHECK_THAT(with_flags(0x2).refusal(kIndirectBranch, true), mentions("is off"));
  CHECK_THAT(FakeWindows{}.refusal(kStoreBypass), mentions("does not say"));

  FakeWindows windows = with_flags(0x1301);
  windows.ignores_set = true;
  CHECK_THAT(windows.refusal(kStoreBypass), mentions("reads back as off"));
  windows.set_error = 50;
  CHECK_THAT(windows.refusal(kStoreBypass), mentions("error 50"));
  windows.wine = "8.0";
  CHECK_THAT(windows.refusal(kStoreBypass, true), mentions("Wine"));
  CHECK(ask_task(windows.calls()).empty());
}

TEST_CASE("this machine's partial captures are subsets of the whole") {
  const Evidence evidence = capture_evidence();
  CHECK(evidence.get("cpu.arch"));
  CHECK_FALSE(capture_mitigations().empty());
  for (const Strings& part : {capture_mitigations(), capture_task()}) {
    for (const auto& [key, value] : part) CHECK(evidence.get(key) == value);
  }
  for (const auto& [key, value] : evidence.values) {
    CHECK(machine_identity() != value);
    CHECK(boot_identity() != value);
  }
  CHECK(boot_identity());
  CHECK_THAT(switch_on("nonsense").value_or(""), mentions("no switch named"));
}

}  // namespace
}  // namespace mitibench::os
