#include "report/html/card.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/power.h"
#include "report/html/page_parts.h"
#include "report/tables/comparison_tables.h"
#include "report/terminal/text_page.h"
#include "report/words/finding.h"
#include "report/words/movements.h"
#include "report/words/names.h"
#include "report/words/power.h"
#include "report/words/validity.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "text/version.h"

namespace mitibench::report {
namespace {

// The card is drawn at half of its size.
constexpr double kCardWidth = 600;
constexpr double kCardHeight = 315;
constexpr double kCardEdge = 18;
constexpr double kBarsLeft = 150;
constexpr double kBarsRight = 440;
constexpr double kBarsBottom = 272;
constexpr std::size_t kMostCardBars = 12;

struct CardBar {
  std::string label;
  stats::Change change;
  std::string note = speed_in_words(change.change);
  double margin = stats::kDefaultMargin;
};

/// Each application, the mean of each other family, and the power. Where there is only one family,
/// its tests stand in its place.
std::vector<CardBar> card_bars(const compare::Section& section) {
  const std::vector<compare::FamilyMean> families = section.families();
  std::vector<CardBar> bars;
  std::vector<CardBar> power;
  std::set<std::string> seen;
  for (const compare::Row& row : section.rows) {
    if (row.control || !seen.insert(row.item().name).second) continue;
    const CardBar bar{titled_item(row).title_or_name(), shown_change(row), change_in_words(row),
                      row.margin};
    if (row.item().workload == model::kPowerDraw) power.push_back(bar);
    if (row.family() == "app" || families.size() == 1) bars.push_back(bar);
  }
  const auto worst = std::ranges::min_element(section.rows, {}, [](const compare::Row& row) {
    return row.lead().moved() && !row.control && !model::is_power(row.item()) ? row.lead().change
                                                                              : 0;
  });
  for (const compare::FamilyMean& mean : families) {
    if (mean.family == "app" || families.size() == 1) continue;
    const std::string label = family_title(mean.family) + (mean.cases > 1 ? " (mean)" : "");
    bars.push_back({.label = label, .change = mean.lead, .margin = worst->margin});
    // A mean must not hide the test that the headline names.
    if (mean.cases > 1 && mean.family == worst->family() &&
        worst->verdict == stats::Verdict::slower && worst->lead().change < 1.2 * mean.lead.change)
      bars.push_back({row_title(*worst), worst->lead()});
  }
  const std::size_t room = kMostCardBars - std::min<std::size_t>(power.size(), 1);
  if (bars.size() > room) {
    std::ranges::stable_sort(bars, {}, [](const CardBar& bar) {
      return std::pair(!bar.change.moved(), -std::abs(bar.change.change));
    });
    bars.resize(room);
  }
  if (!power.empty()) bars.push_back(power.front());
  return bars;
}

void write_lines(Sheet& sheet, const std::string& words, std::size_t most, double size, Ink ink,
                 bool bold = false) {
  const double room = (kCardWidth - 2 * kCardEdge) / (bold ? 1.05 : 1.0);
  std::vector<std::string> lines = wrap(
      text::printable(words), static_cast<std::size_t>(room / (Sheet::kCharacter * size / 12)));
  if (lines.size() > most)
    lines[most - 1] = fitted(lines[most - 1] + ' ' + lines[most] + " …", room, size);
  lines.resize(std::min(lines.size(), most));
  for (const std::string& line : lines)
    sheet.text(kCardEdge, sheet.y += size * 1.25, line, ink, Anchor::start, size, bold);
}

void draw_card_bars(Sheet& sheet, const std::vector<CardBar>& bars) {
  double least = -0.05;
  double most = 0.05;
  for (const CardBar& bar : bars) {
    least = std::min(least, 1.2 * bar.change.change);
    most = std::max(most, 1.2 * bar.change.change);
  }
  const auto at = [&](double change) {
    return kBarsLeft +
           (std::clamp(change, least, most) - least) / (most - least) * (kBarsRight - kBarsLeft);
  };
  const double pitch = std::min((kBarsBottom - sheet.y) / static_cast<double>(bars.size()), 26.0);
  sheet.stroke(fmt::format("M{:.1f} {:.1f}v{:.1f}", at(0), sheet.y,
                           pitch * static_cast<double>(bars.size())),
               Ink::soft);
  for (const auto& [label, change, note, margin] : bars) {
    const double y = sheet.y + pitch / 2;
    const bool equivalent = change.verdict == stats::Verdict::equivalent;
    Ink ink = change.verdict == stats::Verdict::slower ? Ink::slower : Ink::faster;
    if (!change.moved()) ink = Ink::soft;
    sheet.text(kBarsLeft - 8, y + 3.5, fitted(label, kBarsLeft - 12, 10.5), Ink::text, Anchor::end,
               10.5);
    sheet.box(std::min(at(0), at(change.change)), y - pitch * 0.32,
              std::abs(at(change.change) - at(0)), pitch * 0.64, change.moved() ? ink : Ink::rule);
    if (const auto interval = change.useful_interval()) {
      // An interval that runs off the scale ends in an arrow.
      sheet.stroke(fmt::format("M{0:.1f} {2:.1f}H{1:.1f}M{0:.1f} {2:.1f}{3}M{1:.1f} {2:.1f}{4}",
                               at(interval->low), at(interval->high), y,
                               interval->low < least ? "m4-3-4 3 4 3" : "m0-3v6",
                               interval->high > most ? "m-4-3 4 3-4 3" : "m0-3v6"),
                   Ink::text, 1.1);
    }
    sheet.text(kBarsRight + 10, y + 3.5,
               equivalent ? fmt::format("unchanged within {:g}%", margin * 100)
                          : note + (change.moved() ? "" : ", unproved"),
               ink, Anchor::start, 10.5, change.moved());
    sheet.y += pitch;
  }
}

/// How far the figures can be trusted.
std::string standing_of(const compare::Section& section, const compare::Runs& runs) {
  if (std::ranges::any_of(runs, &model::Run::imported)) {
    return has_intervals(section) ? "Imported from another tool."
                                  : "Imported from another tool. One figure a side proves nothing.";
  }
  const std::string grade = grade_sentence(runs);
  const bool unsaid =
      !text::contains(grade, "virtual machine") && std::ranges::count(marks_of(runs), "guest") > 0;
  return unsaid ? grade + " Measured in a virtual machine." : grade;
}

}  // namespace

Drawing card(const compare::Comparison& comparison, const compare::Section& section) {
  const Finding finding = finding_of(comparison, section);
  compare::Runs runs = section.before;
  runs.insert(runs.end(), section.after.begin(), section.after.end());
  Sheet sheet({}, kCardWidth);
  sheet.y = 10;
  write_lines(sheet, finding.title, 2, 16, Ink::text, true);
  sheet.y += 2;
  write_lines(sheet,
              fmt::format("{} → {} · {}{}", finding.earlier, finding.later, setup_line(runs),
                          dates_of(runs)),
              3, 10.5, Ink::soft);
  write_lines(sheet, text::join(finding.doubts, " "), finding.doubts.empty() ? 1 : 2, 10.5,
              Ink::slower);
  const std::vector<CardBar> bars = card_bars(section);
  if (!section.is_spoiled && !bars.empty()) draw_card_bars(sheet, bars);
  sheet.y = kBarsBottom + 6;
  write_lines(
      sheet,
      fmt::format("{} {}{}{}. {}", standing_of(section, runs), text::counted(runs.size(), "run"),
                  section.machines > 1 ? fmt::format(" on {} machines", section.machines) : "",
                  has_intervals(section) ? "; lines are 95% intervals" : "", text::tool_name()),
      2, 10, Ink::soft);
  return sheet.picture(
      comparison.is_fleet()
          ? fmt::format("Card of {}, {} to {}", machine_title(comparison, section.machine),
                        finding.earlier, finding.later)
          : "Card",
      kCardHeight, 2);
}

}  // namespace mitibench::report
