#include "compare/differences.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "compare/grouping.h"
#include "compare/matching.h"
#include "model/conditions.h"
#include "stats/statistics.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::compare {
namespace {

/// The values that some runs have for one key. Each maps the form that is compared to the form that
/// is shown.
using Seen = std::map<std::string, std::string>;
using Traits = std::map<std::string, Seen>;

void note(Traits& traits, const std::string& key, const std::string& value) {
  if (!value.empty()) traits[key].emplace(value, value);
}

/// What the kernel reserves varies a little, so sizes near `usual_memory` count as it.
void note_facts(Traits& traits, const model::State& state, const model::Value& usual_memory) {
  for (const model::Fact& fact : state.facts) {
    if (!model::is_known(fact.value) || fact.key == "firmware.microcode_trusted" ||
        fact.key == model::kRestartPending)
      continue;
    std::string text = model::with_unit(fact).value_or(model::to_text(fact.value));
    if (const auto* bytes = std::get_if<std::int64_t>(&fact.value);
        bytes && fact.key.ends_with("_bytes")) {
      const auto* usual = std::get_if<std::int64_t>(&usual_memory);
      const bool near = usual != nullptr && std::abs(*bytes - *usual) < *usual / 20;
      text = text::format_bytes(static_cast<double>(near ? *usual : *bytes));
    }
    note(traits, fact.key, text.empty() ? "none" : text);
  }
}

void note_cases(Traits& traits, const model::Run& run) {
  std::map<std::string, std::set<std::string>> values;
  for (const model::Case& item : run.cases) {
    for (const auto& [key, value] : item.drive) values["drive." + key].insert(value);
    if (!item.core_kind.empty() && is_built_in_control(item))
      values["cpu.core_kind"].insert(item.core_kind);
    if (const auto page = item.params.find("page_size"); item.bundled && page != item.params.end())
      values["memory.page_size"].insert(model::to_text(page->second));
    const auto engine = item.params.find("engine");
    if (engine == item.params.end()) continue;
    values["engine"].insert(model::to_text(engine->second));
    // Registering buffers needs locked memory, so it can work for root and fail for another user.
    if (!run.imported && model::to_text(engine->second) == "io_uring")
      values["engine.buffers." + item.name].insert(
          item.marks.contains("unregistered_buffers") ? "unregistered" : "registered");
  }
  for (const auto& [key, all] : values)
    note(traits, key, text::join({all.begin(), all.end()}, ", "));
}

/// Microsoft's sentences never mention retpoline, so a paste of them alone cannot show it changing.
bool silent_on_retpoline(const model::Run* run) {
  return run->state.os == "windows" &&
         std::ranges::none_of(run->state.windows, [](const auto& property) {
           return property.first == "BTIKernelRetpolineEnabled" && model::is_known(property.second);
         });
}

/// The mitigations that some run knows only in outline.
std::set<std::string> outlined_in(const Pairing& pairing) {
  std::set<std::string> names;
  for (const Runs* runs : {&pairing.before, &pairing.after}) {
    for (const model::Run* run : *runs) {
      for (const auto& [name, mitigation] : run->state.mitigations) {
        if (mitigation.in_outline) names.insert(name);
      }
    }
  }
  return names;
}

/// What every source says about a mitigation: whether it is on, and by which main means.
std::string outline_of(const model::Mitigation& mitigation) {
  const bool partial = mitigation.status == model::Protection::partial;
  std::string outline(model::to_text(partial ? model::Protection::mitigated : mitigation.status));
  for (const std::string& mechanism : mitigation.mechanisms) {
    if (text::contains(
            " pti retpoline lfence ibrs eibrs ssbd safe_ret untrained_return ibpb_entry ",
            ' ' + mechanism + ' '))
      outline += '+' + mechanism;
  }
  return outline;
}

void note_mitigations(Traits& traits, const model::Run& run, bool ignore_retpoline,
                      const std::set<std::string>& outlined) {
  for (const auto& [name, mitigation] : run.state.mitigations) {
    // A pasted line that was not understood shows nothing, and so no change either.
    if (mitigation.canonical.empty() ||
        (run.imported && mitigation.status == model::Protection::unknown &&
         !mitigation.raw.starts_with("Unknown")))
      continue;
    const std::string compared =
        outlined.contains(name) ? outline_of(mitigation) : mitigation.canonical;
    traits[std::string(kMitigationPrefix) + name].emplace(
        ignore_retpoline ? text::replace_all(compared, "+retpoline", "") : compared,
        model::to_text(mitigation.status));
  }
}

/// This is much quicker than noting a run's traits, and most runs are like the one before.
bool have_same_traits(const model::Run& a, const model::Run& b) {
  return std::tie(a.state, a.cases, a.machine, a.tool, a.build, a.plugins, a.imported, a.meta) ==
         std::tie(b.state, b.cases, b.machine, b.tool, b.build, b.plugins, b.imported, b.meta);
}

Traits traits_of(const Runs& runs, const model::Run& reference, bool ignore_retpoline,
                 const std::set<std::string>& outlined = {}) {
  const model::Value usual_memory = reference.state.fact("hardware.memory_bytes");
  Traits traits;
  const model::Run* previous = nullptr;
  for (const model::Run* run : runs) {
    if (const model::Run* last = std::exchange(previous, run);
        last && have_same_traits(*last, *run))
      continue;
    note_mitigations(traits, *run, ignore_retpoline, outlined);
    for (const auto& [name, value] : run->state.windows) {
      if (text::contains(name, "ImportOptimization") && model::is_known(value))
        note(traits, "windows." + name, model::to_text(value));
    }
    note_facts(traits, run->state, usual_memory);
    note_cases(traits, *run);
    for (const auto& [key, value] : run->meta) note(traits, std::string(kMetaPrefix) + key, value);
    note(traits, "os", run->state.os);
    note(traits, "machine", run->machine);
    note(traits, "tool", run->tool);
    for (const auto& [key, value] : run->build) note(traits, "build." + key, value);
    for (const auto& [file, sum] : run->plugins) note(traits, "plugins." + file, sum);
  }
  return traits;
}

std::optional<std::string> shown(const Seen& seen) {
  if (seen.empty()) return std::nullopt;
  std::vector<std::string> values;
  for (const auto& [compared, text] : seen) values.push_back(text);
  return text::join(values, " / ");
}

/// The first mitigation of that name that these runs report.
const model::Mitigation* reported(const Runs& runs, const std::string& name) {
  for (const model::Run* run : runs) {
    const auto found = run->state.mitigations.find(name);
    if (found != run->state.mitigations.end() && !found->second.canonical.empty())
      return &found->second;
  }
  return nullptr;
}

std::string with_means(const std::string& status, const model::Mitigation& mitigation) {
  return mitigation.mechanisms.empty() ? status
                                       : status + ": " + text::join(mitigation.mechanisms, ", ");
}

void describe_mitigation(Difference& difference, const Pairing& pairing) {
  if (!difference.before || !difference.after) return;
  if (!difference.key.starts_with(kMitigationPrefix) || difference.key.ends_with(".old_microcode"))
    return;
  const std::string name = difference.key.substr(kMitigationPrefix.size());
  const model::Mitigation& before = *reported(pairing.before, name);
  const model::Mitigation& after = *reported(pairing.after, name);
  difference.title = after.title;
  if (difference.before != difference.after) return;
  // The status is the same, so say what is not.
  const bool other_means = before.mechanisms != after.mechanisms;
  difference.before = other_means ? with_means(*difference.before, before) : before.raw;
  difference.after = other_means ? with_means(*difference.after, after) : after.raw;
}

bool has_key_starting(const Traits& traits, std::string_view start) {
  return std::ranges::any_of(traits,
                             [&](const auto& entry) { return entry.first.starts_with(start); });
}

/// Whether a key that `other` lacks is a fact about the machine, and is worth a line of its own.
bool is_worth_listing(const std::string& key, const Traits& other) {
  // These describe the tool or its cases.
  for (const char* start : {"build.", "plugins.", "engine", "tool", "machine"}) {
    if (key.starts_with(start)) return false;
  }
  if (key == "cpu.core_kind" || key == "memory.page_size") return false;
  // A side without a storage case has no drive to describe.
  if (key.starts_with("drive.")) return has_key_starting(other, "drive.");
  return !key.starts_with(model::kBiosSetting) || has_key_starting(other, model::kBiosSetting);
}

bool is_condition_key(const std::string& key) {
  return std::ranges::any_of(model::kConditionFacts,
                             [&](const auto& fact) { return fact.first == key; });
}

/// Whether the sides are named or labelled after the two values, or a campaign turned VBS off.
bool is_on_purpose(const Difference& difference, const Pairing& pairing) {
  const model::Run& before = *pairing.before.front();
  const model::Run& after = *pairing.after.front();
  const auto is_label = [&](const auto& entry) {
    return entry.second == difference.after && before.meta.contains(entry.first) &&
           before.meta.at(entry.first) == difference.before;
  };
  const bool one_study =
      !after.campaign.id.empty() && after.campaign.id == before.campaign.id &&
      after.state.text("firmware.bios_version") == before.state.text("firmware.bios_version");
  return (pairing.side == difference.after && pairing.against == difference.before) ||
         std::ranges::any_of(after.meta, is_label) ||
         (one_study && difference.key.starts_with("platform."));
}

}  // namespace

