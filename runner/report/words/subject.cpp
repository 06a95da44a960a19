#include "report/words/subject.h"

#include <fmt/format.h>

#include <algorithm>

#include "compare/grouping.h"
#include "report/tables/comparison_tables.h"
#include "report/words/causes.h"
#include "report/words/names.h"

namespace mitibench::report {
namespace {

/// The one value that these runs have for a key; nothing if they differ or it is unknown.
std::optional<std::string> common_value(const compare::Runs& runs, const char* key) {
  const auto value = compare::group_value(*runs.front(), key);
  const auto has_it = [&](const model::Run* run) {
    return compare::group_value(*run, key) == value;
  };
  return std::ranges::all_of(runs, has_it) ? value : std::nullopt;
}

/// The name of a change that a firmware update does not bring; empty for one that it may.
std::string confounder_in(const compare::Difference& difference) {
  const std::string& key = difference.key;
  if (key.ends_with("boot_arguments")) return "the boot arguments";
  if (key.starts_with("policy.")) return "the mitigation policy";
  if (key.starts_with("meta.")) return fmt::format("the label “{}”", key.substr(key.find('.') + 1));
  std::string cause = cause_of(difference);
  const std::set<std::string> firmware{"the BIOS",        "the microcode",     "the BIOS settings",
                                       "the power limit", "the top frequency", "the memory speed"};
  if (!difference.title.empty() || key.starts_with("speculation.") || firmware.contains(cause))
    return "";
  return cause;
}

std::vector<std::string> confounders_of(const compare::Comparison& comparison,
                                        const compare::Section& section) {
  std::vector<std::string> names;
  for (const compare::Section& own : comparison.sections) {
    if (&own != &section && (section.machines == 1 || own.side != section.side)) continue;
    for (const compare::Difference& difference : own.differences) {
      const std::string name = confounder_in(difference);
      if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  // Turning SMT off is what changed the count of CPUs.
  if (std::ranges::count(names, "SMT") > 0) std::erase(names, "the CPUs in use");
  return names;
}

/// Whether the section's side is the one that each of its machines had next after the other.
bool is_next_step(const compare::Comparison& comparison, const compare::Section& section) {
  using Start = std::pair<std::string, std::int64_t>;
  std::map<std::string, std::map<std::string, Start>> first_starts;
  for (const compare::Side& side : comparison.sides) {
    for (const model::Run* run : side.runs) {
      const Start start{run->started, run->created_us};
      Start& first = first_starts[run->machine].emplace(side.name, start).first->second;
      first = std::min(first, start);
    }
  }
  return std::ranges::all_of(section.after, [&](const model::Run* run) {
    const auto& starts = first_starts[run->machine];
    if (!starts.contains(section.against) || !starts.contains(section.side)) return false;
    const Start& from = starts.at(section.against);
    const Start& to = starts.at(section.side);
    return from <= to && std::ranges::none_of(starts, [&](const auto& other) {
             return from < other.second && other.second < to;
           });
  });
}

}  // namespace

std::string switched_mitigations(const compare::Section& section) {
  const auto is_unprotected = [](const compare::Runs& runs, const std::string& name) {
    return std::ranges::all_of(runs, [&](const model::Run* run) {
      const auto found = run->state.mitigations.find(name);
      return found != run->state.mitigations.end() &&
             found->second.status == model::Protection::vulnerable;
    });
  };
  std::vector<std::string> off;
  std::vector<std::string> on;
  bool has_switch = false;
  for (const compare::Difference& difference : section.differences) {
    const std::string& key = difference.key;
    has_switch = has_switch || key == "system.boot_arguments" || key.starts_with("policy.");
    if (difference.title.empty()) {
      if (key != "system.boot_arguments" && !key.starts_with("policy.") &&
          !key.starts_with("speculation."))
        return "";
      continue;
    }
    const std::string name = key.substr(compare::kMitigationPrefix.size());
    if (is_unprotected(section.after, name)) off.push_back(difference.title);
    if (is_unprotected(section.before, name)) on.push_back(difference.title);
  }
  if (!has_switch || off.empty() == on.empty()) return "";
  const std::vector<std::string>& switched = on.empty() ? off : on;
  return (switched.size() == 1 ? switched.front() + " protection" : "mitigations") +
         (on.empty() ? " off" : " on");
}

Subject subject_of(const compare::Comparison& comparison, const compare::Section& section) {
  const std::vector<std::string> confounders = confounders_of(comparison, section);
  const std::string noun = side_noun(comparison);
  for (const auto& [key, word] : {std::pair("bios", "BIOS"), std::pair("microcode", "microcode")}) {
    const auto before = common_value(section.before, key);
    const auto after = common_value(section.after, key);
    if (!before || !after || before == after || (!noun.empty() && noun != word)) continue;
    return {.name = fmt::format("{} {}", word, *after),
            .against = *before,
            .confounders = confounders,
            .cause = confounders.empty() && is_next_step(comparison, section)
                         ? fmt::format("{} {}", word, *after)
                         : "",
            .against_in_full = fmt::format("{} {}", word, *before)};
  }
  if (const std::string name = switched_mitigations(section); !name.empty() && noun.empty()) {
    const std::string before =
        name.substr(0, name.rfind(' ')) + (name.ends_with("off") ? " on" : " off");
    return {.name = name, .against = before, .cause = "turning " + name, .against_in_full = before};
  }
  if (!noun.empty()) {
    return {.name = side_title(comparison, section.side),
            .against = section.against,
            .confounders = confounders,
            .against_in_full = side_title(comparison, section.against)};
  }
  return {fmt::format("“{}”", section.side), fmt::format("“{}”", section.against), {}, "", true};
}

}  // namespace mitibench::report
