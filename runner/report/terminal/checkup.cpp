#include "report/terminal/overviews.h"

#include <fmt/format.h>

#include "model/drive.h"
#include "report/terminal/state.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

std::string power_line(const model::State& state) {
  std::vector<std::string> parts;
  for (const model::Fact& fact : state.facts) {
    if (!fact.key.starts_with("power.") || !model::is_known(fact.value)) continue;
    std::string name = fact.key.substr(6);
    if (model::with_unit(fact)) name.erase(name.rfind('_'));  // The value shows its own unit.
    parts.push_back(text::replace_all(name, "_", " ") + ": " + show_fact(fact));
  }
  return parts.empty() ? "unknown" : text::join(parts, ", ");
}

}  // namespace

void write_checkup(Page& page, const model::Conditions& conditions,
                   const std::vector<model::Warning>& warnings) {
  const model::State& state = conditions.state;
  page.heading(warnings.empty()
                   ? "Nothing was found that would spoil a measurement."
                   : text::counted(warnings.size(), "thing") + " could spoil a measurement.");
  page.field("Machine", machine_line(state));
  page.field("Cores", fmt::format("{} with {} threads, {}", model::to_text(state.fact("cpu.cores")),
                                  model::to_text(state.fact("cpu.logical")),
                                  model::to_text(state.fact("cpu.core_kinds"))));
  page.field("Power", power_line(state));
  page.field("Load", conditions.busy_cpus ? fmt::format("{:.1f} CPUs busy", *conditions.busy_cpus)
                                          : "unknown");
  page.field("Noise", conditions.noise ? fmt::format("{:.1f}% between short trials of cpu.integer",
                                                     *conditions.noise * 100)
                                       : "unknown");
  for (const model::Strings& drive : conditions.drives)
    page.field("Scratch", model::drive_line(drive));
  page.warnings(warnings);
}

}  // namespace mitibench::report
