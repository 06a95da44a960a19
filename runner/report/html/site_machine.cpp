#include "report/html/site_machine.h"

#include <fmt/format.h>

#include <algorithm>

#include "compare/attribution.h"
#include "compare/grouping.h"
#include "history/history.h"
#include "report/html/comparison_charts.h"
#include "report/html/comparison_page.h"
#include "report/html/markup.h"
#include "report/html/page_parts.h"
#include "report/tables/comparison_tables.h"
#include "report/tables/decision_table.h"
#include "report/words/caveats.h"
#include "report/words/finding.h"
#include "report/words/names.h"
#include "text/digest.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

bool is_attribution_stage(const model::Run* run) {
  return run->campaign.attribute && run->campaign.stage != compare::kAttributionBaseline;
}

/// A version is named by its BIOS, and by its microcode, mitigations and label only where those
/// tell it apart. The states of the mitigations are numbered in the order in which they were first
/// seen.
std::vector<compare::Side> versions_of(const compare::Runs& runs) {
  const auto value = [](const model::Run* run, const char* key) {
    return compare::group_value(*run, key).value_or("unknown");
  };
  std::map<std::string, std::map<std::string, std::set<std::string>>> seen;
  std::map<std::string, std::string> settings;
  std::map<std::string, std::set<std::string>> labels;
  const auto state_of = [&](const model::Run* run) {
    return value(run, "bios") + '\n' + value(run, "microcode") + '\n' + run->state.tag;
  };
  for (const model::Run* run : runs) {
    labels[state_of(run)].insert(run->label);
    seen[value(run, "bios")][value(run, "microcode")].insert(run->state.tag);
    settings.emplace(run->state.tag, fmt::format("mitigation setting {}{}", settings.size() + 1,
                                                 boot_arguments_note(*run)));
  }
  const bool has_bios = seen.size() > 1 || !seen.contains("unknown");
  std::vector<compare::Side> versions;
  for (const model::Run* run : runs) {
    const auto& microcodes = seen[value(run, "bios")];
    std::vector<std::string> parts;
    if (has_bios) parts.push_back(value(run, "bios"));
    if (microcodes.size() > 1 || !has_bios) parts.push_back("microcode " + value(run, "microcode"));
    if (microcodes.at(value(run, "microcode")).size() > 1)
      parts.push_back(settings[run->state.tag]);
    if (labels[state_of(run)].size() > 1) {
      if (parts == std::vector<std::string>{"microcode " + value(run, "microcode")} &&
          microcodes.size() == 1)
        parts.clear();
      parts.push_back(run->label.empty() ? "unlabelled" : run->label);
    }
    const std::string name = text::join(parts, ", ");
    const auto known = std::ranges::find(versions, name, &compare::Side::name);
    (known == versions.end()
         ? versions.emplace_back(compare::Side{.name = name, .key = has_bios ? "bios" : ""})
         : *known)
        .runs.push_back(run);
  }
  return versions;
}

/// Nothing if the sides have no case in common, or if there is nothing to tell.
template <typename Judge>
std::optional<compare::Comparison> if_comparable(const Judge& judge) {
  try {
    compare::Comparison comparison = explained(judge());
    if (comparison.sections.empty() && comparison.trends.empty()) return std::nullopt;
    return comparison;
  } catch (const text::InputError&) {
    return std::nullopt;
  }
}

std::optional<compare::Comparison> latest_attribution(compare::Runs runs) {
  const auto last = std::find_if(runs.rbegin(), runs.rend(), is_attribution_stage);
  if (last == runs.rend()) return std::nullopt;
  const std::string id = (*last)->campaign.id;
  std::erase_if(runs, [&](const model::Run* run) { return run->campaign.id != id; });
  compare::Runs unused;
  return if_comparable(
      [&] { return compare::compare_sides(compare::group_by(runs, {"stage"}, unused), {}); });
}

