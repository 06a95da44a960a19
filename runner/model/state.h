#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/value.h"

namespace mitibench::model {

/// Whether the machine is protected.
enum class Protection : std::uint8_t {
  unknown,
  not_affected,
  mitigated,
  partial,
  opt_in,
  vulnerable
};

std::string_view to_text(Protection status);

struct Mitigation {
  Protection status = Protection::unknown;
  /// Whether mitigation code runs for an ordinary process, so that it can cost time.
  std::optional<bool> active;
  /// The OS's own words; empty if it said nothing.
  std::string raw;
  /// `raw` reduced to what matters, so that it is equal however it was spelt. Two sides differ in
  /// this mitigation exactly when this differs, and the tag's digest is made from it.
  std::string canonical;
  /// How it is done, in lower_case words such as "pti", "retpoline" or "ibpb_conditional".
  std::vector<std::string> mechanisms;
  /// Those of them that run for an ordinary process.
  std::vector<std::string> running;
  /// Why it is off or unknown, where that can be told; else empty.
  std::string reason;
  std::string title;  ///< the common name: "Spectre v2"
  std::vector<std::string> cves;
  /// Whether `raw` was pieced together from a source that may leave details out, such as dmesg.
  bool in_outline = false;

  bool operator==(const Mitigation&) const = default;
};

/// Something known about the machine other than a mitigation.
struct Fact {
  std::string key;  ///< "section.name", which is also its place in JSON: "firmware.bios_version"
  Value value;
  std::string why_unknown;

  bool operator==(const Fact&) const = default;
};

/// The start of each BIOS setting's key. The rest is the firmware's own name for the setting.
inline constexpr std::string_view kBiosSetting = "bios_settings.";
/// The driver through which the BIOS settings were read. It is unknown if none were.
inline constexpr std::string_view kBiosSettingsSource = "firmware.settings_source";
/// This fact is a measurement, which varies from boot to boot, and not a setting.
inline constexpr std::string_view kFirmwareBootTime = "firmware.boot_ms";
/// Whether an update waits for a restart. This is no setting either.
inline constexpr const char* kRestartPending = "system.restart_pending";

/// "125 W" or "5600 MT/s", if the fact is a number whose key ends in a unit such as "_mw" or
/// "_mts". Sizes in bytes are not among them, since they are shown rounded.
std::optional<std::string> with_unit(const Fact& fact);

/// Decoded evidence.
struct State {
  std::string os;
  std::string tag;
  /// By Linux's sysfs names, on both systems.
  std::map<std::string, Mitigation> mitigations;
  /// Every fact that could be asked for, known or not, in the order for showing.
  std::vector<Fact> facts;
  /// The properties of Microsoft's Get-SpeculationControlSettings, in its order.
  std::vector<std::pair<std::string, Value>> windows;
  std::vector<std::string> actions;

  bool operator==(const State&) const = default;
  /// Unknown if there is no such fact.
  [[nodiscard]] Value fact(std::string_view key) const;
  /// The fact as text, or nothing if it is unknown.
  [[nodiscard]] std::optional<std::string> text(std::string_view key) const;
  /// Whether the fact is known to be true.
  [[nodiscard]] bool is(std::string_view key) const;
};

}  // namespace mitibench::model
