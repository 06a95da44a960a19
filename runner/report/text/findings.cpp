#include "report/text/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "compare/attribution.h"
#include "compare/observe.h"
#include "figures/readings.h"
#include "report/text/causes.h"
#include "report/text/caveats.h"
#include "report/text/comparison_words.h"
#include "report/text/controls.h"
#include "report/text/fact_titles.h"
#include "report/text/over_time.h"
#include "report/text/setting_changes.h"
#include "report/text/validity.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

std::string verdict_counts(const std::vector<const compare::Row*>& rows) {
  std::vector<std::string> parts;
  for (const stats::Verdict verdict : {stats::Verdict::slower, stats::Verdict::faster,
                                       stats::Verdict::equivalent, stats::Verdict::inconclusive}) {
    const auto count = std::ranges::count(rows, verdict, &compare::Row::verdict);
    if (count > 0)
      parts.push_back(fmt::format("{} {} {}", count, count == 1 ? "is" : "are", to_text(verdict)));
  }
  return fmt::format("Of {}, {}.", text::counted(rows.size(), "case"), text::listed(parts));
}

/// The row of that verdict that moved most.
std::string extreme_of(std::vector<const compare::Row*> rows, stats::Verdict verdict) {
  std::erase_if(rows, [&](const compare::Row* row) { return row->verdict != verdict; });
  if (rows.empty()) return "";
  const compare::Row& row = **std::ranges::min_element(rows, {}, [&](const compare::Row* one) {
    return one->lead().change * (verdict == stats::Verdict::slower ? 1 : -1);
  });
  return fmt::format(" The largest {} is in {}: {} in speed{}.",
                     verdict == stats::Verdict::slower ? "loss" : "gain", row_name(row),
                     text::format_change(row.lead().change),
                     row.verdict_from == figures::Statistic::net ? ", net of the control" : "");
}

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

void add_remarks(const compare::Section& section, RowNamer name_of,
                 std::vector<std::string>& sentences) {
  constexpr std::size_t kMostRemarks = 6;
  std::vector<std::string> remarks;
  for (const compare::Row& row : section.rows) {
    // A summary's remarks are spelt out with each machine's own rows.
    if (section.machines == 1)
      std::ranges::move(remarks_on(section, row, name_of(row)), std::back_inserter(remarks));
  }
  if (remarks.size() > kMostRemarks) {
    remarks.resize(kMostRemarks - 1);
    remarks.emplace_back("More rows are like these, and are marked under their verdicts.");
  }
  std::ranges::move(remarks, std::back_inserter(sentences));
}

std::string control_sentence(const compare::Section& section) {
  std::string finding = control_finding(section);
  const auto count = std::ranges::count(section.rows, true, &compare::Row::fell_with_control);
  if (!finding.empty() || count == 0) return finding;
  return fmt::format("{} fell with the control, so the machine's own speed may have moved.",
                     text::counted(count, "case"));
}

std::string changes_sentence(const std::vector<compare::Difference>& differences) {
  if (const auto causes = causes_of(differences); !causes.empty())
    return fmt::format("What changed: {}.", text::listed(causes));
  std::vector<std::string> settings;
  for (const compare::Difference& difference : differences) {
    if (difference.before && difference.after) settings.push_back(fact_title(difference.key));
  }
  if (settings.empty()) return "Nothing that was recorded is known to have changed.";
  return fmt::format("What changed: {}, but no mitigation that the OS reports.",
                     text::listed(settings));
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

std::vector<std::string> explanations(const compare::Section& section, RowNamer name_of) {
  std::vector<std::string> sentences;
  if (section.is_spoiled) return sentences;
  if (const model::BootSwitch* boot_switch = compare::unexercised_switch(section)) {
    sentences.push_back(fmt::format(
        "This stage was not exercised: no compared case runs what it switches off, so these "
        "figures do not show what that costs. It takes a case of {}.",
        text::join(text::words(boot_switch->workloads), " or ")));
  }
  for (const compare::Row& row : section.rows) {
    if (section.machines == 1 && !row.control)
      std::ranges::move(over_time_remarks(row, name_of(row)), std::back_inserter(sentences));
  }
  std::ranges::move(setting_sentences(section.differences), std::back_inserter(sentences));
  add_remarks(section, name_of, sentences);
  return sentences;
}

std::vector<std::string> headline(const compare::Section& section) {
  std::vector<std::string> sentences = doubts_about(section);
  if (section.is_spoiled) {
    if (section.cpu_time_differs()) sentences.push_back(control_finding(section));
    return sentences;
  }
  const auto doubts = std::ssize(sentences);
  if (section.same_run)
    sentences.emplace_back("The same run is on both sides, so their agreement shows nothing.");
  if (const std::string moved = control_sentence(section); !moved.empty())
    sentences.push_back(moved);
  std::vector<const compare::Row*> cases;
  for (const compare::Row& row : section.rows) {
    if (!row.control) cases.push_back(&row);
  }
  if (!cases.empty()) {
    const std::string lead =
        section.machines > 1
            ? fmt::format("These are the means over these {} machines. ", section.machines)
            : "";
    sentences.push_back(lead + verdict_counts(cases) + extreme_of(cases, stats::Verdict::slower) +
                        extreme_of(cases, stats::Verdict::faster));
  }
  if (!cases.empty() &&
      std::ranges::count(cases, compare::Basis::none, &compare::Row::basis) == std::ssize(cases)) {
    const compare::Row& most = **std::ranges::max_element(
        cases, {}, [](const compare::Row* row) { return std::abs(row->observed.change); });
    sentences.back() += fmt::format(" {} changed by {}, but one figure a side proves nothing.",
                                    row_name(most), text::format_change(most.observed.change));
  }
  // Counts of equivalent cases must not be read before the news that they show nothing.
  const std::vector<std::string> reasons = explanations(section, row_name);
  const bool unexercised = compare::unexercised_switch(section) != nullptr;
  sentences.insert(unexercised ? sentences.begin() + doubts : sentences.end(), reasons.begin(),
                   reasons.end());
  if (section.rows.empty()) {
    sentences.emplace_back("These sides have no case in common.");
  } else if (cases.empty()) {
    sentences.emplace_back("Only the controls were measured on both sides.");
  }
  if (section.short_rows > 0)
    sentences.push_back(fmt::format("Some trials or runs of {} are missing.",
                                    text::counted(section.short_rows, "case")));
  if (section.uncompared > 0) {
    sentences.push_back(
        fmt::format("{} could not be compared: failed, skipped or on one side only.",
                    text::counted(section.uncompared, "other case")));
  }
  if (section.machines > 1) {
    sentences.push_back(fmt::format("Taken singly, {} of the {} machines {} a slower case.",
                                    section.slower_machines, section.machines,
                                    section.slower_machines == 1 ? "has" : "have"));
    return sentences;
  }
  sentences.push_back(changes_sentence(section.differences));
  return sentences;
}

std::vector<std::string> section_notes(const compare::Section& section) {
  constexpr std::array kLimits{
      "Some rows are single figures, which have no interval.",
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
