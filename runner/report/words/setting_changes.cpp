#include "report/words/setting_changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "text/strings.h"

namespace mitibench::report {
namespace {

struct NamedSetting {
  std::string_view key;
  std::string_view name;
  bool is_quantity = true;
};

/// In the order in which a headline gives them.
constexpr auto kNamedSettings = std::to_array<NamedSetting>({
    {"power.limit_mw", "The power limit"},
    {"power.limit_window_us", "The power limit's window"},
    {"power.burst_limit_mw", "The power limit for bursts"},
    {"power.burst_window_us", "The window for bursts"},
    {"cpu.max_mhz", "The top frequency"},
    {"hardware.memory_speed_mts", "The memory speed"},
    {"hardware.memory_modules", "The memory modules", false},
    {"system.transparent_huge_pages", "The setting of transparent huge pages", false},
    {"memory.page_size", "The page size in the memory tests (2MiB is huge pages)", false},
    {"drive.driver", "The storage driver", false},
});

/// The number in "125 W". There is none in "125 W / 253 W", which a side has if its runs differ.
std::optional<double> single_amount(const std::string& shown) {
  const std::vector<std::string> parts = text::words(shown);
  return parts.size() == 2 ? text::parse_real(parts.front()) : std::nullopt;
}

const char* direction_between(const std::string& before, const std::string& after) {
  const auto from = single_amount(before);
  const auto to = single_amount(after);
  if (!from || !to) return "changed";
  return *to < *from ? "fell" : "rose";
}

}  // namespace

std::string setting_sentence(const compare::Difference& difference) {
  if (!difference.before || !difference.after) return "";
  const std::string& before = *difference.before;
  const std::string& after = *difference.after;
  if (difference.key.starts_with(model::kBiosSetting)) {
    return fmt::format("The BIOS setting {} changed from {} to {}.",
                       difference.key.substr(model::kBiosSetting.size()), before, after);
  }
  const auto* setting = std::ranges::find(kNamedSettings, difference.key, &NamedSetting::key);
  if (setting == kNamedSettings.end()) return "";
  return fmt::format("{} {} from {} to {}.", setting->name,
                     setting->is_quantity ? direction_between(before, after) : "changed", before,
                     after);
}

std::vector<std::string> setting_sentences(const std::vector<compare::Difference>& differences) {
  constexpr std::size_t kMostBiosSettings = 3;
  std::vector<std::string> sentences;
  for (const NamedSetting& setting : kNamedSettings) {
    const auto found = std::ranges::find(differences, setting.key, &compare::Difference::key);
    if (found != differences.end()) sentences.push_back(setting_sentence(*found));
  }
  std::size_t bios_settings = 0;
  for (const compare::Difference& difference : differences) {
    if (!difference.key.starts_with(model::kBiosSetting)) continue;
    if (++bios_settings <= kMostBiosSettings) sentences.push_back(setting_sentence(difference));
  }
  if (bios_settings > kMostBiosSettings) {
    sentences.push_back(fmt::format(
        "{} changed too.", text::counted(bios_settings - kMostBiosSettings, "other BIOS setting")));
  }
  return sentences;
}

}  // namespace mitibench::report
