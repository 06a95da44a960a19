#include "mitigations/decode.h"
#include "os/capture/answers.h"
#include "os/capture/parts.h"
#include "support/catch.h"
#include "support/namespaces.h"

namespace mitibench::os {
namespace {

/// A Memory Device structure whose strings are a serial number and then a part number.
std::string memory_device(std::uint16_t size, std::uint32_t extended_mib, std::uint16_t speed) {
  std::string fields(0x28, '\0');
  const auto put = [&](std::size_t offset, std::uint32_t number) {
    for (; number != 0; number >>= 8) fields.at(offset++) = static_cast<char>(number & 0xFF);
  };
  put(0x00, 17);
  put(0x01, 0x28);
  put(0x0C, size);
  put(0x15, 4800);
  put(0x18, 1);
  put(0x1A, 2);
  put(0x1C, extended_mib);
  put(0x20, speed);
  return fields + "secret" + '\0' + "M425R  " + std::string(2, '\0');
}

/// A structure of another type, two modules and an empty slot.
std::string smbios_table() {
  return std::string("\x20\x04\0\0\0\0", 6) + memory_device(8192, 0, 5600) +
         memory_device(0, 0, 1600) + memory_device(0x7FFF, 49152, 5200);
}

TEST_CASE("Windows gives the memory modules and the firmware's boot time") {
  WindowsCalls calls{
      .query =
          [](unsigned, std::size_t) {
            return NtAnswer{0xC0000003, ""};
          },
      .registry =
          [](std::string_view, std::string_view name) {
            return Evidence{"", {{"FwPOSTTime", std::string("\x38\x7C\0\0", 4)}}}.get(name);
          },
      .policy = [] { return std::optional<std::uint32_t>(); },
      .power = [] { return PowerAnswer(); },
      .memory_bytes = [] { return std::uint64_t{0}; },
      .smbios = [] { return std::string(8, '\x03') + smbios_table(); }};
  const Evidence evidence{"windows", ask_everything(calls)};
  for (const auto& [key, value] : evidence.values) CHECK_THAT(value, !mentions("secret"));
  const State state = decode(evidence);
  CHECK(state.text("hardware.memory_modules") == "1 x 48.0 GiB M425R + 1 x 8.00 GiB M425R");
  CHECK(state.text("hardware.memory_speed_mts") == "5200");
  CHECK(state.text("firmware.boot_ms") == "31800");
  CHECK_FALSE(state.text("power.limit_mw"));

  calls.wine_version = "8.0";
  CHECK_FALSE(decode({"windows", ask_everything(calls)}).text("hardware.memory_modules"));
}

TEST_CASE("an SMBIOS table that is cut short gives only its whole modules") {
  const std::string table = smbios_table();
  const Strings whole = modules_in_smbios(table);
  for (std::size_t size = 0; size < table.size(); ++size) {
    const Strings part = modules_in_smbios(table.substr(0, size));
    CHECK(part.size() < whole.size());
    CHECK(std::ranges::includes(whole, part));
  }
  CHECK(modules_in_smbios(std::string(64, '\0')).empty());
}

TEST_CASE("a memory speed that the firmware does not know is unknown") {
  const std::uint16_t speed = GENERATE(std::uint16_t{0}, std::uint16_t{0xFFFF});
  const State state = decode({"linux", modules_in_smbios(memory_device(8192, 0, speed))});
  CHECK(state.text("hardware.memory_modules"));
  CHECK_FALSE(state.text("hardware.memory_speed_mts"));
}

}  // namespace
}  // namespace mitibench::os
