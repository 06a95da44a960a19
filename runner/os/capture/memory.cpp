#include "os/capture/parts.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "os/capture/answers.h"
#include "os/sysfs.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::os {
namespace {

/// Reads the size from a Memory Device structure (SMBIOS type 17). An empty slot has the size 0.
std::optional<std::uint64_t> module_bytes(std::string_view fields) {
  constexpr std::size_t kSize = 0x0C;
  constexpr std::size_t kExtendedSize = 0x1C;
  const std::uint64_t size = number_at(fields, kSize, 2).value_or(0xFFFF);
  if (size == 0xFFFF) return std::nullopt;
  if (const auto mib = number_at(fields, kExtendedSize, 4); mib && size == 0x7FFF)
    return (*mib & 0x7FFFFFFF) << 20;
  const bool in_kib = (size & 0x8000) != 0;
  return (size & 0x7FFF) << (in_kib ? 10 : 20);
}

/// `strings` is the text that follows the structure's fields, which refer to it by number from 1.
void add_module(int slot, std::string_view fields, std::string_view strings,
                model::Strings& values) {
  constexpr std::size_t kPartNumber = 0x1A;
  constexpr std::size_t kConfiguredSpeed = 0x20;
  const std::string prefix = fmt::format("memory.{}.", slot);
  if (const auto bytes = module_bytes(fields))
    values[prefix + "size_bytes"] = std::to_string(*bytes);
  if (const auto speed = number_at(fields, kConfiguredSpeed, 2))
    values[prefix + "configured_speed_mts"] = std::to_string(*speed);
  const std::vector<std::string> texts = text::split(strings, '\0');
  const std::uint64_t part = number_at(fields, kPartNumber, 1).value_or(0);
  if (part > 0 && part <= texts.size())
    values[prefix + "part_number"] = text::decode_text(text::trim(texts[part - 1]));
}

/// The database has lines such as "E:MEMORY_DEVICE_0_SIZE=17179869184".
model::Strings modules_in_udev(const std::filesystem::path& database) {
  constexpr std::string_view kStart = "E:MEMORY_DEVICE_";
  const model::Strings kept{{"SIZE", "size_bytes"},
                            {"CONFIGURED_SPEED_MTS", "configured_speed_mts"},
                            {"PART_NUMBER", "part_number"}};
  model::Strings values;
  for (const auto& [name, value] : read_fields(database, '=', false)) {
    if (!name.starts_with(kStart)) continue;
    const std::string rest = name.substr(kStart.size());
    const std::size_t end_of_slot = rest.find('_');
    const auto slot = text::parse_integer(rest.substr(0, end_of_slot));
    const auto field = kept.find(rest.substr(end_of_slot + 1));
    if (slot && field != kept.end())
      values[fmt::format("memory.{}.{}", *slot, field->second)] = value;
  }
  return values;
}

}  // namespace

model::Strings modules_in_smbios(std::string_view table) {
  constexpr std::uint64_t kMemoryDevice = 17;
  constexpr std::uint64_t kEndOfTable = 127;
  constexpr std::size_t kHeaderBytes = 4;
  model::Strings values;
  int slot = 0;
  // A structure starts with its type and the length of its fields. Two zero bytes end its strings.
  for (;;) {
    const std::uint64_t type = number_at(table, 0, 1).value_or(kEndOfTable);
    const std::size_t length = number_at(table, 1, 1).value_or(0);
    const std::size_t end = table.find(std::string_view("\0\0", 2), length);
    if (type == kEndOfTable || length < kHeaderBytes || end == std::string_view::npos) break;
    if (type == kMemoryDevice)
      add_module(slot++, table.substr(0, length), table.substr(length, end - length), values);
    table.remove_prefix(end + 2);
  }
  return values;
}

model::Strings read_memory_modules(const std::filesystem::path& root) {
  model::Strings values = modules_in_udev(root / "run/udev/data/+dmi:id");
  if (!values.empty()) return values;
  std::ostringstream table;
  table << std::ifstream(root / "sys/firmware/dmi/tables/DMI", std::ios::binary).rdbuf();
  values = modules_in_smbios(table.str());
  if (values.empty())
    values["error.memory.modules"] = "neither udev nor a readable SMBIOS table lists the modules";
  return values;
}

}  // namespace mitibench::os
