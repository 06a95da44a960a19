// The Phoronix Test Suite's composite.xml. Each system in it is a side.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "import/formats.h"
#include "import/tools/times.h"
#include "import/tools/tool_xml.h"
#include "mitigations/pasted/pasted.h"
#include "model/figure_unit.h"
#include "text/error.h"
#include "text/json.h"
#include "text/strings.h"

namespace mitibench::importers {
namespace {

/// One component from a list such as "Processor: X (4 Cores), Motherboard: Y (1.2 BIOS)", as its
/// name and what is in brackets after it.
std::pair<std::string, std::string> component(const std::string& list, const std::string& label) {
  const auto at = (", " + list).find(", " + label + ": ");
  if (at == std::string::npos) return {};
  const std::string rest = list.substr(at + label.size() + 2);
  const std::string value = rest.substr(0, rest.find(", "));
  const auto open = value.rfind(" (");
  if (open == std::string::npos || !value.ends_with(')')) return {value, ""};
  return {value.substr(0, open), value.substr(open + 2, value.size() - open - 3)};
}

text::Json notes_of(pugi::xml_node system) {
  const std::string notes = text_in(system, "JSON");
  try {
    return notes.empty() ? text::Json() : text::parse_json(notes);
  } catch (const text::InputError& error) {
    throw text::InputError(fmt::format(": the notes on the system '{}' are damaged: {}",
                                       text_in(system, "Identifier"), error.what()));
  }
}

model::Evidence evidence_of(pugi::xml_node system) {
  const text::Json notes = notes_of(system);
  const std::string hardware = text_in(system, "Hardware");
  const std::string software = text_in(system, "Software");
  const auto [board, bios] = component(hardware, "Motherboard");
  const auto [kernel, architecture] = component(software, "Kernel");
  const std::string os = component(software, "OS").first;
  model::Evidence evidence;
  const bool is_linux =
      std::ranges::none_of(text::words("Windows macOS BSD Solaris DragonFly"),
                           [&](const std::string& other) { return text::contains(os, other); });
  if (is_linux)
    evidence.values = mitigations::phoronix_report(text::text_at(notes, "security").value_or(""));
  if (!evidence.values.empty()) evidence.os = "linux";
  for (const auto& [key, value] : model::Strings{
           {"cpu.name", component(hardware, "Processor").first},
           {"cpu.arch", architecture},
           {"cpu.microcode", text::text_at(notes, "cpu-microcode").value_or("")},
           {"board.name", board},
           {"bios.version", bios.ends_with(" BIOS") ? bios.substr(0, bios.size() - 5) : ""},
           {"os.name", os},
           {"os.kernel", kernel}}) {
    if (!value.empty()) evidence.values[key] = value;
  }
  return evidence;
}

std::string test_name(pugi::xml_node result) {
  const std::string description = text_in(result, "Description");
  return text_in(result, "Title") + (description.empty() ? "" : " / " + description);
}

/// An entry's value is usually the mean of its raw figures, but some tests report the best one.
std::vector<double> rounds_of(pugi::xml_node entry, double value, const std::string& name,
                              Imported& imported) {
  std::vector<double> rounds;
  for (const std::string& raw : text::split(text_in(entry, "RawString"), ':')) {
    if (const auto figure = text::parse_real(raw)) rounds.push_back(*figure);
  }
  if (rounds.empty()) return {value};
  const auto [least, most] = std::ranges::minmax(rounds);
  const double nearest = std::clamp(value, least, most);
  // The value is rounded to two decimals, or for a large one to none.
  const double rounding = value == std::round(value) ? 0.5 : 0.05;
  check_agreement(imported, name, "value and raw figures", value, nearest, rounding);
  return std::abs(value - nearest) <= 0.01 * std::abs(value) + rounding ? rounds
                                                                        : std::vector{value};
}

void add_result(pugi::xml_node result, const std::string& name, ImportedSides& sides) {
  const std::string scale = text_in(result, "Scale");
  const model::FigureUnit unit = model::figure_unit(scale, text_in(result, "Proportion") == "HIB");
  for (const pugi::xml_node entry : result.child("Data").children("Entry")) {
    Imported& imported = sides.side(text_in(entry, "Identifier"));
    model::Case item = named_case(name, unit.name, unit.higher_is_better);
    // Another version of the program is other work.
    if (const std::string version = text_in(result, "AppVersion"); !version.empty())
      item.params["version"] = version;
    const auto value = number_in(entry, "Value");
    if (!value) {
      imported.add(item, {.status = model::Status::skipped, .reason = "the file gives no value"});
      continue;
    }
    item.details["reported"] = text_in(entry, "Value") + ' ' + scale;
    for (const double figure : rounds_of(entry, *value, name, imported))
      imported.add(item, {.given_value = figure * unit.scale});
  }
}

bool is_figure(pugi::xml_node result) {
  const std::string proportion = text_in(result, "Proportion");
  const std::string format = text_in(result, "DisplayFormat");
  return (proportion == "HIB" || proportion == "LIB") && (format == "BAR_GRAPH" || format.empty());
}

/// What sets apart results that have the same title and description.
std::string variety_of(pugi::xml_node result) {
  return text::join(
      text::words(fmt::format("{} {} {}", text_in(result, "Scale"), text_in(result, "AppVersion"),
                              text_in(result, "Arguments"))),
      " ");
}

}  // namespace

Match recognise_phoronix(const std::string& text) {
  return text::contains(text, "<PhoronixTestSuite>") ? Match::signature : Match::none;
}

void read_phoronix(const std::string& text, ImportedSides& sides) {
  const ToolXml xml(text, "PhoronixTestSuite");
  for (const pugi::xml_node system : xml.root().children("System")) {
    Imported& imported = sides.side(text_in(system, "Identifier"));
    imported.started = time_from_digits(text_in(system, "TimeStamp"));
    imported.evidence = evidence_of(system);
  }
  std::map<std::string, std::set<std::string>> varieties;
  for (const pugi::xml_node result : xml.root().children("Result")) {
    if (is_figure(result)) varieties[test_name(result)].insert(variety_of(result));
  }
  std::vector<std::string> left_out;
  for (const pugi::xml_node result : xml.root().children("Result")) {
    const std::string name = test_name(result);
    if (is_figure(result)) {
      add_result(
          result,
          varieties[name].size() > 1 ? fmt::format("{} ({})", name, variety_of(result)) : name,
          sides);
    } else {
      left_out.push_back(name);
    }
  }
  for (Imported& imported : sides.all()) {
    imported.tool = "Phoronix Test Suite";
    if (left_out.empty()) continue;
    imported.warn(
        {"not_read",
         fmt::format("These are not single figures with a direction, and were left out: {}.",
                     text::listed(left_out, 5)),
         "Sensor curves and tests that pass or fail cannot be compared."},
        "");
  }
}

}  // namespace mitibench::importers
