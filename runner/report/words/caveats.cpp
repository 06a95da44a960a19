#include "report/words/caveats.h"
#include "figures/validity.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compare/attribution.h"
#include "compare/campaign_gaps.h"
#include "report/words/causes.h"
#include "report/words/controls.h"
#include "report/words/fact_titles.h"
#include "report/words/judging_checks.h"
#include "report/words/names.h"
#include "report/words/subject.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

std::string place_of(const compare::Comparison& comparison, const std::string& side,
                     const std::string& machine) {
  if (!comparison.is_fleet()) return side;
  return fmt::format("{} on {}", side, machine_title(comparison, machine));
}

void warn_of_runs(const compare::Side& side, std::vector<model::Warning>& warnings) {
  // These concern the time at which a run was made, so they need to name their side.
  constexpr auto kOfOneRun = std::to_array<std::string_view>(
      {"background_load", "disk_load", "some_load", "starved", "power_changed", "battery",
       "never_calm", "imprecise", "out_of_time", "throttled", "steal_time"});
  const compare::Runs runs = figures::runs_that_count(side.runs);
  if (const std::size_t count = side.runs.size() - runs.size(); count > 0) {
    warnings.push_back({"spoiled_runs",
                        fmt::format("In {}, {} of the {} runs {} spoiled, and left out.", side.name,
                                    count, side.runs.size(), count == 1 ? "is" : "are"),
                        "The side is judged on its other runs."});
  }
  std::set<std::string> codes;
  for (const model::Run* run : runs) {
    for (const model::Warning& warning : run->warnings) {
      // A run's noise is in the intervals already.
      if (warning.code == "noisy" || !codes.insert(warning.code).second) continue;
      const bool momentary = std::ranges::count(kOfOneRun, warning.code) > 0;
      model::add_once(warnings,
                      {warning.code, (momentary ? "In " + side.name + ": " : "") + warning.message,
                       warning.remedy});
    }
  }
  if (const auto count = std::ranges::count(side.runs, false, &model::Run::complete); count > 0) {
    warnings.push_back(
        {std::string(model::kIncomplete),
         fmt::format("In {}, {} stopped early.", side.name, text::counted(count, "run")),
         "The trials that finished are used."});
  }
}

/// The campaigns that gave these runs a stage of the same name on the same machine.
std::set<std::string> pooled_campaigns(const compare::Runs& runs) {
  std::map<std::pair<std::string, std::string>, model::Strings> by_stage;
  for (const model::Run* run : runs) {
    if (!run->campaign.id.empty())
      by_stage[{run->machine, run->campaign.stage}][run->campaign.id] = run->campaign.name;
  }
  std::set<std::string> names;
  for (const auto& [stage, campaigns] : by_stage) {
    for (const auto& [id, name] : campaigns) {
      if (campaigns.size() > 1) names.insert(fmt::format("{} ({})", name, id.substr(0, 6)));
    }
  }
  return names;
}

/// Warns if runs that are pooled differ among themselves.
void warn_of_mixture(const compare::Runs& runs, const std::string& place,
                     std::vector<model::Warning>& warnings) {
  if (std::vector<std::string> keys = compare::disagreements(runs); !keys.empty()) {
    for (std::string& key : keys) key = fact_title(key);
    model::add_once(warnings, {"mixed_side",
                               fmt::format("The runs of {} differ among themselves in: {}.", place,
                                           text::listed(keys)),
                               "Separate them with --by, or leave some out."});
  }
  if (const auto names = pooled_campaigns(runs); !names.empty()) {
    model::add_once(warnings,
                    {"several_campaigns",
                     fmt::format("The runs of {} are pooled from the campaigns {}.", place,
                                 text::listed({names.begin(), names.end()})),
                     "Separate them with --by campaign,stage, or give each its own --out."});
  }
}

