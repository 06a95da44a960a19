#include "campaign/kernel_line.h"

#include <algorithm>

#include "model/exposure.h"
#include "text/strings.h"

namespace mitibench::campaign {
namespace {

/// What follows it is ours. The kernel ignores a dotted name that no module claims.
constexpr const char* kOnceMark = "mitibench.once";

bool in(const Words& list, const std::string& word) {
  return std::ranges::count(list, word) > 0;
}

}  // namespace

Words displaced_by(const Words& arguments, const Words& own) {
  Words displaced;
  for (const std::string& word : own) {
    if (!in(arguments, word) && !in(displaced, word) &&
        std::ranges::count(arguments, model::argument_name(word), model::argument_name) > 0)
      displaced.push_back(word);
  }
  return displaced;
}

Words for_one_boot(const Words& line, const Words& arguments, const Words& used, const Words& own) {
  const auto for_init = std::ranges::find(line, "--");
  Words result(line.begin(), std::find(line.begin(), for_init, kOnceMark));
  std::erase_if(result, [&](const auto& word) { return in(used, word) && !in(own, word); });
  // An earlier stage's line may lack some of the user's own words.
  for (const std::string& word : displaced_by(used, own)) {
    if (!in(result, word)) result.push_back(word);
  }
  std::erase_if(result, [&](const auto& word) { return in(displaced_by(arguments, own), word); });
  result.emplace_back(kOnceMark);
  result.insert(result.end(), arguments.begin(), arguments.end());
  result.insert(result.end(), for_init, line.end());
  return result;
}

bool is_for_one_boot(const Words& line) {
  return in(line, kOnceMark);
}

bool chooses_microcode(const Words& arguments) {
  return std::ranges::any_of(arguments, [](const std::string& word) {
    return word == "dis_ucode_ldr" || word.starts_with("microcode=") ||
           word.starts_with("microcode.");
  });
}

bool ends_enhanced_ibrs(const model::State& state, const Words& arguments) {
  const auto spectre = state.mitigations.find("spectre_v2");
  return spectre != state.mitigations.end() &&
         std::ranges::count(spectre->second.mechanisms, "eibrs") > 0 &&
         std::ranges::any_of(arguments, [](const std::string& word) {
           return word == "nospectre_v2" || word.starts_with("spectre_v2=") ||
                  word.starts_with("mitigations=");
         });
}

std::string why_kexec_misleads(const model::State& state, const Words& arguments) {
  if (chooses_microcode(arguments)) return "kexec keeps the microcode that is already loaded";
  // It is a bit in EFER, which a starting kernel keeps; sysfs then says that it is off.
  return state.text("cpu.vendor") == "AuthenticAMD" && ends_enhanced_ibrs(state, arguments)
             ? "kexec can leave AMD's Automatic IBRS on while the kernel says that it is off"
             : "";
}

bool has_exactly(const Words& line, const Words& wanted, const Words& used, const Words& own) {
  const auto is_in_line = [&](const auto& word) { return in(line, word); };
  return std::ranges::all_of(wanted, is_in_line) &&
         std::ranges::none_of(displaced_by(wanted, own), is_in_line) &&
         std::ranges::none_of(used, [&](const auto& word) {
           return in(line, word) && !in(wanted, word) && !in(own, word);
         });
}

std::string kind_of_restart(const Words& arguments) {
  return arguments.empty() ? "with your own settings"
                           : "once with the kernel arguments '" + text::join(arguments, " ") + "'";
}

std::string restart_by_hand(const Words& arguments, const Words& own, const std::string& obstacle,
                            const Phrases& phrases) {
  const Words displaced = displaced_by(arguments, own);
  const std::string hint =
      arguments.empty()
          ? "On Windows choose Restart: with Fast Startup, Shut down is not a new boot."
          : "In GRUB's menu press e, add them to the line that starts with 'linux', " +
                (displaced.empty() ? "" : "remove '" + text::join(displaced, " ") + "' from it, ") +
                "and press Ctrl-X.";
  return "Restart the machine " +
         (arguments.empty() ? phrases.as_usual : kind_of_restart(arguments)) + ". " + hint +
         (obstacle.empty() ? "" : "\nmitibench cannot do that itself: " + obstacle + '.');
}

}  // namespace mitibench::campaign
