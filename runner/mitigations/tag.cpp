#include "mitigations/parts.h"

#include <algorithm>
#include <array>
#include <set>

#include "mitigations/catalogue.h"
#include "mitigations/finding.h"
#include "text/digest.h"
#include "text/strings.h"

namespace mitibench::mitigations {
namespace {

struct ShortName {
  std::string_view mechanism;
  std::string_view name;
};

/// The mechanisms that a tag can name, roughly in order of cost, with the costliest first.
constexpr auto kCostly = std::to_array<ShortName>({
    {"pti", "kpti"},
    {"rfi_flush", "rfi"},
    {"ibpb_entry", "ibpb"},
    {"ibrs", "ibrs"},
    {"eibrs", "eibrs"},
    {"retpoline", "retpoline"},
    {"retpoline_minimal", "retpoline"},
    {"lfence", "lfence"},
    {"ssbd", "ssbd"},
    {"clear_buffers", "verw"},
    {"safe_ret", "saferet"},
    {"srso", "srso"},
    {"untrained_return", "unret"},
    {"call_depth_tracking", "stuff"},
    {"stibp_always", "stibp"},
    {"ibpb_always", "ibpb"},
    {"bhi_loop", "bhi"},
    {"bhi_dis_s", "bhi"},
    {"bhb", "bhi"},
    {"aligned_thunks", "its"},
    {"gather_microcode", "gds"},
    {"rdrand_microcode", "srbds"},
    {"predictor_hardening", "bpflush"},
    {"count_cache_flush", "bpflush"},
    {"branch_serialisation", "nobp"},
    {"branch_cache_disabled", "nobp"},
    {"limited_prediction", "nobp"},
    {"entry_barrier", "stf"},
    {"expoline", "expoline"},
    {"etokens", "etokens"},
});

std::vector<std::string> short_names(const std::set<std::string_view>& running) {
  constexpr std::size_t kMostNames = 4;
  std::vector<std::string> names;
  for (const auto& [mechanism, name] : kCostly) {
    if (names.size() < kMostNames && running.contains(mechanism) &&
        std::ranges::count(names, name) == 0) {
      names.emplace_back(name);
    }
  }
  return names;
}

}  // namespace

std::string make_tag(const std::map<std::string, model::Mitigation>& mitigations) {
  std::string reported;
  std::set<std::string_view> running;
  bool any_known = false;
  bool any_in_doubt = false;
  for (const auto& [name, mitigation] : mitigations) {
    // Any OS that reports mitigations at all reports these two. If they are unknown, others may be
    // running unreported too.
    if (name == "meltdown" || name == "spectre_v2") any_in_doubt |= !mitigation.active.has_value();
    if (name == kOldMicrocode || mitigation.canonical.empty()) continue;
    reported.append(name)
        .append("=")
        .append(mitigation.canonical, 0, mitigation.canonical.find(kNotInDigest))
        .append("\n");
    if (mitigation.active == true) {
      running.insert(mitigation.mechanisms.begin(), mitigation.mechanisms.end());
    }
    // Stored results and scripts know this state by a tag with "verw", so it keeps that name even
    // where only virtual machines pay for the clearing.
    if (name == "mmio_stale_data" &&
        std::ranges::any_of(mitigation.mechanisms, [](const std::string& one) {
          return one.starts_with("clear_buffers");
        }))
      running.insert("clear_buffers");
    if (mitigation.status == model::Protection::unknown) continue;
    any_known = true;
    any_in_doubt = any_in_doubt || !mitigation.active.has_value();
  }
  std::string label = text::join(short_names(running), "+");
  if (label.empty() && !any_known) label = "unknown";
  if (label.empty()) label = any_in_doubt ? "other" : "none";
  return label + "@" + text::digest(reported, 8);
}

}  // namespace mitibench::mitigations
