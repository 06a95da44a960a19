#include "report/words/remarks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "compare/observe.h"
#include "figures/readings.h"
#include "report/tables/comparison_tables.h"
#include "report/words/caveats.h"
#include "report/words/over_time.h"
#include "report/words/setting_changes.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

/// What a row's change leaves out, or why its verdict was withheld.
std::vector<std::string> remarks_on(const compare::Section& section, const compare::Row& row,
                                    const std::string& name) {
  std::vector<std::string> remarks;
  // Waiting for a CPU looks like stalls in every case, and has been named as what it is.
  if (row.stalls && !section.cpu_time_differs()) {
    remarks.push_back(fmt::format(
        "{} has {} stalls in {}: moments in which it runs far below its usual speed add {:.0f}% to "
        "its time, against {:.0f}% in the baseline.",
        name, row.stalls->grew() ? "more" : "fewer", row.side,
        std::max(row.stalls->after, 0.0) * 100, std::max(row.stalls->before, 0.0) * 100));
  }
  if (row.tail) {
    const bool p999 = row.tail->metric.ends_with(model::kP999.suffix);
    remarks.push_back(fmt::format(
        "{} has a {} tail: the {} of its {} went from {} to {}.", name,
        row.tail->after_ns > row.tail->before_ns ? "longer" : "shorter", p999 ? "p99.9" : "p99",
        row.tail->metric.substr(0, row.tail->metric.rfind("_p99")),
        text::format_duration(row.tail->before_ns), text::format_duration(row.tail->after_ns)));
  }
  if (row.absurd_samples > 0) {
    remarks.push_back(fmt::format(
        "{} has {}, over {:g} times away from the median, as a counter that overflowed would give. "
        "Such outliers are left out.",
        name, text::counted(row.absurd_samples, "absurd sample"), figures::kAbsurdFactor));
  }
  if (row.vetoes.contains(figures::Veto::control_alone)) {
    remarks.push_back(fmt::format(
        "{} changed by {} against the control, but only by {} itself, so that proves nothing.",
        name, text::format_change(row.lead().change), text::format_change(row.observed.change)));
  }
  if (row.per_cycle && row.per_cycle->moved() && row.verdict == stats::Verdict::inconclusive &&
      row.vetoes.empty()) {
    remarks.push_back(
        fmt::format("{} does {} work in each cycle ({}), but the clock wandered too far to prove a "
                    "change in its speed.",
                    name, row.per_cycle->change < 0 ? "less" : "more",
                    text::format_change(row.per_cycle->change)));
  }
  return remarks;
}

void add_remarks(const compare::Section& section, std::vector<std::string>& sentences) {
  constexpr std::size_t kMostRemarks = 6;
  std::vector<std::string> remarks;
  for (const compare::Row& row : section.rows) {
    // A summary's remarks are spelt out with each machine's own rows.
    if (section.machines == 1)
      std::ranges::move(remarks_on(section, row, quoted_title(row)), std::back_inserter(remarks));
  }
  if (remarks.size() > kMostRemarks) {
    remarks.resize(kMostRemarks - 1);
    remarks.emplace_back("More rows are like these, and are marked under their verdicts.");
  }
  std::ranges::move(remarks, std::back_inserter(sentences));
}

std::string terms_note(const compare::Section& section) {
  const auto any = [&](auto field) {
    return std::ranges::any_of(section.rows,
                               [&](const compare::Row& row) { return (row.*field).has_value(); });
  };
  std::vector<std::string> terms;
  if (any(&compare::Row::undisturbed)) {
    terms.emplace_back(
        "Undisturbed is the speed in the moments when a case had its core to itself.");
    if (compare::has_hosts_clock(section.rows.front().match))
      terms.emplace_back("It is counted in cycles here, since a guest's clock is its host's.");
  }
  if (std::ranges::any_of(section.rows,
                          [](const compare::Row& row) { return row.net && !row.undisturbed; }))
    terms.emplace_back("Net is the change beyond the control's.");
  if (!terms.empty())
    terms.emplace_back("Observed is the change in whole trials, with whatever disturbed them.");
  return text::join(terms, " ");
}

}  // namespace

bool is_noteworthy(const compare::Row& row) {
  return row.lead().moved() || !row.remarks().empty() ||
         std::abs(row.lead().change) >= kLargeChange;
}

std::vector<std::string> explanations(const compare::Section& section) {
  std::vector<std::string> sentences;
  for (const compare::Row& row : section.rows) {
    if (section.machines == 1 && !row.control)
      std::ranges::move(over_time_remarks(row, quoted_title(row)), std::back_inserter(sentences));
  }
  std::ranges::move(setting_sentences(section.differences), std::back_inserter(sentences));
  add_remarks(section, sentences);
  return sentences;
}

std::vector<std::string> section_notes(const compare::Section& section) {
  constexpr std::array kLimits{
      "The noise of a single figure is unknown.",
      "A side has only one run, so the intervals assume how much runs differ.",
      "The intervals rest on how much the runs differ.",
      "The intervals rest on how much the boots differ. They cannot rule out whatever else changed "
      "between one side's boots and the other's.",
      "The intervals are for the mean of these machines, and say nothing of others."};
  std::vector<std::string> notes;
  if (std::string terms = terms_note(section); !terms.empty()) notes.push_back(std::move(terms));
  if (section.is_spoiled) return notes;
  std::set<compare::Basis> bases;
  for (const compare::Row& row : section.rows) bases.insert(row.basis);
  for (const compare::Basis basis : bases)
    notes.emplace_back(kLimits.at(static_cast<std::size_t>(basis)));
  if (std::ranges::any_of(section.rows, &compare::Row::boot_allowance)) {
    notes.emplace_back(
        "The sides are in different boots and one has only a single boot, so the intervals allow "
        "for "
        "the noise between boots that is usual for each kind of work.");
  }
  if (const auto& boot = section.firmware_boot_ns) {
    notes.push_back(fmt::format(
        "The firmware took {} to boot in the baseline and {} in {}. That varies from boot to boot, "
        "so it is not judged.",
        text::format_duration(boot->before), text::format_duration(boot->after), section.side));
  }
  return notes;
}

std::string section_advice(const compare::Section& section) {
  std::optional<compare::Basis> to_narrow;
  for (const compare::Row& row : section.rows) {
    if (row.needs_more_data() && row.basis != compare::Basis::none)
      to_narrow = std::max(to_narrow.value_or(row.basis), row.basis);
  }
  return to_narrow ? "Inconclusive does not mean no cost. " + how_to_narrow(*to_narrow) : "";
}

}  // namespace mitibench::report
