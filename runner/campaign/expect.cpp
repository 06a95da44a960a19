#include "campaign/expect.h"

#include <fmt/format.h>

#include <algorithm>

#include "mitigations/catalogue.h"
#include "model/conditions.h"
#include "text/strings.h"

namespace mitibench::campaign {
namespace {

constexpr const char* kChanged = "changed";
constexpr const char* kUnknownValue = "unknown";

const model::Strings& short_keys() {
  static const model::Strings keys{{"bios_version", "firmware.bios_version"},
                                   {"bios_date", "firmware.bios_date"},
                                   {"microcode", "firmware.microcode"},
                                   {"kernel", "system.kernel"}};
  return keys;
}

std::string value_for(const std::string& key, const model::State& state) {
  if (key == "tag") return state.tag;
  if (const auto found = state.mitigations.find(key); found != state.mitigations.end()) {
    return std::string(model::to_text(found->second.status));
  }
  const auto full = short_keys().find(key);
  return model::to_text(state.fact(full == short_keys().end() ? key : full->second));
}

/// A mitigation can change its means and keep its status.
bool has_changed(const std::string& key, const model::State& found, const model::State& earlier) {
  if (value_for(key, found) == kUnknownValue || value_for(key, earlier) == kUnknownValue)
    return false;
  if (found.mitigations.contains(key))
    return found.mitigations.at(key).canonical != earlier.mitigations.at(key).canonical;
  return value_for(key, found) != value_for(key, earlier);
}

bool is_same_value(const std::string& key, const std::string& expected, const std::string& found) {
  // The digest identifies a state. The names before it may be corrected by a later release.
  if (const auto at = expected.find('@'); key == "tag" && at != std::string::npos)
    return found.ends_with(expected.substr(at));
  const auto revision =
      text::contains(key, "microcode") ? text::parse_integer(expected, 16) : std::nullopt;
  const bool as_shown =
      (expected == "yes" && found == "true") || (expected == "no" && found == "false");
  return expected == found || as_shown || (revision && revision == text::parse_integer(found, 16));
}

}  // namespace

Expectations read_expectations(const profile::Node& node, const model::State& state, bool first) {
  Words keys{"tag"};
  for (const auto& [key, full] : short_keys()) keys.push_back(key);
  for (const auto& [name, mitigation] : state.mitigations) keys.push_back(name);
  for (const model::Fact& fact : state.facts) keys.push_back(fact.key);
  const Words statuses =
      text::words("mitigated partial opt_in vulnerable not_affected unknown changed");

  Expectations expect;
  for (const profile::Node& member : node.members()) {
    const bool mitigation =
        mitigations::is_catalogued(member.key) || state.mitigations.contains(member.key);
    if (!mitigation && std::ranges::count(keys, member.key) == 0) {
      member.fail(
          fmt::format("'{}' cannot be expected; {}", member.key, text::suggest(member.key, keys)));
    }
    for (const std::string& value : member.texts()) {
      if (mitigation && std::ranges::count(statuses, value) == 0) {
        member.fail(fmt::format("{} cannot be '{}'; {}", member.key, value,
                                text::suggest(value, statuses)));
      }
      if (first && value == kChanged)
        member.fail("the first stage has none before it to have changed from");
      expect[member.key].push_back(value);
    }
  }
  return expect;
}

Expectations values_in(const model::State& state, const Words& keys) {
  Expectations same;
  for (const std::string& key : keys) same[key] = {value_for(key, state)};
  return same;
}

Words departures(const model::State& first, const model::State& found) {
  Words problems = unmet(
      values_in(first, {"tag", "bios_version", "microcode", "kernel", "cpu.smt"}), found, nullptr);
  if (found.tag == first.tag) return problems;
  auto both = first.mitigations;
  both.insert(found.mitigations.begin(), found.mitigations.end());
  for (const auto& [name, any] : both) {
    const model::Mitigation was =
        first.mitigations.contains(name) ? first.mitigations.at(name) : model::Mitigation();
    const model::Mitigation is =
        found.mitigations.contains(name) ? found.mitigations.at(name) : model::Mitigation();
    if (was.canonical != is.canonical)
      problems.push_back(fmt::format("{}: expected '{}', found '{}'", name, was.raw, is.raw));
  }
  return problems;
}

Words unmet_conditions(const model::State& earlier, const model::State& found) {
  Words changes;
  for (const model::ChangedCondition& one : model::changed_conditions(earlier, found))
    changes.push_back(fmt::format("{}: expected {}, found {}", one.title, one.before, one.after));
  return changes;
}

Words unobservable(const Campaign& campaign, const model::State& state) {
  Words keys;
  for (const Stage& stage : campaign.stages) {
    for (const auto& [key, values] : stage.expect) {
      if (values == Words{kChanged} && value_for(key, state) == kUnknownValue) keys.push_back(key);
    }
  }
  return keys;
}

Words unmet(const Expectations& expect, const model::State& found, const model::State* earlier) {
  Words problems;
  for (const auto& [name, values] : expect) {
    const std::string& key = name;
    const std::string value = value_for(key, found);
    const auto holds = [&](const std::string& expected) {
      return expected == kChanged ? earlier != nullptr && has_changed(key, found, *earlier)
                                  : is_same_value(key, expected, value);
    };
    if (std::ranges::any_of(values, holds)) continue;
    Words wanted = values;
    std::ranges::replace(
        wanted, std::string(kChanged),
        "a change from " + (earlier != nullptr ? value_for(key, *earlier) : "the stage before"));
    problems.push_back(
        fmt::format("{}: expected {}, found {}", key, text::join(wanted, " or "), value));
  }
  return problems;
}

}  // namespace mitibench::campaign