void warn_of_tools(const compare::Section& section, std::vector<model::Warning>& warnings) {
  const auto tool_of = [](const model::Run* run) {
    return run->imported ? run->tool : "mitibench";
  };
  std::set<std::string> tools;
  std::set<std::string> later_tools;
  for (const model::Run* run : section.before) tools.insert(tool_of(run));
  for (const model::Run* run : section.after) later_tools.insert(tool_of(run));
  // Sides may each hold the same several tools, as long as no row mixes them.
  const bool row_mixes = std::ranges::any_of(section.rows, [&](const compare::Row& row) {
    const auto is_other = [&](const figures::SeriesRef& seen) {
      return tool_of(seen.run) != tool_of(row.match.before.front().run);
    };
    return std::ranges::any_of(row.match.before, is_other) ||
           std::ranges::any_of(row.match.after, is_other);
  });
  if (row_mixes || tools != later_tools) {
    tools.merge(later_tools);
    model::add_once(
        warnings,
        {"different_tools",
         fmt::format("These figures come from different tools: {}.",
                     text::listed({tools.begin(), tools.end()})),
         "Tools differ by more than most mitigations cost; measure both sides with one."});
  }
  if (section.same_run) {
    model::add_once(warnings,
                    {std::string(model::kSameRun),
                     fmt::format("{} and {} have a run in common.", section.against, section.side),
                     "A run compared with itself shows nothing; keep each on one side."});
  }
}

void warn_of_stages(const std::vector<compare::Side>& sides,
                    std::vector<model::Warning>& warnings) {
  const compare::CampaignGaps gaps = compare::campaign_gaps(sides);
  std::vector<std::string> parts;
  for (const compare::ShortStage& stage : gaps.stages) {
    parts.push_back(fmt::format("{}{} has {} of {}", stage.name,
                                gaps.campaigns > 1 ? " on " + stage.machine : "", stage.runs,
                                stage.planned_runs));
  }
  if (parts.empty()) return;
  warnings.push_back(
      {std::string(gaps.by_choice ? kOtherStages : model::kRunsMissing),
       fmt::format("Runs of the campaign are missing here: {}.", text::listed(parts)),
       "Finish the campaign, and include all of its results."});
}

void warn_of_basis(const compare::Row& row, std::vector<model::Warning>& warnings) {
  const compare::Basis basis = row.basis;
  if (basis == compare::Basis::none) {
    model::add_once(
        warnings,
        {"single_figure", "One figure a side proves nothing: a change cannot be told from noise.",
         how_to_narrow(basis)});
  } else if (basis == compare::Basis::trials) {
    model::add_once(warnings,
                    {"single_run",
                     "A side has only one run, so noise between runs and between boots is "
                     "assumed, not measured.",
                     how_to_narrow(basis)});
  } else if (basis == compare::Basis::runs && row.boot_allowance) {
    model::add_once(warnings,
                    {"single_boot",
                     "A side has only one boot, so noise between boots is assumed, not measured.",
                     how_to_narrow(basis)});
  } else if (basis == compare::Basis::runs) {
    model::add_once(warnings,
                    {"single_boot",
                     "A side is not known to span several boots, so a difference between boots "
                     "cannot be ruled out.",
                     how_to_narrow(basis)});
  }
}

/// Whether it could move a figure, and is no mitigation.
bool is_confounder(const compare::Difference& difference) {
  return !cause_of(difference).empty() && !difference.key.starts_with("mitigations.") &&
         !difference.key.starts_with("process.");
}

/// The allowance for drift comes from the spread between a run's trials.
void warn_of_rounds(const compare::Row& row, std::vector<model::Warning>& warnings) {
  const auto is_short = [](const figures::SeriesRef& seen) {
    return seen.series->samples.size() < 5;
  };
  if (!row.lead().moved() || row.undisturbed || row.match.after.front().run->imported ||
      !std::ranges::all_of(row.match.before, is_short) ||
      !std::ranges::all_of(row.match.after, is_short))
    return;
  model::add_once(warnings,
                  {"few_rounds",
                   "Runs of fewer than five trials show little of how the machine drifts, so "
                   "a small change may be called slower or faster wrongly.",
                   "Measure with ten rounds or more, or take the sides in turns."});
}