std::vector<Difference> differences_in(const Pairing& pairing) {
  const bool silent = std::ranges::all_of(pairing.before, silent_on_retpoline) ||
                      std::ranges::all_of(pairing.after, silent_on_retpoline);
  const std::set<std::string> outlined = outlined_in(pairing);
  Traits before = traits_of(pairing.before, *pairing.before.front(), silent, outlined);
  Traits after = traits_of(pairing.after, *pairing.before.front(), silent, outlined);
  const bool both_have_state = before.contains("os") && after.contains("os");
  const auto is_pasted = [](const Runs& runs) {
    return std::ranges::all_of(runs, &model::Run::imported);
  };
  for (const auto& [key, seen] : after) before[key];

  std::vector<Difference> differences;
  for (const auto& [key, earlier] : before) {
    const Seen& later = after[key];
    // What a live system stops or starts reporting is news, but a paste may simply be short.
    const bool telling = both_have_state &&
                         !is_pasted(earlier.empty() ? pairing.before : pairing.after) &&
                         (key.starts_with(kMitigationPrefix) || key == "firmware.bios_version" ||
                          key == "firmware.microcode");
    if (key == model::kFirmwareBootTime) continue;
    const bool same =
        std::ranges::equal(earlier, later, {}, &Seen::value_type::first, &Seen::value_type::first);
    const bool is_condition = is_condition_key(key) && !earlier.empty() && !later.empty();
    // Sides that each mix two conditions may mix them in other shares.
    const bool is_mixed = is_condition && earlier.size() > 1 && !pairing.machine.empty();
    if ((same && !is_mixed) || ((earlier.empty() || later.empty()) && !telling)) continue;
    Difference& difference = differences.emplace_back(
        Difference{pairing.side, pairing.machine, key, shown(earlier), shown(later)});
    difference.is_condition = is_condition && !is_on_purpose(difference, pairing);
    describe_mitigation(difference, pairing);
  }
  std::ranges::stable_sort(differences, {}, [](const Difference& difference) {
    return std::pair(!difference.key.starts_with(kMitigationPrefix),
                     !difference.key.starts_with("firmware."));
  });
  return differences;
}

