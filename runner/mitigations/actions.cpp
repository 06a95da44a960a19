#include "mitigations/parts.h"

#include <fmt/format.h>

#include "text/strings.h"

namespace mitibench::mitigations {
namespace {

std::string_view advice(Remedy remedy, bool guest) {
  switch (remedy) {
    case Remedy::update_firmware:
      return guest ? "Update the host's BIOS/firmware or microcode, and let this guest see it"
                   : "Install the latest BIOS/firmware or microcode update for this machine";
    case Remedy::update_os:
      return "Install the latest operating system updates";
    case Remedy::windows_policy:
      return "Enable Windows' mitigations as Microsoft's KB4073119 (client) or KB4072698 (server) "
             "describes";
    case Remedy::boot_options:
      break;
  }
  return "Check that the boot options leave mitigations on; if they do, update kernel and "
         "microcode";
}

}  // namespace

std::vector<std::string> suggest_actions(const Findings& findings, bool guest) {
  std::map<Remedy, std::vector<std::string>> titles;
  for (const auto& [name, finding] : findings) {
    for (const Remedy remedy : finding.remedies) titles[remedy].push_back(finding.title);
  }
  std::vector<std::string> actions;
  actions.reserve(titles.size());
  for (const auto& [remedy, subjects] : titles) {
    actions.push_back(fmt::format("{} ({}).", advice(remedy, guest), text::join(subjects, ", ")));
  }
  return actions;
}

}  // namespace mitibench::mitigations