/// `mitigations=off` changes only what was left at its default, so a user's own `spectre_v2=on`
/// outlasts it.
void warn_of_all_off(const compare::Section& section, std::vector<model::Warning>& warnings) {
  const model::Run& run = *section.after.front();
  const bool is_windows = run.campaign.stage == "policy-off";
  if (!is_windows && !(run.campaign.attribute && run.campaign.stage == compare::kAllOff)) return;
  std::vector<std::string> active;
  for (const auto& [name, mitigation] : run.state.mitigations) {
    // Nothing turns off the masking of pointers against Spectre v1.
    if (mitigation.active == true && name != "spectre_v1") active.push_back(mitigation.title);
  }
  if (active.empty()) return;
  model::add_once(
      warnings, {"still_active",
                 fmt::format("Some mitigations were still active in the stage '{}' ({}), so their "
                             "cost is not in the total.",
                             run.campaign.stage, text::join(active, ", ")),
                 is_windows ? "Windows or the microcode keeps them on, whatever the registry says."
                            : "Look for boot arguments of your own that force them on."});
}

void warn_of_step(const compare::Comparison& comparison, const compare::Section& section,
                  std::vector<model::Warning>& warnings) {
  if (section.is_spoiled) return;
  const std::string place = place_of(comparison, section.side, section.machine);
  // An attribution changes several mitigations in one stage on purpose, and lists them itself.
  const bool attribution = section.before.front()->campaign.attribute;
  if (const auto causes = causes_of(section.differences);
      causes.size() > 1 && switched_mitigations(section).empty() &&
      (!attribution || std::ranges::any_of(section.differences, is_confounder))) {
    warnings.push_back(
        {"several_changes",
         fmt::format("More than one thing changed in {}: {}.", place, text::listed(causes)),
         "No cost can be put down to one of them alone; change one at a time."});
  }
  if (machine_speed_moved(section)) {
    warnings.push_back({"control_moved", fmt::format("The machine's own speed moved in {}.", place),
                        section.cpu_time_differs() ? "Check CPU quotas, and close other programs."
                                                   : "Check power settings, cooling and load."});
  }
  for (const compare::Row& row : section.rows) {
    warn_of_basis(row, warnings);
    warn_of_rounds(row, warnings);
  }
}

void warn_of_copies(const compare::Side& side, std::vector<model::Warning>& warnings) {
  if (side.copies == 0) return;
  warnings.push_back(
      {"same_figures",
       "In " + side.name +
           ", the same figures were imported under several labels. They count once.",
       "If they are separate measurements, put them in one table as repeated rows."});
}

}  // namespace

std::string how_to_narrow(compare::Basis basis) {
  switch (basis) {
    case compare::Basis::none:
      return "Measure each side three times or more.";
    case compare::Basis::trials:
      return "Make three runs a side or more, with --repeat 3.";
    case compare::Basis::runs:
      return "Plan three boots a side or more, measure them all, and compare once. A campaign "
             "keeps "
             "count.";
    case compare::Basis::boots:
      return "For a sharper answer, choose a larger number of boots first, and compare only when "
             "all "
             "are measured. Measuring until a verdict appears gives false verdicts.";
    default:
      return "Read each machine's own rows.";
  }
}

compare::Comparison explained(compare::Comparison comparison) {
  check_judging(comparison);
  std::vector<model::Warning>& warnings = comparison.warnings;
  for (const compare::Side& side : comparison.sides) warn_of_copies(side, warnings);
  for (const compare::Section& section : comparison.sections) {
    if (section.machines > 1) continue;
    warn_of_step(comparison, section, warnings);
    warn_of_all_off(section, warnings);
  }
  warn_of_stages(comparison.sides, warnings);
  for (const compare::Section& section : comparison.sections) {
    if (section.machines > 1) continue;
    warn_of_tools(section, warnings);
    warn_of_mixture(section.before, place_of(comparison, section.against, section.machine),
                    warnings);
    warn_of_mixture(section.after, place_of(comparison, section.side, section.machine), warnings);
  }
  for (const compare::Side& side : comparison.sides) warn_of_runs(side, warnings);
  return comparison;
}

}  // namespace mitibench::report
