// Windows' evidence, made from the answers to a few calls so that tests can supply them anywhere.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/evidence.h"

namespace mitibench::os {

struct NtAnswer {
  std::uint32_t status = 0;
  std::string bytes;  ///< cut to the returned length
};

struct PowerAnswer {
  int ac_line = 255;  ///< ACLineStatus: 0 battery, 1 mains, 255 unknown
  bool battery_saver = false;
  /// The first eight digits of the active plan's GUID, which tell Microsoft's plans apart.
  std::optional<std::uint32_t> plan;
  /// The plan's settings for the present power source.
  std::optional<std::uint32_t> boost_mode;
  std::optional<std::uint32_t> maximum_percent;
  /// The first eight digits of the GUID of the power mode that is in effect.
  std::optional<std::uint32_t> mode;
};

inline constexpr std::uint32_t kKeyNotFound = 2;

struct KeyAnswer {
  std::uint32_t error = kKeyNotFound;  ///< It is 0 if the key could be opened.
  std::vector<std::string> subkeys;
};

/// Both times count 100 ns steps from the same start.
struct SessionAnswer {
  std::int64_t signed_in = 0;
  std::int64_t now = 0;
};

struct WindowsCalls {
  /// Calls NtQuerySystemInformation with a zeroed buffer of `size_bytes`.
  std::function<NtAnswer(unsigned information_class, std::size_t size_bytes)> query;
  /// A value under HKEY_LOCAL_MACHINE: a string as UTF-8, any other type as its bytes.
  std::function<std::optional<std::string>(std::string_view key, std::string_view name)> registry;
  /// This process's ProcessSideChannelIsolationPolicy flags.
  std::function<std::optional<std::uint32_t>()> policy;
  /// Sets those flags; returns the Win32 error, or 0.
  std::function<std::uint32_t(std::uint32_t flags)> set_policy;
  /// Wine's version, or nothing on real Windows.
  std::optional<std::string> wine_version;
  std::function<PowerAnswer()> power;
  /// 0 if unknown.
  std::function<std::uint64_t()> memory_bytes;
  /// What GetSystemFirmwareTable gives for 'RSMB'; empty if it fails.
  std::function<std::string()> smbios = [] { return std::string(); };
  /// Opens a key under HKEY_LOCAL_MACHINE.
  std::function<KeyAnswer(std::string_view key)> key = [](std::string_view) { return KeyAnswer(); };
  std::function<std::optional<SessionAnswer>()> session = [] {
    return std::optional<SessionAnswer>();
  };
};

/// The running system's answers. Exists only in the Windows build.
const WindowsCalls& live_calls();

/// The little-endian number at `offset`, or nothing if `bytes` ends too soon.
std::optional<std::uint64_t> number_at(std::string_view bytes, std::size_t offset,
                                       std::size_t size_bytes);

/// The first 32 flags of information class 201 (speculation control), if Windows gives them.
std::optional<std::uint64_t> ask_speculation_flags(const WindowsCalls& calls);

model::Strings ask_mitigations(const WindowsCalls& calls);
model::Strings ask_settings(const WindowsCalls& calls);
model::Strings ask_task(const WindowsCalls& calls);
/// The system's and the process's mitigations, and the CPU, firmware and OS.
model::Strings ask_everything(const WindowsCalls& calls);

/// How long ago the user signed in.
std::optional<double> ask_signed_in_ns(const WindowsCalls& calls);

std::optional<std::string> ask_machine_id(const WindowsCalls& calls);
/// When the System process was created. Fast Startup resumes that process, and setting the clock
/// does not rewrite its creation time.
std::optional<std::string> ask_boot_id(const WindowsCalls& calls);

}  // namespace mitibench::os
