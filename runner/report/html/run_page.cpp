#include "report/html/run_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "figures/effects.h"
#include "figures/figure.h"
#include "report/html/curves.h"
#include "report/html/detail_charts.h"
#include "report/html/page_parts.h"
#include "report/html/run_charts.h"
#include "report/tables/metric_tables.h"
#include "report/terminal/prices.h"
#include "report/terminal/run.h"
#include "report/terminal/state.h"
#include "report/words/figures.h"
#include "report/words/finding.h"
#include "report/words/movements.h"
#include "report/words/names.h"
#include "report/words/over_time.h"
#include "text/strings.h"
#include "text/units.h"
#include "text/version.h"

namespace mitibench::report {
namespace {

Table effects_table(const model::Run& run, const std::vector<figures::Effect>& effects) {
  Table table{{{"Test"}, {"Change", true, true}, {"Verdict", true, true}}};
  for (const auto& [series, judgement] : effects) {
    const model::Case& item = run.case_of(*series);
    const stats::Change lead = judgement.lead();
    table.titles.push_back(marked_title(item, run.variant_of(*series), item.marks));
    table.rows.push_back(
        {item.name, speed_in_words(lead.change) + '\n' + show_interval(lead),
         std::string(to_text(lead.verdict)) + (judgement.stalls ? "\nstalls" : "")});
  }
  return table;
}

void write_switches(HtmlPage& page, const model::Run& run) {
  const std::vector<figures::Effect> effects = figures::effects_of(run);
  if (run.variants.size() < 2) return;
  page.heading(effects.empty() ? "Protection that a program can switch on"
                               : "What each switch costs");
  for (std::size_t v = 1; v < run.variants.size(); ++v) {
    const auto reason = why_skipped(run, v);
    page.paragraph(fmt::format("“{}” is {}.{}", run.variants[v].name,
                               protection_of(run.variants[v]),
                               reason ? " It was not measured: " + *reason + '.' : ""));
  }
  if (effects.empty()) return;
  page.aside(
      "Changes are in speed, so negative is worse. Under each is its 95% interval. Equivalent "
      "means "
      "within 2%, and inconclusive that a change is neither shown nor ruled out.");
  page.table(effects_table(run, effects));
}

/// Each test under the first variant.
Table figures_table(const model::Run& run) {
  Table table{{{"Test"}, {"Result", true}, {"Undisturbed", true}, {"Note"}}};
  for (const model::Series& series : run.series) {
    const model::Case& item = run.case_of(series);
    const bool ok = series.status() == model::Status::ok;
    if (series.variant_index > 0 && (ok || why_skipped(run, series.variant_index))) continue;
    const auto alone = figures::undisturbed_of({&run, &series});
    table.titles.push_back(marked_title(item, run.variant_of(series), item.marks));
    table.rows.push_back({item.name,
                          series.samples.empty() ? std::string(model::to_text(series.status()))
                                                 : reading_of(run, series).text,
                          alone ? reading_of(item, alone->value, {}, 1).text : "-",
                          series.reason()});
  }
  return without_blanks(std::move(table));
}

void write_tests(HtmlPage& page, const model::Run& run, const std::vector<Drawing>& charts) {
  page.heading("Every test");
  const Table storage = storage_table(run);
  const bool sliced = std::ranges::any_of(run.series, &model::Series::sliced);
  page.aside(fmt::format(
      "A result is the median of the test's trials, and a time is that of one operation.{} {}",
      sliced ? " “Undisturbed” is from the moments when the test had its core to itself." : "",
      storage.rows.empty() ? "" : kDiskTitleKey));
  page.table(figures_table(run));
  for (const std::string& sentence : over_time_sentences(run, true)) page.paragraph(sentence);
  page.charts(charts);
  const Table counters = counters_table(run);
  if (storage.rows.empty() && counters.rows.empty()) return;
  page.begin_details("More figures");
  page.table_if_any(storage);
  page.table_if_any(counters);
  page.charts(percentile_charts(run));
  page.end_details();
}

void write_price_list(HtmlPage& page, const model::Run& run, const Drawing& chart) {
  const std::vector<figures::Price> prices = figures::prices_of(run);
  if (!run.priced || prices.empty()) return;
  page.heading("What the mitigations that are on cost");
  page.aside(
      "Each price is what one piece of protecting code adds, in billionths of a second, "
      "every time that the kernel runs it. A program that seldom calls on the kernel hardly pays "
      "it.");
  page.charts({chart});
  page.table_if_any(prices_table(prices, run));
  std::vector<std::string> unpriced;
  for (const figures::Price& price : prices) {
    if (!price.figures) unpriced.push_back(title_of(price));
  }
  if (!unpriced.empty())
    page.paragraph(
        "These are on too, and could not be priced in this way: " + text::listed(unpriced) + '.');
}

}  // namespace

void write_run_page(HtmlPage& page, const model::Run& run) {
  const Finding finding = finding_of(run);
  if (const std::string protection = protection_sentence(run.state);
      !protection.empty() && !run.imported)
    page.notice(protection);
  page.lead(text::join(finding.sentences(), " "));
  write_byline(page, {&run});
  for (const std::string& action : run.state.actions) page.paragraph(action);
  if (!finding.next_step.empty()) page.literal(finding.next_step, "mitibench guide");
  // The first of these that the run has goes at the top, and the others in their own parts.
  std::vector charts{effects_chart(run, kSummaryLanes), prices_chart(run), disk_chart(run)};
  std::ranges::move(curve_charts({{"This run", {&run}}}), std::back_inserter(charts));
  const auto top =
      std::ranges::find_if(charts, [](const Drawing& chart) { return !chart.svg.empty(); });
  if (top != charts.end()) page.charts({std::exchange(*top, {})});
  page.contents();
  write_switches(page, run);
  write_price_list(page, run, charts[1]);
  write_tests(page, run, {charts.begin() + 2, charts.end()});
  if (protection_sentence(run.state).empty()) return;
  page.heading("Mitigations");
  page.aside("These are the protections against CPU flaws, as the operating system reports them.");
  page.table(states_table({{"State", {&run}}}));
}

HtmlPage runs_page(const compare::Side& side, const std::vector<model::Warning>& warnings,
                   const std::string& title) {
  constexpr std::size_t kMostEarlierRuns = 11;
  const model::Run& latest = *side.runs.back();
  HtmlPage page(title.empty() ? finding_of(latest).title : title);
  page.name_charts(
      {machines_in_words({&latest}), latest.state.text("firmware.bios_version").value_or("")});
  write_run_page(page, latest);
  const std::span earlier = std::span(side.runs).first(side.runs.size() - 1);
  if (!earlier.empty()) {
    page.heading("The other runs");
    page.paragraph(fmt::format("The figures above are from the latest of {} runs.{}",
                               side.runs.size(),
                               earlier.size() > kMostEarlierRuns
                                   ? fmt::format(" These are the {} before it.", kMostEarlierRuns)
                                   : ""));
  }
  for (const model::Run* run : earlier.last(std::min(earlier.size(), kMostEarlierRuns))) {
    page.begin_details("The run of " + (run->started.empty() ? run->tool : run->started));
    page.paragraph(text::join(finding_of(*run).sentences(), " "));
    write_byline(page, {run});
    page.table(figures_table(*run));
    page.table_if_any(effects_table(*run, figures::effects_of(*run)));
    page.end_details();
  }
  std::vector<model::Warning> all = latest.warnings;
  all.insert(all.end(), warnings.begin(), warnings.end());
  page.warnings(all);
  write_method(page, side.runs);
  page.folded_charts("Every trial", trials_charts(latest));
  page.aside(fmt::format("Computed by {}.", text::tool_name()));
  return page;
}

}  // namespace mitibench::report
