#include "report/html/page_parts.h"
#include "model/redaction.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/tables/comparison_tables.h"
#include "report/terminal/state.h"
#include "report/words/names.h"
#include "report/words/validity.h"
#include "text/json.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

/// JSON is YAML too, so the text can be saved and run.
std::string profile_text(const std::string& json) {
  std::vector<std::string> lines;
  const text::Json profile = text::parse_json(json);
  for (const auto& [key, value] : profile.items()) {
    lines.push_back(key + ':' + (value.is_array() ? "" : ' ' + text::to_line(value)));
    for (const text::Json& entry : value.is_array() ? value : text::Json::array())
      lines.push_back("  - " + text::to_line(entry));
  }
  return text::join(lines, "\n");
}

}  // namespace

std::string dates_of(const compare::Runs& runs) {
  std::set<std::string> days;
  for (const model::Run* run : runs) days.insert(run->started.substr(0, 10));
  days.erase("");
  if (days.size() < 2) return days.empty() ? "" : ", " + *days.begin();
  return fmt::format(", {} to {}", *days.begin(), *days.rbegin());
}

void write_byline(HtmlPage& page, const compare::Runs& runs) {
  const model::Strings meanings{
      {"guest", " Measured in a virtual machine (a guest), whose host can move the figures."},
      {"emulated", " The machine was emulated, so these figures describe no real hardware."},
      {"incomplete", " A run is incomplete: it stopped early."},
      {"spoiled", runs.size() == 1 ? "" : " A run is spoiled, and has no part in any verdict."},
      {"imported", " The figures were imported from another tool."}};
  const bool one_machine =
      std::ranges::count(runs, runs.front()->machine, &model::Run::machine) == std::ssize(runs);
  const std::string bios = one_machine ? distinct_values(runs, "bios") : "unknown";
  std::string line =
      fmt::format("{}{} · {}{}.", setup_line(runs),
                  bios == "unknown" || bios.ends_with(" values") ? "" : " · BIOS " + bios,
                  text::counted(runs.size(), "run"), dates_of(runs));
  for (const std::string& mark : marks_of(runs)) line += meanings.at(mark);
  if (runs.size() == 1 && !runs.front()->imported) line += ' ' + validity_sentence(runs);
  page.aside(line);
}

Table states_table(const std::vector<compare::Side>& sides) {
  Table table{{{"Mitigation"}}};
  model::Strings titles;
  for (const compare::Side& side : sides) {
    table.columns.push_back({side.name});
    for (const auto& [name, mitigation] : side.runs.back()->state.mitigations)
      titles[name] = mitigation.title;
  }
  std::vector<std::string> immune;
  for (const auto& [name, title] : titles) {
    std::vector<std::string> cells;
    cells.reserve(sides.size() + 1);
    for (const compare::Side& side : sides) cells.push_back(show_mitigation(side.runs, name));
    const bool same = std::ranges::count(cells, cells.front()) == std::ssize(cells);
    if (same && cells.front() == "Not affected") {
      immune.push_back(title);
      continue;
    }
    if (same && cells.front() != "Unknown") std::fill(cells.begin() + 1, cells.end(), "the same");
    cells.insert(cells.begin(), title);
    table.rows.push_back(std::move(cells));
  }
  if (!immune.empty())
    table.rows.emplace_back(sides.size() + 1, "Not affected").front() = text::join(immune, ", ");
  return table;
}

void write_method(HtmlPage& page, const compare::Runs& runs, const Link& file) {
  page.heading("How it was measured");
  std::set<std::string> machines;
  std::set<std::string> tools;
  std::set<std::string> profiles;
  std::map<std::string, std::set<std::string>> meta;
  for (const model::Run* run : runs) {
    if (!run->imported) machines.insert(machine_line(run->state));
    if (!run->profile_json.empty()) profiles.insert(run->profile_json);
    tools.insert(run->tool);
    for (const auto& [key, value] : run->meta) meta[key].insert(value);
  }
  page.field("Tool", text::listed({tools.begin(), tools.end()}));
  for (const auto& [key, values] : meta)
    page.field(key, text::listed({values.begin(), values.end()}, 8));
  if (profiles.empty()) return;
  page.paragraph(
      "A run measures each test many times, in shuffled order and each time in a fresh process. "
      "One "
      "such measurement is a trial. Two tests are controls: work that no mitigation should move, "
      "which shows whether the machine's own speed changed.");
  const auto is_hidden = [](const std::string& profile) {
    return text::contains(profile, model::kHidden);
  };
  if (!file.target.empty()) {
    page.links({{"Download the raw result", file.target}});
    if (!is_hidden(*profiles.begin())) {
      page.literal(
          "To repeat it on your machine, install mitibench, download the result, and type:",
          "mitibench run " + file.text);
    }
  }
  page.begin_details(file.target.empty() ? "The systems, and how to repeat the runs"
                                         : "The system and the profile");
  for (const std::string& machine : machines) page.item(machine);
  for (const std::string& profile : profiles)
    page.literal(is_hidden(profile)
                     ? "The profile. It cannot be repeated, because its commands are hidden."
                     : "Save this as profile.yaml, and type: mitibench run profile.yaml",
                 profile_text(profile));
  page.end_details();
}

}  // namespace mitibench::report
