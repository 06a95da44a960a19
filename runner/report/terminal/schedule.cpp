#include "report/terminal/overviews.h"

#include <fmt/format.h>

#include "model/titles.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

std::string settled_note(const model::PlannedCase& job) {
  if (job.refusal)
    return fmt::format("{}: {}", model::to_text(job.refusal->status), job.refusal->reason);
  std::vector<std::string> parts;
  if (job.is_sustained()) parts.emplace_back("once, after the rounds");
  if (job.needs.memory_bytes > 0)
    parts.push_back(text::format_bytes(static_cast<double>(job.needs.memory_bytes)) + " of memory");
  for (const auto& [name, value] : job.needs.settled)
    parts.push_back(fmt::format("{} {}", name, value));
  return text::join(parts, ", ");
}

std::string stopping_note(const model::Schedule& schedule, int runs) {
  const model::StoppingRule rule = schedule.stopping_rule();
  if (rule.max_rounds)
    return fmt::format(", and up to {} rounds where a figure is not yet precise", *rule.max_rounds);
  if (!rule.max_time_ns) return "";
  const std::string limit = text::format_duration(*rule.max_time_ns * runs);
  if (rule.precisions.empty() || schedule.estimated_ns() >= *rule.max_time_ns)
    return ", but no longer than " + limit;
  return fmt::format(", and then more where a figure is not yet precise, up to {} in all", limit);
}

std::string time_note(const model::Schedule& schedule, int runs) {
  if (schedule.is_time_known())
    return "about " + text::format_duration(schedule.estimated_ns() * runs);
  // Calibration runs the program too.
  std::size_t executions = 0;
  for (const model::PlannedCase& job : schedule.jobs) {
    if (job.needs.own_timeout)
      executions += schedule.variants_of(job).size() * (schedule.profile.rounds + 1);
  }
  return fmt::format("with at least {} of your program",
                     text::counted(executions * runs, "execution"));
}

}  // namespace

std::string schedule_line(const model::Schedule& schedule, int runs) {
  const double bytes = static_cast<double>(schedule.write_limit_bytes) * runs;
  return fmt::format("{}: {}{} in {}, {}{}. {}", schedule.profile.name,
                     runs > 1 ? fmt::format("{} runs of ", runs) : "",
                     text::counted(schedule.trials(), "trial"),
                     text::counted(schedule.profile.rounds, "round"), time_note(schedule, runs),
                     stopping_note(schedule, runs),
                     bytes == 0 ? "No scratch file."
                                : fmt::format("Writes at most {}.", text::format_bytes(bytes)));
}

void write_schedule(Page& page, const model::Schedule& schedule, int runs) {
  page.heading(schedule_line(schedule, runs));
  Table table{{{"Case"}, {"Variants"}, {"Threads", true}, {"Trial", true}, {"Note"}}};
  for (const model::PlannedCase& job : schedule.jobs) {
    const model::Case& item = job.item.spec;
    table.rows.push_back(
        {short_name_of(item),
         text::join(job.refusal ? item.variants : schedule.variants_of(job), ", "),
         std::to_string(item.threads),
         job.needs.own_timeout ? "unknown" : text::format_duration(job.trial_time_ns()),
         settled_note(job)});
  }
  page.table(table);
  page.gap();
  for (const auto& [variant, reason] : schedule.skipped_variants)
    page.field("Skipped here", fmt::format("the variant {}: {}", variant, reason));
  for (const model::ScratchFile& file : schedule.scratch) {
    page.field("Scratch file",
               fmt::format("{} in {}", text::format_bytes(static_cast<double>(file.bytes)),
                           text::to_utf8(file.folder)));
  }
  if (schedule.memory_bytes() > 0) {
    page.field("Memory", text::format_bytes(static_cast<double>(schedule.memory_bytes())) +
                             " at most, since trials run one at a time");
  }
  page.field(
      "Write budget",
      text::format_bytes(static_cast<double>(schedule.profile.write_budget_bytes)) + " a run");
  page.field("Dry run", "Nothing was measured or written.");
}

}  // namespace mitibench::report