std::vector<Difference> unrecorded_in(const Pairing& pairing) {
  const Traits before = traits_of(pairing.before, *pairing.before.front(), false);
  const Traits after = traits_of(pairing.after, *pairing.before.front(), false);
  std::vector<Difference> unrecorded;
  const auto add_those_of = [&](const Traits& own, const Traits& other, auto column) {
    const auto add = [&](const std::string& key, const std::optional<std::string>& value) {
      unrecorded.emplace_back(Difference{pairing.side, pairing.machine, key}).*column = value;
    };
    if (own.contains("os") && !other.contains("os")) {
      add("state", "recorded");
      return;
    }
    for (const auto& [key, seen] : own) {
      if (!other.contains(key) && is_worth_listing(key, other)) add(key, shown(seen));
    }
  };
  add_those_of(before, after, &Difference::before);
  add_those_of(after, before, &Difference::after);
  return unrecorded;
}

std::optional<double> firmware_boot_ns(const Runs& runs) {
  std::set<std::pair<std::string, std::int64_t>> boots;
  for (const model::Run* run : runs) {
    const model::Value time = run->state.fact(model::kFirmwareBootTime);
    if (const auto* ms = std::get_if<std::int64_t>(&time)) boots.emplace(run->boot, *ms);
  }
  std::vector<double> times_ns;
  times_ns.reserve(boots.size());
  for (const auto& [boot, ms] : boots) times_ns.push_back(static_cast<double>(ms) * 1e6);
  return stats::median(std::move(times_ns));
}

std::vector<std::string> disagreements(const Runs& runs) {
  std::vector<std::string> keys;
  for (const auto& [key, seen] :
       traits_of(runs, *runs.front(), false, outlined_in({.before = runs}))) {
    // Runs of different profiles use different engines and drives without disagreeing.
    const bool may_differ = key == "engine" || key == "memory.page_size" ||
                            key == model::kFirmwareBootTime || key.starts_with(kMetaPrefix);
    if (seen.size() > 1 && !may_differ) keys.push_back(key);
  }
  return keys;
}

}  // namespace mitibench::compare
