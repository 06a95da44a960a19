#include "compare/attribution.h"

#include <algorithm>

#include "text/strings.h"

namespace mitibench::compare {
namespace {

std::vector<std::string> changed_mitigations(const Section& section) {
  constexpr std::string_view kPrefix = "mitigations.";
  std::vector<std::string> names;
  for (const Difference& difference : section.differences) {
    if (difference.key.starts_with(kPrefix)) names.push_back(difference.key.substr(kPrefix.size()));
  }
  return names;
}

/// Its saving is also part of the one for all of Spectre v2.
constexpr std::string_view kBhiStage = "no-spectre_bhi";

std::vector<std::string> changed_titles(const Section& section) {
  if (section.side == kBhiStage) return {"Branch history injection (part of Spectre v2)"};
  std::vector<std::string> titles;
  for (const Difference& difference : section.differences) {
    if (!difference.title.empty()) titles.push_back(difference.title);
  }
  return titles;
}

bool is_exercised(const model::BootSwitch& boot_switch, const Section& section) {
  return std::ranges::any_of(
      section.rows, [&](const Row& row) { return boot_switch.may_be_exercised_by(row.item()); });
}

/// A mitigation that has no switch might be exercised by anything.
bool is_mitigation_exercised(const std::string& name, const Section& section) {
  for (const model::BootSwitch& boot_switch : model::boot_switches()) {
    if (std::ranges::count(text::words(boot_switch.mitigations), name) > 0)
      return is_exercised(boot_switch, section);
  }
  return true;
}

}  // namespace

const model::BootSwitch* unexercised_switch(const Section& section) {
  if (section.rows.empty()) return nullptr;
  const model::CampaignPlace& place = section.rows.front().match.after.front().run->campaign;
  if (!place.attribute || place.stage != section.side) return nullptr;
  for (const std::string& name : changed_mitigations(section)) {
    if (is_mitigation_exercised(name, section)) return nullptr;
  }
  for (const model::BootSwitch& boot_switch : model::boot_switches()) {
    if (boot_switch.stage() == place.stage && !is_exercised(boot_switch, section))
      return &boot_switch;
  }
  return nullptr;
}

std::optional<double> Attribution::remainder_ns() const {
  const auto is_known = [&](const std::string& stage) {
    return stage == kAttributionBaseline || stage == kAllOff ||
           std::ranges::count(shares, stage, &Share::stage) > 0;
  };
  if (!total_ns || !std::ranges::all_of(stages, is_known)) return std::nullopt;
  double rest = *total_ns;
  const bool has_whole = std::ranges::count(shares, "no-spectre_v2", &Share::stage) > 0;
  for (const Share& share : shares) {
    if (!has_whole || share.stage != kBhiStage) rest -= share.cost_ns;
  }
  return rest;
}

std::pair<const Attribution*, const Share*> largest_share(std::span<const Attribution> all) {
  std::pair<const Attribution*, const Share*> largest;
  double most = 0;
  for (const Attribution& attribution : all) {
    if (!attribution.row->variant().mitigate.empty()) continue;
    for (const Share& share : attribution.shares) {
      const double part = share.cost_ns / attribution.before_ns;
      if (share.verdict != stats::Verdict::faster || part <= most) continue;
      largest = {&attribution, &share};
      most = part;
    }
  }
  return largest;
}

bool is_attribution(const Comparison& comparison) {
  const auto is_stage = [](const Side& side) {
    return std::ranges::all_of(side.runs, [&](const model::Run* run) {
      return run->campaign.attribute && run->campaign.stage == side.name;
    });
  };
  return comparison.sides.front().name == kAttributionBaseline &&
         comparison.judging.against == Against::first &&
         std::ranges::all_of(comparison.sides, is_stage);
}

std::vector<Attribution> attribute(const Comparison& comparison) {
  if (!is_attribution(comparison)) return {};
  std::vector<Attribution> found;
  std::map<const model::Series*, std::size_t> indexes;  // by the baseline's first series
  for (const Section& section : comparison.sections) {
    if (section.is_in_doubt()) continue;
    const bool exercised = unexercised_switch(section) == nullptr;
    for (const Row& row : section.rows) {
      if (section.machines > 1 || row.control || row.item().unit != "ns") continue;
      const auto [index, added] = indexes.emplace(row.match.before.front().series, found.size());
      if (added) found.push_back({&row, row.lead_figures().before});
      Attribution& attribution = found[index->second];
      const stats::Change change = row.lead();
      const double before_ns = attribution.before_ns;
      const double saved_ns = before_ns - before_ns / (1 + change.change);
      if (section.side == kAllOff) {
        attribution.total_ns = saved_ns;
        attribution.total_is_proved = change.verdict == stats::Verdict::faster;
        // This stage comes last in each turn. By then the stages whose switch changed nothing are
        // known, and its runs leave them out of their list.
        attribution.stages = row.match.after.back().run->campaign.stages;
      } else {
        attribution.shares.push_back({section.side, changed_mitigations(section), saved_ns,
                                      change.verdict, exercised || change.moved(),
                                      changed_titles(section)});
      }
    }
  }
  for (Attribution& attribution : found)
    std::ranges::stable_sort(attribution.shares, std::greater<>(), &Share::cost_ns);
  return found;
}

}  // namespace mitibench::compare
