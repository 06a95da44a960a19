#include "os/process/switches.h"
#include "os/process/switches_policy.h"

namespace mitibench::os {

std::optional<std::string> switch_on(std::string_view mitigation) {
  return turn_policy_on(live_calls(), mitigation, false);
}

std::optional<std::string> ensure_on(std::string_view mitigation) {
  return turn_policy_on(live_calls(), mitigation, true);
}

}  // namespace mitibench::os
