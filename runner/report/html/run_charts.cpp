#include "report/html/run_charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "figures/effects.h"
#include "figures/metrics.h"
#include "report/html/captions.h"
#include "report/tables/metric_tables.h"
#include "report/terminal/prices.h"
#include "report/words/figures.h"

namespace mitibench::report {

Drawing effects_chart(const model::Run& run, std::size_t most) {
  Chart chart = speed_chart("What a program pays to switch on more protection", {&run},
                            stats::kDefaultMargin);
  std::vector<figures::Effect> effects = figures::effects_of(run);
  std::ranges::stable_sort(effects, {}, [](const figures::Effect& effect) {
    const stats::Change lead = effect.judgement.lead();
    return std::pair(!lead.moved(), -std::abs(lead.change));
  });
  if (effects.size() > most) {
    chart.caption.caveat = fmt::format("These are the {} of {} tests that moved most. {}", most,
                                       effects.size(), chart.caption.caveat);
    effects.resize(most);
  }
  std::set<std::size_t> variants;
  for (const auto& [series, judgement] : effects) {
    const model::Case& item = run.case_of(*series);
    variants.insert(series->variant_index);
    chart.lanes.push_back({marked_title(item, run.variant_of(*series), item.marks),
                           change_note(judgement),
                           {{{change_mark(judgement)}}}});
  }
  for (const std::size_t index : variants) {
    chart.caption.caveat +=
        fmt::format(" “{}” is {}.", run.variants[index].name, protection_of(run.variants[index]));
  }
  return draw(chart);
}

Drawing prices_chart(const model::Run& run) {
  Chart chart{.caption = caption_for("What the mitigations that are on cost", {&run},
                                     "Each is the price of a copy in an ordinary program, with its "
                                     "95% interval. It is not what a whole application loses."),
              .axis = "Extra time for each event",
              .tick = [](double value) { return figure_tick(value, "ns"); },
              .from_zero = true};
  for (const figures::Price& price : figures::prices_of(run)) {
    if (!price.figures) continue;
    const figures::PriceFigures& figures = *price.figures;
    const bool seen = is_above_zero(figures);
    chart.lanes.push_back(
        {fmt::format("{}, for each {}", title_of(price), price.mechanism.row().event),
         seen ? fmt::format("{:.1f} ns", figures.ns) : "too small to see",
         {{{{std::max(figures.ns, 0.0), seen ? Shape::bar : Shape::pale_bar,
             stats::Interval{std::max(figures.low_ns, 0.0), std::max(figures.high_ns, 0.0)}}}}}});
  }
  return draw(chart);
}

Drawing disk_chart(const model::Run& run) {
  Chart chart{.caption = caption_for("Speed of each disk test", {&run}, kDiskTitleKey),
              .axis = "MB/s; higher is better",
              .tick = [](double value) { return figure_tick(value, "MB/s"); },
              .from_zero = true};
  for (const model::Series& series : run.series) {
    const model::Case& item = run.case_of(series);
    if (series.samples.empty() || item.unit != "ns" ||
        !is_storage(item, figures::metrics_of(series)))
      continue;
    const Reading reading = reading_of(run, series);
    chart.lanes.push_back({marked_title(item, run.variant_of(series), item.marks),
                           reading.text,
                           {{{{reading.value, Shape::bar}}}}});
  }
  return draw(chart);
}

}  // namespace mitibench::report
