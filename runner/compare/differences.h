// What else is not the same on two sides.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compare/sides.h"

namespace mitibench::compare {

struct Difference {
  std::string side;
  std::string machine;
  std::string key;  ///< as in the state's JSON: "firmware.bios_version", "mitigations.mds"
  /// Nothing if unknown. Where a side's runs differ, their values are joined by " / ".
  std::optional<std::string> before;
  std::optional<std::string> after;
  std::string title;  ///< the common name of a mitigation that both sides report; else empty
  /// It is a condition of the measurement, such as battery, power mode or VBS. Both sides know it,
  /// and the user did not change it on purpose.
  bool is_condition = false;
};

/// What both sides recorded and is not the same. A mitigation, the BIOS version or the microcode is
/// here too if only one side has it.
std::vector<Difference> differences_in(const Pairing& pairing);

/// The facts that only one side recorded, which may or may not have changed. If a side has no state
/// at all, the one key "state" stands for them, and likewise kBiosSettingsSource for the settings.
std::vector<Difference> unrecorded_in(const Pairing& pairing);

/// The median over the runs' boots of the time that the firmware took; nothing if it is unknown.
std::optional<double> firmware_boot_ns(const Runs& runs);

/// The keys in which these runs differ among themselves.
std::vector<std::string> disagreements(const Runs& runs);

}  // namespace mitibench::compare