void judge_machine(SiteMachine& machine) {
  // An attribution's stages take turns, so they are no part of a history.
  compare::Runs in_history = machine.runs;
  if (!std::ranges::all_of(in_history, is_attribution_stage))
    std::erase_if(in_history, is_attribution_stage);
  machine.versions = versions_of(in_history);
  if (machine.runs.front()->machine.empty()) return;
  // Labels that differ along with the profile name other studies, and no change to the machine.
  std::vector<compare::Side> steps = machine.versions;
  const model::Run& last = *machine.latest().runs.back();
  std::erase_if(steps, [&](const compare::Side& side) {
    return std::ranges::all_of(side.runs, [&](const model::Run* run) {
      return run->profile_name != last.profile_name && firmware_of(*run) == firmware_of(last) &&
             run->state.tag == last.state.tag;
    });
  });
  machine.history = if_comparable(
      [&] { return history::history_of(steps, {.against = compare::Against::previous}); });
  machine.attribution = latest_attribution(machine.runs);
}

void write_runs_table(HtmlPage& page, compare::Runs runs) {
  std::ranges::reverse(runs);
  Table table{{{"Run"}, {"Firmware"}, {"Profile"}, {"Label"}, {"Marked as"}}};
  std::vector<std::string> targets;
  for (const model::Run* each : runs) {
    const model::Run& run = *each;
    std::vector<std::string> marks = marks_of({&run});
    table.rows.push_back({show_time(run), firmware_of(run),
                          run.imported ? run.tool : run.profile_name, run.label,
                          text::join(marks, ", ")});
    targets.push_back("../" + run_path(run));
  }
  page.linked_table(without_blanks(std::move(table)), targets);
}

}  // namespace

const compare::Side& SiteMachine::latest() const {
  return *std::ranges::max_element(versions, {}, [](const compare::Side& version) {
    return std::tie(version.runs.back()->started, version.runs.back()->created_us);
  });
}

std::vector<SiteMachine> site_machines(const compare::Runs& runs) {
  std::map<std::string, compare::Runs> by_id;
  for (const model::Run* run : runs) by_id[run->machine].push_back(run);
  std::vector<SiteMachine> machines;
  std::multiset<std::string> names;
  for (const auto& [id, own] : by_id) {
    std::string name = id.empty() ? "Unknown machines" : machines_in_words({own.back()});
    if (name.empty()) name = id;
    names.insert(name);
    // A machine's name can hold any text, so it is never used as a path unchanged.
    judge_machine(machines.emplace_back(
        SiteMachine{own, name, fmt::format("machines/{}.html", text::digest(id, 12))}));
  }
  for (SiteMachine& machine : machines) {
    if (names.count(machine.name) > 1)
      machine.name += fmt::format(" ({})", machine.runs.front()->machine.substr(0, 6));
  }
  return machines;
}

std::string firmware_of(const model::Run& run) {
  std::vector<std::string> parts;
  if (const auto bios = compare::group_value(run, "bios")) parts.push_back("BIOS " + *bios);
  if (const auto code = compare::group_value(run, "microcode"))
    parts.push_back("microcode " + *code);
  return parts.empty() ? "unknown" : text::join(parts, ", ");
}

std::string boot_arguments_note(const model::Run& run) {
  const std::string arguments = run.state.text("system.boot_arguments").value_or("");
  return arguments.empty() ? "" : " (" + arguments + ')';
}

std::string run_path(const model::Run& run) {
  return fmt::format("runs/{}.html",
                     slug(run.started.substr(0, 10) + ' ' + text::digest(run.id, 12)));
}

HtmlPage machine_page(const SiteMachine& machine) {
  HtmlPage page("The firmware history of " + machine.name, {{"All machines", "../index.html"}});
  if (machine.history) {
    write_comparison_page(page, *machine.history);
  } else {
    page.lead(machine.versions.size() > 1 || machine.runs.front()->machine.empty()
                  ? "These runs cannot be compared with each other."
                  : "It has been measured with one firmware, so there is no step to compare yet.");
    write_byline(page, machine.runs);
  }
  if (machine.attribution) {
    page.heading("What each mitigation costs");
    page.paragraph(finding_of(*machine.attribution).text());
    page.table_if_any(attribution_table(*machine.attribution));
    page.folded_charts("Charts of each test", attribution_charts(*machine.attribution));
    write_decision(page, *machine.attribution);
  }
  page.heading("Runs");
  page.aside("Each run's page has its figures and its raw result, and says how to repeat it.");
  write_runs_table(page, machine.runs);
  if (machine.history) page.aside(judging_line(*machine.history));
  return page;
}

}  // namespace mitibench::report
