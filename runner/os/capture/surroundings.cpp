#include "os/capture/parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "text/strings.h"

namespace mitibench::os {
namespace {

std::uint64_t dword_or_zero(const WindowsCalls& calls, std::string_view key,
                            std::string_view name) {
  return number_at(calls.registry(key, name).value_or(""), 0, 4).value_or(0);
}

/// The daily version of the signatures is left out, since it would differ in every comparison.
std::string defender_version(const WindowsCalls& calls) {
  const std::string key = R"(SOFTWARE\Microsoft\Windows Defender)";
  std::vector<std::string> parts;
  // An updated Defender is in a folder such as "...\Platform\4.18.24090.11-0\".
  const auto folders = text::split(calls.registry(key, "InstallLocation").value_or(""), '\\');
  const auto platform = std::ranges::find(folders, "platform", text::lower);
  if (platform != folders.end() && std::next(platform) != folders.end())
    parts.push_back("platform " + *std::next(platform));
  if (const auto engine = calls.registry(key + R"(\Signature Updates)", "EngineVersion"))
    parts.push_back("engine " + *engine);
  return text::join(parts, ", ");
}

void add_antivirus(const WindowsCalls& calls, model::Strings& values) {
  constexpr std::uint64_t kScanning = 0x1000;
  const std::string key = R"(SOFTWARE\Microsoft\Security Center\Provider\Av)";
  const KeyAnswer products = calls.key(key);
  if (products.error != 0 || products.subkeys.empty()) {
    values["error.antivirus.name"] = "Windows Security lists no products that can be read";
    return;
  }
  std::set<std::string> names;
  for (const std::string& id : products.subkeys) {
    const std::string product = fmt::format("{}\\{}", key, id);
    const auto state = number_at(calls.registry(product, "STATE").value_or(""), 0, 4);
    if (!state) {
      values["error.antivirus.name"] = "Windows Security does not say which product is on";
      return;
    }
    if ((*state & kScanning) != 0)
      names.insert(calls.registry(product, "DISPLAYNAME").value_or("an unnamed product"));
  }
  const std::string all = text::join({names.begin(), names.end()}, " + ");
  values["antivirus.name"] = names.empty() ? "none" : all;
  const bool defender =
      text::contains(all, "Windows Defender") || text::contains(all, "Microsoft Defender");
  if (const std::string version = defender ? defender_version(calls) : ""; !version.empty()) {
    values["antivirus.version"] = version;
  } else {
    values["error.antivirus.version"] = "only Microsoft Defender's version can be read";
  }
}

void add_pending_restart(const WindowsCalls& calls, model::Strings& values) {
  bool refused = false;
  for (const char* name : {R"(WindowsUpdate\Auto Update\RebootRequired)",
                           R"(Component Based Servicing\RebootPending)"}) {
    const std::uint32_t error =
        calls.key(fmt::format(R"(SOFTWARE\Microsoft\Windows\CurrentVersion\{})", name)).error;
    if (error == 0) {
      values["update.restart_pending"] = "1";
      return;
    }
    refused = refused || error != kKeyNotFound;
  }
  if (refused) {
    values["error.update.restart_pending"] = "the registry could not be read";
  } else {
    values["update.restart_pending"] = "0";
  }
}

/// Under a UEFI lock or a group policy, changing the registry does not turn memory integrity off.
bool is_hvci_locked(const WindowsCalls& calls) {
  const std::string guard = R"(SYSTEM\CurrentControlSet\Control\DeviceGuard)";
  constexpr std::uint64_t kNotConfigured = 3;
  const std::uint64_t policy =
      dword_or_zero(calls, R"(SOFTWARE\Policies\Microsoft\Windows\DeviceGuard)",
                    "HypervisorEnforcedCodeIntegrity");
  return (policy != 0 && policy != kNotConfigured) || dword_or_zero(calls, guard, "Locked") != 0 ||
         dword_or_zero(calls, guard + R"(\Scenarios\HypervisorEnforcedCodeIntegrity)", "Locked") !=
             0;
}

}  // namespace

model::Strings ask_surroundings(const WindowsCalls& calls) {
  model::Strings values{{"policy.hvci_locked", is_hvci_locked(calls) ? "1" : "0"}};
  add_antivirus(calls, values);
  add_pending_restart(calls, values);
  return values;
}

}  // namespace mitibench::os
