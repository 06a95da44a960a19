#include "compare/grouping.h"

#include <algorithm>
#include <array>

#include "text/strings.h"
#include "text/units.h"

namespace mitibench::compare {
namespace {

/// Short keys, each with the fact that it stands for.
constexpr auto kFactKeys = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"bios", "firmware.bios_version"},
     {"microcode", "firmware.microcode"},
     {"kernel", "system.kernel"},
     {"board", "hardware.board"},
     {"smt", "cpu.smt"}});

std::optional<std::string> fact_value(const model::State& state, std::string_view key) {
  const auto fact = std::ranges::find(state.facts, key, &model::Fact::key);
  if (fact == state.facts.end() || !model::is_known(fact->value)) return std::nullopt;
  // What the kernel reserves varies a little, so sizes are rounded.
  if (const auto* bytes = std::get_if<std::int64_t>(&fact->value); bytes && key.ends_with("_bytes"))
    return text::format_bytes(static_cast<double>(*bytes));
  const std::string value = model::with_unit(*fact).value_or(model::to_text(fact->value));
  return value.empty() ? "none" : value;
}

std::optional<std::string> mitigation_value(const model::State& state, std::string_view name) {
  const auto found = state.mitigations.find(std::string(name));
  if (found == state.mitigations.end() || found->second.status == model::Protection::unknown)
    return std::nullopt;
  return std::string(model::to_text(found->second.status));
}

/// Empty if it is unknown.
std::string own_value(const model::Run& run, std::string_view key) {
  if (key == "tag") return run.state.tag.starts_with("unknown@") ? "" : run.state.tag;
  if (key == "label") return run.label;
  if (key == "stage") return run.campaign.stage;
  if (key == "machine") return run.machine;
  if (key == "campaign") return run.campaign.name;
  if (key == "profile") return run.profile_name;
  if (!key.starts_with(kMetaPrefix)) return "";
  const auto found = run.meta.find(key.substr(kMetaPrefix.size()));
  return found == run.meta.end() ? "" : found->second;
}

}  // namespace

std::vector<std::string> group_keys(const Runs& runs) {
  std::vector<std::string> keys =
      text::words("bios microcode kernel tag label stage machine board smt campaign profile");
  std::set<std::string_view> meta;
  std::set<std::string_view> facts;
  std::set<std::string_view> mitigations;
  for (const model::Run* run : runs) {
    for (const auto& [name, value] : run->meta) meta.insert(name);
    for (const model::Fact& fact : run->state.facts) facts.insert(fact.key);
    for (const auto& [name, mitigation] : run->state.mitigations) mitigations.insert(name);
  }
  for (const std::string_view name : meta) keys.push_back(std::string(kMetaPrefix).append(name));
  keys.insert(keys.end(), facts.begin(), facts.end());
  for (const std::string_view name : mitigations)
    keys.push_back(std::string(kMitigationPrefix).append(name));
  return keys;
}

std::optional<std::string> group_value(const model::Run& run, std::string_view key) {
  // Laptops and guests often name their model, and no board.
  if (key == "board" && !run.state.text("hardware.board"))
    return fact_value(run.state, "hardware.model");
  for (const auto& [short_key, fact] : kFactKeys) {
    if (key == short_key) return fact_value(run.state, fact);
  }
  if (key.starts_with(kMitigationPrefix))
    return mitigation_value(run.state, key.substr(kMitigationPrefix.size()));
  std::string value = own_value(run, key);
  return value.empty() ? fact_value(run.state, key) : std::optional(std::move(value));
}

std::vector<Side> group_by(const Runs& runs, const std::vector<std::string>& keys, Runs& left_out) {
  std::vector<Side> sides;
  std::map<std::string, std::size_t> indexes;
  for (const model::Run* run : runs) {
    std::vector<std::string> values;
    for (const std::string& key : keys) {
      if (auto value = group_value(*run, key)) values.push_back(std::move(*value));
    }
    if (values.size() < keys.size()) {
      left_out.push_back(run);
      continue;
    }
    const auto [index, added] = indexes.emplace(text::join(values, ", "), sides.size());
    if (added) sides.push_back({.name = index->first, .key = text::join(keys, ",")});
    sides[index->second].runs.push_back(run);
  }
  order_by_time(sides);
  return sides;
}

}  // namespace mitibench::compare
