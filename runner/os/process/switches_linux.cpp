#include <fmt/format.h>
#include <sys/prctl.h>

#include <cerrno>
#include <system_error>

#include "model/variant.h"
#include "os/process/switches.h"

namespace mitibench::os {
namespace {

#ifdef __aarch64__
constexpr bool kIsArm = true;
#else
constexpr bool kIsArm = false;
#endif

/// The kernel's words are about speculation: disabling it turns the mitigation on.
bool is_on(int state) {
  return state > 0 && (state & (PR_SPEC_DISABLE | PR_SPEC_FORCE_DISABLE)) != 0;
}

int state_of(unsigned long feature) {
  return prctl(PR_GET_SPECULATION_CTRL, feature, 0UL, 0UL, 0UL);
}

std::optional<std::string> turn_on(std::string_view mitigation, bool accept_on) {
  if (mitigation != model::kStoreBypass && mitigation != model::kIndirectBranch) {
    return fmt::format("there is no switch named '{}'", mitigation);
  }
  const unsigned long feature =
      mitigation == model::kStoreBypass ? PR_SPEC_STORE_BYPASS : PR_SPEC_INDIRECT_BRANCH;
  const int before = state_of(feature);
  if (before < 0) return fmt::format("this kernel offers no {} switch on this CPU", mitigation);
  if (before == PR_SPEC_NOT_AFFECTED) {
    return fmt::format("this CPU is not affected{}, so {} would do nothing",
                       kIsArm ? " or ssbd=force-on is set" : "", mitigation);
  }
  if (is_on(before) && accept_on) return std::nullopt;
  // Without this bit, setting can report success and change nothing.
  if ((before & PR_SPEC_PRCTL) == 0) {
    if (is_on(before)) return fmt::format("{} is already on for every process", mitigation);
    return fmt::format("{} is off system-wide, by a boot option or for lack of microcode",
                       mitigation);
  }
  if (is_on(before)) {
    return fmt::format("{} is already on, inherited from a parent process or a seccomp sandbox",
                       mitigation);
  }
  if (prctl(PR_SET_SPECULATION_CTRL, feature, PR_SPEC_DISABLE, 0UL, 0UL) != 0) {
    const std::string why = std::generic_category().message(errno);
    return fmt::format("the kernel refused to turn {} on: {}", mitigation, why);
  }
  if (!is_on(state_of(feature))) {
    return fmt::format("the kernel accepted {}, but it reads back as off", mitigation);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> switch_on(std::string_view mitigation) {
  return turn_on(mitigation, false);
}

std::optional<std::string> ensure_on(std::string_view mitigation) {
  return turn_on(mitigation, true);
}

}  // namespace mitibench::os
