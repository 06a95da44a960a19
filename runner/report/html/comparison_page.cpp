#include "report/html/comparison_page.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/html/card.h"
#include "report/html/comparison_charts.h"
#include "report/html/curves.h"
#include "report/html/detail_charts.h"
#include "report/html/history_charts.h"
#include "report/html/page_parts.h"
#include "report/tables/comparison_tables.h"
#include "report/tables/decision_table.h"
#include "report/tables/metric_tables.h"
#include "report/terminal/gate.h"
#include "report/terminal/history.h"
#include "report/terminal/state.h"
#include "report/words/caveats.h"
#include "report/words/controls.h"
#include "report/words/finding.h"
#include "report/words/names.h"
#include "report/words/remarks.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

constexpr std::size_t kMostLanes = 60;
constexpr std::size_t kMostBars = 12;
constexpr std::size_t kMostOpenMachines = 2;

SameSides machines_of(const compare::Comparison& comparison) {
  SameSides sections;
  for (const compare::Section& section : comparison.sections) {
    if (section.machines == 1) sections.push_back(&section);
  }
  return sections;
}

void write_terms(HtmlPage& page, const compare::Comparison& comparison) {
  std::string terms = fmt::format(
      "Changes are in speed, so negative is worse. Under each is its interval: the changes that "
      "the "
      "measurements do not rule out, with 95% confidence for all the rows together. Equivalent "
      "means within {:g}%. Inconclusive means that a change is neither shown nor ruled out.",
      comparison.judging.margin * 100);
  if (std::ranges::none_of(comparison.sections, has_intervals))
    terms = "Changes are in speed. A single figure a side cannot tell a change from noise.";
  const auto has_disk = [](const model::Run* run) {
    return std::ranges::count(run->cases, "storage", &model::Case::family) > 0;
  };
  if (std::ranges::any_of(every_run(comparison), has_disk))
    terms += std::string(" ") + kDiskTitleKey;
  page.aside(terms);
}

void write_figures(HtmlPage& page, const compare::Comparison& comparison,
                   const compare::Section& section) {
  for (const std::string& remark : finding_of(comparison, section).remarks) page.paragraph(remark);
  page.table_if_any(results_table(section, true));
  page.aside(text::join(section_notes(section), " "));
  if (const Table others = results_table(section, false); !others.rows.empty()) {
    page.begin_details("The same tests with more protection switched on");
    page.aside(variants_key(section));
    page.table(others);
    page.end_details();
  }
  const std::vector more{storage_table(section), counters_table(section), families_table(section),
                         unrecorded_table(section)};
  page.begin_details("More figures");
  for (const Table& table : more) page.table_if_any(table);
  page.end_details();
}

/// What differs on any of the machines. A row that all of them share is given once.
Table all_differences(const compare::Comparison& comparison, const SameSides& sections) {
  Table table = differences_table(*sections.front());
  table.rows.clear();
  for (const compare::Section* section : sections) {
    for (std::vector<std::string> row : differences_table(*section).rows) {
      const bool shared = std::ranges::all_of(sections, [&](const compare::Section* other) {
        return std::ranges::count(differences_table(*other).rows, row) > 0;
      });
      if (!shared) row.front() += ", on " + machine_title(comparison, section->machine);
      if (!shared || section == sections.front()) table.rows.push_back(std::move(row));
    }
  }
  return table;
}

void write_one_change(HtmlPage& page, const compare::Comparison& comparison) {
  const SameSides machines = machines_of(comparison);
  const compare::Section& first = *machines.front();
  // Without intervals, the figures themselves are all that there is to show.
  const bool by_change = has_intervals(first) || machines.size() > 1;
  const std::size_t lanes = std::max<std::size_t>(kSummaryLanes * 2 / (machines.size() + 1), 2);
  if (machines.size() == 1) page.charts({card(comparison, first)});
  page.charts({by_change ? changes_chart(comparison, machines, lanes)
                         : bars_chart(comparison, first, kMostBars)});
  page.table_if_any(all_differences(comparison, machines));
  page.contents();
  page.heading("Every test");
  write_terms(page, comparison);
  for (const compare::Section& section : comparison.sections) {
    const bool folded = section.machines == 1 && machines.size() > 1;
    if (folded) page.begin_details("On " + machine_title(comparison, section.machine));
    if (section.machines > 1)
      page.subheading(fmt::format("The mean of the {} machines", section.machines));
    if (comparison.sections.size() > 1) page.paragraph(finding_of(comparison, section).text());
    if (folded && machines.size() <= kMostBars) page.charts({card(comparison, section)});
    write_figures(page, comparison, section);
    if (folded) page.end_details();
  }
  if (by_change && results_table(first, true).rows.size() > lanes)
    page.folded_charts("A chart of every change",
                       {changes_chart(comparison, machines, kMostLanes)});
  std::vector<Drawing> bars;
  for (const compare::Section* section : machines) {
    if (by_change) bars.push_back(bars_chart(comparison, *section, kMostBars));
  }
  if (bars.empty()) return;
  page.heading("Before and after");
  bars.size() > kMostOpenMachines ? page.folded_charts("A chart for each machine", bars)
                                  : page.charts(bars);
}

