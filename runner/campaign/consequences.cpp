#include "campaign/consequences.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "os/process/shell.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::campaign {
namespace {

int restarts_in(const Campaign& campaign) {
  const auto needs_own_boot = [](const Stage& stage) {
    return stage.reboot || !stage.kernel_args.empty() || !stage.registry.empty() ||
           (stage.is_irreversible() && stage.expect.contains("bios_version"));
  };
  int restarts = 0;
  for (const Stage& stage : campaign.stages)
    restarts += campaign.boots - (needs_own_boot(stage) ? 0 : 1);
  // Through the boot loader, the first baseline has a boot of its own too.
  if (campaign.has_kernel_args() && campaign.boot_method != BootChoice::kexec &&
      !needs_own_boot(campaign.stages.front()))
    ++restarts;
  // One more leads back to the user's own settings.
  const Stage& last = campaign.stages.back();
  return restarts + (needs_own_boot(last) && !last.is_irreversible() ? 1 : 0);
}

}  // namespace

Effort effort_of(const Campaign& campaign, const model::Schedule& schedule) {
  const int boots = campaign.boots * static_cast<int>(campaign.stages.size());
  Effort effort{.runs = boots * campaign.runs, .restarts = restarts_in(campaign)};
  effort.max_written_bytes = static_cast<double>(schedule.write_limit_bytes) * effort.runs;
  const model::StoppingRule rule = schedule.stopping_rule();
  if (!schedule.is_time_known() && !rule.max_time_ns) return effort;
  const double run_ns = rule.precisions.empty() && schedule.is_time_known()
                            ? std::min(schedule.estimated_ns(), rule.max_time_ns.value_or(HUGE_VAL))
                            : rule.max_time_ns.value();
  // After a sustained load the machine rests for as long, or for a minute.
  const double rest_ns = std::min(schedule.sustained_ns(), 60e9);
  effort.estimated_ns = run_ns * effort.runs + rest_ns * (effort.runs - boots) +
                        campaign.settle_ns * (effort.restarts + 1);
  return effort;
}

std::string effort_sentence(const Effort& effort) {
  const auto minutes = static_cast<std::size_t>(std::ceil(effort.estimated_ns.value_or(0) / 60e9));
  const std::string time = minutes < 90
                               ? text::counted(minutes, "minute")
                               : fmt::format("{:.1f} hours", static_cast<double>(minutes) / 60);
  return fmt::format(
      "It makes {}{}, needs {}, and writes {}.", text::counted(effort.runs, "run"),
      minutes > 0 ? " in up to about " + time : ", whose time depends on your commands",
      effort.restarts > 0 ? text::counted(effort.restarts, "restart") : "no restart",
      effort.max_written_bytes > 0 ? "at most " + text::format_bytes(effort.max_written_bytes)
                                   : "no scratch file");
}

std::string as_typed(const Words& argv) {
  return os::shell_line(argv);
}

}  // namespace mitibench::campaign
