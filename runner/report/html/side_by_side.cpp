#include "report/html/side_by_side.h"

#include <algorithm>
#include <span>

#include "figures/figure.h"
#include "figures/metrics.h"
#include "report/html/captions.h"
#include "report/html/page_parts.h"
#include "report/terminal/state.h"
#include "report/words/figures.h"
#include "stats/statistics.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

constexpr const char* kNotJudged =
    "Each figure is the median of a machine's runs with its latest firmware and label. The "
    "machines "
    "differ in many ways, so a difference says nothing of what a mitigation costs, and none is "
    "judged.";

struct SharedTest {
  const model::Case* item = nullptr;
  std::vector<std::vector<figures::SeriesRef>> by_machine;

  [[nodiscard]] std::optional<Reading> reading(std::size_t machine) const {
    std::vector<double> values;
    for (const figures::SeriesRef& seen : by_machine[machine])
      values.push_back(figures::value_of(*seen.series).value_or(0));
    const auto figure = stats::median(values);
    if (!figure) return std::nullopt;
    return reading_of(*item, *figure, figures::metrics_of(by_machine[machine], *figure), *figure);
  }
};

/// Each test without a per-process switch, with its series on each machine.
std::vector<SharedTest> tests_of(const std::vector<const SiteMachine*>& machines) {
  std::vector<SharedTest> tests;
  std::map<figures::SeriesRef, std::size_t, figures::ByWork> indexes;
  for (std::size_t m = 0; m < machines.size(); ++m) {
    for (const model::Run* run : machines[m]->latest().runs) {
      for (const model::Series& series : run->series) {
        if (series.samples.empty() || !run->variant_of(series).mitigate.empty()) continue;
        const auto [index, added] = indexes.emplace(figures::SeriesRef{run, &series}, tests.size());
        if (added) tests.push_back({&run->case_of(series)});
        tests[index->second].by_machine.resize(machines.size());
        tests[index->second].by_machine[m].push_back({run, &series});
      }
    }
  }
  return tests;
}

Table machines_table(const std::vector<const SiteMachine*>& machines) {
  Table table{{{"Machine"}, {"CPU"}, {"Latest firmware"}}};
  for (const SiteMachine* machine : machines) {
    const model::Run& run = *machine->latest().runs.back();
    table.rows.push_back(
        {machine->name, run.state.text("cpu.name").value_or("unknown"),
         firmware_of(run) + text::replace_all(boot_arguments_note(run), ",", ", ")});
  }
  return table;
}

constexpr std::size_t kMostMachineColumns = 3;

/// A few machines at a time, so that each table fits the page. A row that would be blank is left
/// out.
void write_in_parts(HtmlPage& page, const Table& table) {
  for (std::size_t first = 1; first < table.columns.size(); first += kMostMachineColumns) {
    const auto slice = [&](const auto& cells) {
      const auto part =
          std::span(cells).subspan(first, std::min(kMostMachineColumns, cells.size() - first));
      std::vector chosen{cells.front()};
      chosen.insert(chosen.end(), part.begin(), part.end());
      return chosen;
    };
    Table part{slice(table.columns)};
    for (std::size_t r = 0; r < table.rows.size(); ++r) {
      std::vector<std::string> cells = slice(table.rows[r]);
      if (std::ranges::count(cells, "-") == std::ssize(cells) - 1) continue;
      part.rows.push_back(std::move(cells));
      part.titles.push_back(table.titles[r]);
    }
    if (!part.rows.empty()) page.table(without_blanks(std::move(part)));
  }
}

/// Puts each machine's figure for the test into a new row of the table, and into the lane.
void add_row(const SharedTest& test, Table& table, Lane& lane) {
  auto& cells = table.rows.emplace_back(1, test.item->name);
  for (std::size_t m = 0; m + 1 < table.columns.size(); ++m) {
    const std::optional<Reading> reading = test.reading(m);
    cells.push_back(reading ? reading->text : "-");
    if (!reading) continue;
    lane.note = reading->higher_is_better ? "more is better" : "less is better";
    lane.tracks.push_back(
        {{{reading->value, Shape::bar}}, false, table.columns[m + 1].heading, reading->text});
  }
}

}  // namespace

HtmlPage side_by_side_page(const std::vector<SiteMachine>& machines) {
  constexpr std::size_t kMostCharts = 60;
  HtmlPage page("The machines side by side", {{"All machines", "index.html"}});
  std::vector<const SiteMachine*> known;
  std::vector<std::string> targets;
  std::vector<compare::Side> sides;
  compare::Runs runs;
  Table table{{{"Test"}}};
  for (const SiteMachine& machine : machines) {
    if (machine.runs.front()->machine.empty()) continue;
    known.push_back(&machine);
    targets.push_back(machine.path);
    sides.push_back({machine.name, machine.latest().runs});
    const compare::Runs& latest = machine.latest().runs;
    runs.insert(runs.end(), latest.begin(), latest.end());
    const std::string& label = latest.back()->label;
    table.columns.push_back({label.empty() ? machine.name : machine.name + ", “" + label + "”"});
  }
  page.lead(known.empty() ? "No run here says which machine it is from." : kNotJudged);
  if (known.empty()) return page;
  write_byline(page, runs);
  std::vector<Drawing> charts;
  std::size_t unshared = 0;
  for (const SharedTest& test : tests_of(known)) {
    Chart chart{
        .caption = caption_for(test.item->title_or_name() + " on each machine", runs, kNotJudged),
        .from_zero = true};
    Lane& lane = chart.lanes.emplace_back(Lane{test.item->title_or_name()});
    table.titles.push_back(test.item->title_or_name());
    add_row(test, table, lane);
    if (lane.tracks.size() > 1 && charts.size() < kMostCharts) charts.push_back(draw(chart));
    if (lane.tracks.size() > 1 || known.size() == 1) continue;
    table.rows.pop_back();
    table.titles.pop_back();
    ++unshared;
  }
  write_in_parts(page, table);
  if (std::set(table.titles.begin(), table.titles.end()).size() < table.titles.size())
    page.aside("A test has several rows if the machines ran it with different parameters.");
  if (unshared > 0)
    page.aside("Tests that only one machine ran are on its own pages. There are " +
               std::to_string(unshared) + '.');
  page.folded_charts("A chart of each test", charts);
  page.heading("The machines");
  page.linked_table(machines_table(known), targets);
  page.heading("Mitigations");
  for (const compare::Side& side : sides) {
    const std::string protection = protection_sentence(side.runs.back()->state);
    page.field(side.name, protection.empty() ? "Unknown." : protection);
  }
  return page;
}

}  // namespace mitibench::report
