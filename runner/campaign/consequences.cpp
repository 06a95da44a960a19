#include "campaign/consequences.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "campaign/kernel_line.h"
#include "os/shell.h"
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
  // One more leads back to the user's own settings.
  const Stage& last = campaign.stages.back();
  return restarts + (needs_own_boot(last) && !last.is_irreversible() ? 1 : 0);
}

}  // namespace

Effort effort_of(const Campaign& campaign, const model::Schedule& schedule) {
  const int boots = campaign.boots * static_cast<int>(campaign.stages.size());
  Effort effort{.runs = boots * campaign.runs, .restarts = restarts_in(campaign)};
  effort.max_written_bytes = static_cast<double>(schedule.write_limit_bytes) * effort.runs;
  if (!schedule.is_time_known()) return effort;
  const model::StoppingRule rule = schedule.stopping_rule();
  const double run_ns = rule.precisions.empty()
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
  return fmt::format("It makes {}{}, needs {}, and writes {}.", text::counted(effort.runs, "run"),
                     minutes > 0 ? " in up to about " + text::counted(minutes, "minute") : "",
                     effort.restarts > 0 ? text::counted(effort.restarts, "restart") : "no restart",
                     effort.max_written_bytes > 0
                         ? "at most " + text::format_bytes(effort.max_written_bytes)
                         : "no scratch file");
}

std::string as_typed(const Words& argv) {
  return os::shell_line(argv);
}

Words consequences(const Campaign& campaign) {
  Words lines;
  for (const Stage& stage : campaign.stages) {
    if (!stage.enter.empty())
      lines.push_back(fmt::format("run {} to enter '{}'", as_typed(stage.enter), stage.name));
    if (!stage.leave.empty())
      lines.push_back(fmt::format("run {} to leave '{}'", as_typed(stage.leave), stage.name));
    if (!stage.check.empty())
      lines.push_back(fmt::format("run {} to check '{}'", as_typed(stage.check), stage.name));
    if (!stage.kernel_args.empty()) {
      lines.push_back(fmt::format("boot with '{}' for '{}', which {}",
                                  text::join(stage.kernel_args, " "), stage.name,
                                  protection_lost(stage.kernel_args)));
    }
    for (const auto& [key, values] : stage.expect) {
      if (stage.enter.empty() || std::ranges::count(values, "vulnerable") == 0) continue;
      lines.push_back(fmt::format("lose protection against {} in '{}'", key, stage.name));
    }
  }
  if (const int restarts = restarts_in(campaign); restarts > 0) {
    lines.push_back(
        fmt::format("restart this machine about {} times without asking, with a service that "
                    "resumes the campaign",
                    restarts));
  }
  return lines;
}

}  // namespace mitibench::campaign