void write_each_step(HtmlPage& page, const compare::Comparison& comparison) {
  if (comparison.sections.empty()) return;
  page.heading("Every test");
  write_terms(page, comparison);
  for (const compare::Section& section : comparison.sections) {
    page.begin_details(section_title(comparison, section));
    page.paragraph(finding_of(comparison, section).text());
    page.table_if_any(differences_table(section));
    if (std::ranges::any_of(section.rows,
                            [](const compare::Row& row) { return row.lead().moved(); }))
      page.charts({changes_chart(comparison, {&section}, kMostBars)});
    write_figures(page, comparison, section);
    page.end_details();
  }
}

void write_many_changes(HtmlPage& page, const compare::Comparison& comparison) {
  page.charts({grid_chart(comparison)});
  page.contents();
  if (const auto sentences = history_sentences(comparison, quoted_title); !sentences.empty()) {
    page.heading("What mattered");
    for (const std::string& sentence : sentences) page.item(sentence);
  }
  if (const std::vector<Drawing> lines = history_lines(comparison); !lines.empty()) {
    page.heading("From version to version");
    lines.size() > 4 ? page.folded_charts("A chart for each machine", lines) : page.charts(lines);
  }
  write_each_step(page, comparison);
}

void write_attribution(HtmlPage& page, const compare::Comparison& comparison,
                       const std::vector<Drawing>& charts) {
  page.charts({charts.front()});
  page.contents();
  page.heading("What each mitigation costs");
  page.aside(
      "The machine was started once with each mitigation turned off. A blue bar is a "
      "saving that is proved.");
  const auto folded = charts.begin() + std::min<std::ptrdiff_t>(std::ssize(charts), 5);
  page.charts({charts.begin() + 1, folded});
  page.folded_charts("Charts of the other tests", {folded, charts.end()});
  page.begin_details("The same as a table");
  page.table(attribution_table(comparison));
  page.end_details();
  write_decision(page, comparison);
  write_each_step(page, comparison);
}

void write_curves(HtmlPage& page, const compare::Comparison& comparison) {
  std::vector<Drawing> curves;
  const auto machines = compare::sides_by_machine(comparison.sides);
  for (const auto& [machine, sides] : machines)
    std::ranges::move(curve_charts(sides), std::back_inserter(curves));
  if (curves.empty()) return;
  page.heading("Over size and time");
  machines.size() > kMostOpenMachines ? page.folded_charts("Charts for each machine", curves)
                                      : page.charts(curves);
}

/// The sides with the runs of each machine apart, if several machines were compared.
void write_states(HtmlPage& page, const compare::Comparison& comparison) {
  const auto has_state = [](const model::Run* run) {
    return !protection_sentence(run->state).empty();
  };
  if (std::ranges::none_of(every_run(comparison), has_state)) return;
  page.heading("Mitigations");
  page.aside("These are the protections against CPU flaws, as the operating system reports them.");
  if (!comparison.is_fleet()) {
    page.table(states_table(comparison.sides));
    return;
  }
  for (const auto& [machine, sides] : compare::sides_by_machine(comparison.sides)) {
    page.begin_details("On " + machine_title(comparison, machine));
    page.table(states_table(sides));
    page.end_details();
  }
}

}  // namespace

void write_comparison_page(HtmlPage& page, const compare::Comparison& comparison) {
  page.lead(finding_of(comparison).text());
  write_byline(page, every_run(comparison));
  for (const model::Warning& warning : comparison.warnings) {
    if (warning.code == model::kRunsMissing || warning.code == kOtherStages)
      page.notice(warning.message);
  }
  if (const std::string outcome = gate_line(comparison); !outcome.empty()) page.notice(outcome);
  if (const std::vector<Drawing> charts = attribution_charts(comparison); !charts.empty()) {
    write_attribution(page, comparison, charts);
  } else if (is_one_change(comparison) && comparison.trends.empty()) {
    write_one_change(page, comparison);
  } else {
    write_many_changes(page, comparison);
  }
  write_curves(page, comparison);
  if (const Table missing = unmatched_table(comparison); !missing.rows.empty()) {
    page.begin_details("What could not be compared");
    page.table(missing);
    page.end_details();
  }
  write_states(page, comparison);
  page.warnings(comparison.warnings);
}

HtmlPage comparison_page(const compare::Comparison& comparison, const std::string& title) {
  const Finding finding = finding_of(comparison);
  HtmlPage page(title.empty() ? finding.title : title);
  const std::string machines = machines_in_words(every_run(comparison));
  if (comparison.is_fleet() && !is_one_change(comparison)) {
    page.name_charts({machines});  // Each has versions of its own.
  } else {
    page.name_charts({machines,
                      finding.later.empty() ? comparison.sides.front().name : finding.earlier, "to",
                      finding.later.empty() ? comparison.sides.back().name : finding.later});
  }
  write_comparison_page(page, comparison);
  write_gate(page, comparison, Detail::every_row);
  write_method(page, every_run(comparison));
  page.begin_details("The runs of each side");
  page.table(sides_table(comparison));
  page.end_details();
  // A history would have a chart for every test of every step.
  if (comparison.judging.against == compare::Against::first || is_one_change(comparison)) {
    page.folded_charts("Every trial", trials_charts(comparison));
    page.folded_charts("The slowest operations", percentile_charts(comparison));
  }
  page.aside(judging_line(comparison));
  return page;
}

}  // namespace mitibench::report
