#include "report/words/names.h"

#include <fmt/format.h>

#include <algorithm>

#include "compare/grouping.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

bool is_pseudonym(const std::string& machine) {
  return machine.size() == 12 && machine.find_first_not_of("0123456789abcdef") == std::string::npos;
}

/// So that "z790-a" is seen to say no more than "PRIME Z790 A". A short name says nothing of that.
std::string letters_of(const std::string& name) {
  std::string letters = text::lower(name);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return letters.size() < 4 ? '"' + name + '"' : letters;
}

std::string noun_for(const std::string& key) {
  if (key == "bios" || key == "firmware.bios_version") return "BIOS";
  if (key == "smt" || key == "cpu.smt") return "SMT";
  if (key == "microcode" || key == "kernel") return key;
  const std::size_t dot = key.find('.');
  if (dot == std::string::npos) return "";
  return key.starts_with(compare::kMetaPrefix) ? key.substr(dot + 1)
                                               : text::replace_all(key.substr(dot + 1), "_", " ");
}

}  // namespace

std::string hardware_name(const model::Run& run) {
  for (const char* key : {"hardware.board", "hardware.model", "cpu.name"}) {
    if (std::string name = run.state.text(key).value_or(""); !name.empty()) return name;
  }
  return "";
}

std::string machine_title(const compare::Comparison& comparison, const std::string& machine) {
  if (machine.empty()) return "an unknown machine";
  const auto run = comparison.machines.find(machine);
  if (!is_pseudonym(machine) || run == comparison.machines.end()) return machine;
  const std::string name = hardware_name(*run->second);
  if (name.empty()) return machine;
  const auto alike = std::ranges::count_if(
      comparison.machines, [&](const auto& other) { return hardware_name(*other.second) == name; });
  return alike > 1 ? fmt::format("{} ({})", name, machine.substr(0, 6)) : name;
}

std::string machines_in_words(const compare::Runs& runs) {
  std::map<std::string, const model::Run*> machines;
  for (const model::Run* run : runs) machines.emplace(run->machine, run);
  std::set<std::string> names;
  for (const auto& [machine, run] : machines) {
    const std::string hardware = hardware_name(*run);
    const bool only_cpu = hardware == run->state.text("cpu.name").value_or("");
    if (machine.empty() || is_pseudonym(machine) ||
        text::contains(letters_of(hardware), letters_of(machine))) {
      names.insert(hardware);
    } else {
      names.insert(only_cpu || text::contains(letters_of(machine), letters_of(hardware))
                       ? machine
                       : fmt::format("{} ({})", hardware, machine));
    }
  }
  if (machines.size() > 2 || (machines.size() == 2 && (names.size() < 2 || names.contains(""))))
    return text::counted(machines.size(), "machine");
  return text::listed({names.begin(), names.end()});
}

std::string setup_line(const compare::Runs& runs) {
  std::set<std::string> cpus;
  std::set<std::string> drives;
  for (const model::Run* run : runs) {
    if (const auto cpu = run->state.text("cpu.name")) cpus.insert(*cpu);
    for (const model::Case& item : run->cases) {
      if (const auto model = item.drive.find("model"); model != item.drive.end())
        drives.insert(model->second);
    }
  }
  std::vector<std::string> parts{machines_in_words(runs)};
  for (const std::set<std::string>* names : {&cpus, &drives}) {
    const std::string text = text::listed({names->begin(), names->end()}, 2);
    if (text != parts.front()) parts.push_back(text);
  }
  std::erase(parts, "");
  return parts.empty() ? "The machine is not recorded" : text::join(parts, " · ");
}

std::string side_noun(const compare::Comparison& comparison) {
  return noun_for(text::split(comparison.sides.front().key, ',').front());
}

std::string side_title(const compare::Comparison& comparison, const std::string& side) {
  const std::vector<std::string> keys = text::split(comparison.sides.front().key, ',');
  std::vector<std::string> parts = keys.size() > 1 ? text::split(side, ',') : std::vector{side};
  if (parts.size() != keys.size()) return side;
  for (std::size_t i = 0; i < keys.size(); ++i)
    parts[i] = text::trim(fmt::format("{} {}", noun_for(keys[i]), text::trim(parts[i])));
  if (parts.size() == 1) return parts.front();
  return parts.front() + " with " + text::listed({parts.begin() + 1, parts.end()});
}

}  // namespace mitibench::report
