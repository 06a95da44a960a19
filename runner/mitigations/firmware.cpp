#include "mitigations/parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "mitigations/fact_readers.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::mitigations {
namespace {

using OptionalNumber = std::optional<std::int64_t>;

/// Firmware writes 0 for what it does not know, so a number counts only from 1 to `most`.
OptionalNumber positive_up_to(OptionalNumber number, std::int64_t most = INT64_MAX) {
  return number && *number > 0 && *number <= most ? number : std::nullopt;
}

OptionalNumber divided(OptionalNumber number, std::int64_t divisor) {
  return number ? positive_up_to(*number / divisor) : std::nullopt;
}

/// The keys that start and end like this, each without that ending.
std::vector<std::string> stems_of(const model::Evidence& evidence, std::string_view start,
                                  std::string_view ending) {
  std::vector<std::string> stems;
  for (const auto& [key, value] : evidence.values) {
    if (key.starts_with(start) && key.ends_with(ending))
      stems.push_back(key.substr(0, key.size() - ending.size()));
  }
  return stems;
}

struct PowerLimit {
  OptionalNumber milliwatts;
  OptionalNumber window_us;
  /// The kernel gives 0 both for a limit that is off and for one that is locked, so this is never
  /// false.
  std::optional<bool> enabled;
  std::string zone;
};

/// Each zone's limit, the lowest first. A package can have one limit in a register and another in
/// memory, and the lower one binds. `name` is "long_term" or "short_term".
std::vector<PowerLimit> limits_named(const model::Evidence& evidence, std::string_view name) {
  constexpr std::string_view kPrefix = "powercap.";
  std::vector<PowerLimit> limits;
  for (const std::string& constraint : stems_of(evidence, kPrefix, "_name")) {
    const auto limit = divided(number_of(evidence.values, constraint + "_power_limit_uw"), 1000);
    if (evidence.get(constraint + "_name") != name || !limit) continue;
    const std::string zone = constraint.substr(0, constraint.rfind('.'));
    const bool enabled = number_of(evidence.values, zone + ".enabled").value_or(0) != 0;
    limits.push_back({limit,
                      positive_up_to(number_of(evidence.values, constraint + "_time_window_us")),
                      enabled ? std::optional(true) : std::nullopt,
                      zone.substr(std::min(zone.size(), kPrefix.size()))});
  }
  std::ranges::stable_sort(limits, {}, &PowerLimit::milliwatts);
  return limits;
}

/// "intel-rapl:0 28 W, intel-rapl-mmio:0 64 W"; nothing unless there are several.
std::optional<std::string> limits_by_zone(const std::vector<PowerLimit>& limits) {
  std::vector<std::string> parts;
  parts.reserve(limits.size());
  for (const PowerLimit& limit : limits) {
    parts.push_back(fmt::format("{} {:g} W", limit.zone,
                                static_cast<double>(limit.milliwatts.value_or(0)) / 1e3));
  }
  return parts.size() > 1 ? std::optional(text::join(parts, ", ")) : std::nullopt;
}

PowerLimit lowest_of(const std::vector<PowerLimit>& limits) {
  return limits.empty() ? PowerLimit() : limits.front();
}

OptionalNumber top_mhz(const model::Evidence& evidence) {
  OptionalNumber top;
  for (const std::string& khz : text::words(evidence.get("cpu.max_khz").value_or("")))
    top = std::max(top, text::parse_integer(khz));
  return divided(top, 1000);
}

/// The start of the keys, such as "memory.0.", of each slot that holds a module.
std::vector<std::string> filled_slots(const model::Evidence& evidence) {
  std::vector<std::string> slots = stems_of(evidence, "memory.", "size_bytes");
  std::erase_if(slots, [&](const std::string& slot) {
    return !positive_up_to(number_of(evidence.values, slot + "size_bytes"));
  });
  return slots;
}

/// The speed at which the slowest module runs, which may be less than it is rated for.
OptionalNumber memory_speed(const model::Evidence& evidence) {
  constexpr std::int64_t kFastest = 0xFFFE;  // 0xFFFF says that the speed is in another field.
  OptionalNumber slowest;
  for (const std::string& slot : filled_slots(evidence)) {
    const auto speed =
        positive_up_to(number_of(evidence.values, slot + "configured_speed_mts"), kFastest);
    if (speed && (!slowest || speed < slowest)) slowest = speed;
  }
  return slowest;
}

/// "2 x 16.0 GiB KF560C36-16", with " + " between modules of different kinds.
std::optional<std::string> memory_modules(const model::Evidence& evidence) {
  std::map<std::string, int> counts;
  for (const std::string& slot : filled_slots(evidence)) {
    std::string kind = text::format_bytes(
        static_cast<double>(number_of(evidence.values, slot + "size_bytes").value_or(0)));
    const std::string part = evidence.get(slot + "part_number").value_or("");
    if (!part.empty() && part != "Not Specified" && part != "Unknown") kind += ' ' + part;
    ++counts[kind];
  }
  if (counts.empty()) return std::nullopt;
  std::vector<std::string> kinds;
  kinds.reserve(counts.size());
  for (const auto& [kind, count] : counts) kinds.push_back(fmt::format("{} x {}", count, kind));
  return text::join(kinds, " + ");
}

/// Some firmware leaves rubbish in its table, so a time of over an hour is not believed.
OptionalNumber boot_ms(const model::Evidence& evidence) {
  constexpr std::int64_t kHourMs = 3'600'000;
  const auto from_linux = divided(number_of(evidence.values, "bios.boot_ns"), 1'000'000);
  return positive_up_to(from_linux ? from_linux : number_of(evidence.values, "bios.boot_ms"),
                        kHourMs);
}

}  // namespace

std::vector<model::Fact> decode_firmware(const model::Evidence& evidence) {
  const std::vector<PowerLimit> limits = limits_named(evidence, "long_term");
  const PowerLimit sustained = lowest_of(limits);
  const PowerLimit burst = lowest_of(limits_named(evidence, "short_term"));
  const std::string no_modules = why_missing(evidence, "memory.modules");
  std::vector<model::Fact> facts{
      fact("power.limit_mw", sustained.milliwatts),
      fact("power.limit_window_us", sustained.window_us),
      fact("power.limit_enabled", sustained.enabled,
           limits.empty() ? kUnreported : "it is either off or locked"),
      fact("power.zone_limits", limits_by_zone(limits),
           limits.empty() ? kUnreported : "there is only one zone"),
      fact("power.burst_limit_mw", burst.milliwatts),
      fact("power.burst_window_us", burst.window_us),
      fact("cpu.max_mhz", top_mhz(evidence)),
      fact("hardware.memory_speed_mts", memory_speed(evidence), no_modules),
      fact("hardware.memory_modules", memory_modules(evidence), no_modules),
      fact(std::string(model::kFirmwareBootTime), boot_ms(evidence)),
      text_fact(evidence, std::string(model::kBiosSettingsSource), "bios.settings_source"),
  };
  constexpr std::string_view kSetting = "bios.setting.";
  for (const std::string& key : stems_of(evidence, kSetting, ""))
    facts.push_back(
        text_fact(evidence, std::string(model::kBiosSetting) + key.substr(kSetting.size()), key));
  if (is_wine(evidence)) {
    for (model::Fact& made_up : facts) made_up = {made_up.key, {}, "this is Wine"};
  }
  return facts;
}

}  // namespace mitibench::mitigations
