#include "report/words/controls.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compare/observe.h"
#include "report/tables/comparison_tables.h"
#include "report/words/causes.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

std::string cpu_time_finding(const compare::Section& section) {
  const auto [before, after] = section.cpu_shares().value();
  const double least = std::min(before, after);
  const bool about_half = least > 0.4 && least < 0.6;
  return fmt::format(
      "{} had {} a CPU: the controls ran for {:.0f}% of the time in {}, against {:.0f}% in the "
      "baseline. That points to a CPU quota or to another program on the same CPU, not to the "
      "clock "
      "or a mitigation.",
      after < before ? "In " + section.side + " the work" : "The baseline",
      about_half ? "only about half" : "only part of", after * 100, section.side, before * 100);
}

/// The first control that is slower or faster: a built-in one, or else one that the user named. A
/// built-in control shows the machine's speed only under the first variant, so the others are
/// skipped.
const compare::Row* moved_control(const compare::Section& section, bool built_in) {
  const auto found = std::ranges::find_if(section.rows, [&](const compare::Row& row) {
    return row.control && compare::is_built_in_control(row.item()) == built_in &&
           row.lead().moved() &&
           (!built_in || row.variant().mitigate == section.rows.front().variant().mitigate);
  });
  return found == section.rows.end() ? nullptr : &*found;
}

/// Whether the control moved while the clock is shown not to have.
bool moved_without_clock(const compare::Section& section, const compare::Row& control) {
  const compare::Row* clock = section.clock();
  return clock != nullptr && clock != &control && clock->verdict == stats::Verdict::equivalent;
}

/// For a control that moved but does not show that the machine did.
std::string lesser_control_finding(const compare::Section& section) {
  if (const compare::Row* own = moved_control(section, false)) {
    return fmt::format("The control that you named, {}, was {} in {}: {}.",
                       own->item().title_or_name(), to_text(own->verdict), section.side,
                       text::format_change(own->lead().change));
  }
  for (const compare::Row& row : section.rows) {
    if (!row.control || !row.lead().moved()) continue;
    return fmt::format(
        "The control {} was {} in {} under {}: {}. No switch should move it, so the runs may have "
        "been disturbed.",
        '"' + row.item().title_or_name() + '"', to_text(row.verdict), section.side,
        row.variant().name, text::format_change(row.lead().change));
  }
  return "";
}

}  // namespace

bool is_hosts_clock(const compare::Row& row) {
  return row.item().workload == model::kClock && row.undisturbed &&
         compare::has_hosts_clock(row.match);
}

bool has_clock_part(const compare::Row& row) {
  return row.item().workload != model::kClock && std::abs(row.from_clock()) >= 0.0005;
}

std::string clock_sentence(const compare::Section& section) {
  const auto percent = [](double change) { return fmt::format("{:.0f}%", std::abs(change) * 100); };
  const compare::Row* clock = section.clock();
  if (clock != nullptr && is_hosts_clock(*clock)) {
    if (!clock->lead().moved()) return "";
    return fmt::format(
        "The host's clock was {} {}, which is left out of the tests that were counted in cycles.",
        percent(clock->lead().change), clock->lead().change < 0 ? "lower" : "higher");
  }
  const compare::Row* most = nullptr;
  for (const compare::Row& row : section.rows) {
    if (!row.per_cycle || !row.lead().moved() || &row == clock ||
        compare::has_hosts_clock(row.match))
      continue;
    if (most == nullptr || std::abs(row.lead().change) > std::abs(most->lead().change)) most = &row;
  }
  if (most == nullptr) return "";
  const double total = most->lead().change;
  // The clock's part is what the cycles leave, so that the figures add up.
  const double work = std::round(most->per_cycle.value().change * 100) / 100;
  const double rest = std::round(total * 100) / 100 - work;
  const auto part = [&](double change, const char* worse, const char* better) {
    return fmt::format("{}{} from {}", change * total < 0 ? "less " : "", percent(change),
                       change < 0 ? worse : better);
  };
  std::vector<std::string> parts;
  if (std::abs(rest) > 0.005) parts.push_back(part(rest, "a lower clock", "a higher clock"));
  if (std::abs(work) > 0.005)
    parts.push_back(
        part(work, "more cycles for each operation", "fewer cycles for each operation"));
  if (parts.empty()) return "";
  if (rest * total < 0) std::ranges::reverse(parts);
  return fmt::format("{} is {} {}: {}.", quoted_title(*most), percent(total),
                     to_text(most->verdict), text::join(parts, ", "));
}

bool machine_speed_moved(const compare::Section& section) {
  return moved_control(section, true) != nullptr || section.cpu_time_differs();
}

std::string control_finding(const compare::Section& section) {
  if (section.cpu_time_differs()) return cpu_time_finding(section);
  const compare::Row* moved = moved_control(section, true);
  if (moved == nullptr) return lesser_control_finding(section);
  if (moved_without_clock(section, *moved)) {
    return fmt::format(
        "The control {} was {} in {}: {}, although the clock did not change. That points to other "
        "work on the same core, or to new microcode.",
        '"' + moved->item().title_or_name() + '"', to_text(moved->verdict), section.side,
        text::format_change(moved->lead().change));
  }
  std::string rates;
  if (const compare::Row* clock = section.clock()) {
    rates = fmt::format(", and the measured clock went from {} to {}",
                        text::format_scaled(1e9 / clock->lead_figures().before, "Hz"),
                        text::format_scaled(1e9 / clock->lead_figures().after, "Hz"));
  }
  const bool other_machine = std::ranges::count(section.differences, kTheMachine, cause_of) > 0;
  return fmt::format(
      "The machine itself was {} in {}: the control {} changed by {}{}. That points to {}, not to "
      "a mitigation.",
      to_text(moved->verdict), section.side, '"' + moved->item().title_or_name() + '"',
      text::format_change(moved->lead().change), rates,
      other_machine ? "the change of machine" : "clocks, power limits or background load");
}

}  // namespace mitibench::report
