#include "report/html/comparison_charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compare/attribution.h"
#include "model/power.h"
#include "report/html/captions.h"
#include "report/tables/comparison_tables.h"
#include "report/words/finding.h"
#include "report/words/movements.h"
#include "report/words/names.h"
#include "report/words/power.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

/// One case under one variant, with its row on each machine.
using CaseRows = std::vector<const compare::Row*>;

/// Proved changes come before others, and within those the larger first.
std::pair<bool, double> weight_of(const CaseRows& rows) {
  std::pair<bool, double> weight;
  for (const compare::Row* row : rows)
    weight = std::max(weight, std::pair(row->lead().moved(), std::abs(row->lead().change)));
  return weight;
}

/// The worst change first. If they are cut down to `most`, the caveat says so.
std::vector<CaseRows> cases_to_draw(const SameSides& sections, std::size_t most, Caption& caption) {
  std::vector<CaseRows> cases;
  std::map<figures::SeriesRef, std::size_t, figures::ByWork> indexes;
  for (const compare::Section* section : sections) {
    for (const compare::Row& row : section->rows) {
      const auto [index, added] = indexes.emplace(row.match.before.front(), cases.size());
      if (added) cases.emplace_back();
      cases[index->second].push_back(&row);
    }
  }
  // A later variant is drawn only if it moved where its case's first did not.
  std::map<std::string, bool> first_moved;
  std::erase_if(cases, [&](const CaseRows& rows) {
    const bool moved = weight_of(rows).first;
    const auto [first, added] = first_moved.emplace(rows.front()->item().name, moved);
    return !added && (!moved || first->second);
  });
  std::ranges::stable_sort(cases, std::greater<>(), weight_of);
  if (cases.size() > most) {
    caption.caveat = fmt::format("These are the {} of {} tests that moved most. {}", most,
                                 cases.size(), caption.caveat);
    cases.resize(most);
  }
  if (std::ranges::any_of(
          cases, [](const CaseRows& rows) { return !rows[0]->variant().mitigate.empty(); }))
    caption.caveat += ' ' + variants_key(*sections.front());
  if (std::ranges::any_of(cases,
                          [](const CaseRows& rows) { return rows[0]->family() == "storage"; }))
    caption.caveat += std::string(" ") + kDiskTitleKey;
  std::ranges::stable_sort(cases, {}, [](const CaseRows& rows) {
    return std::pair(!weight_of(rows).first, rows.front()->lead().change);
  });
  return cases;
}

std::string versus(const compare::Comparison& comparison, const SameSides& sections) {
  const compare::Section& first = *sections.front();
  const Finding summary = finding_of(comparison, first);
  // Each machine may have versions of its own.
  const bool is_shared = std::ranges::all_of(sections, [&](const compare::Section* other) {
    const Finding own = other == &first ? summary : finding_of(comparison, *other);
    return own.later == summary.later && own.earlier == summary.earlier;
  });
  return fmt::format("{} against {}", is_shared ? summary.later : first.side,
                     is_shared ? summary.earlier : first.against);
}

compare::Runs runs_of(const SameSides& sections) {
  compare::Runs runs;
  for (const compare::Section* section : sections) {
    runs.insert(runs.end(), section->before.begin(), section->before.end());
    runs.insert(runs.end(), section->after.begin(), section->after.end());
  }
  return runs;
}

Drawing attribution_chart(const compare::Attribution& found) {
  const compare::Runs runs{found.row->match.before.front().run};
  Chart chart{
      .caption = caption_for(
          "What each mitigation costs: " + row_title(*found.row), runs,
          fmt::format("With every mitigation on, an operation takes {}. Mitigations overlap, "
                      "so the parts need not add up. A pale bar is not proved.",
                      text::format_duration(found.before_ns))),
      .axis = "Time saved on each operation by turning it off",
      .tick = [](double value) { return figure_tick(value, "ns"); },
      .from_zero = true};
  const auto add = [&](const std::string& label, double saved_ns, bool proved) {
    chart.lanes.push_back({label,
                           text::format_duration(saved_ns),
                           {{{{saved_ns,
                               proved ? Shape::bar : Shape::pale_bar,
                               {},
                               proved ? stats::Verdict::faster : stats::Verdict::inconclusive}}}}});
  };
  for (const compare::Share& share : found.shares) {
    if (share.exercised) {
      add(share_title(share), share.cost_ns, share.verdict == stats::Verdict::faster);
    } else {
      chart.lanes.push_back({share_title(share), "not exercised", {Track()}});
    }
  }
  if (const auto remainder = found.remainder_ns()) add("Overlap and noise", *remainder, false);
  if (found.total_ns) add("All of them", *found.total_ns, found.total_is_proved);
  return draw(chart);
}

}  // namespace

Drawing changes_chart(const compare::Comparison& comparison, const SameSides& sections,
                      std::size_t most) {
  Chart chart = speed_chart("Change in speed: " + versus(comparison, sections), runs_of(sections),
                            comparison.judging.margin);
  for (const CaseRows& rows : cases_to_draw(sections, most, chart.caption)) {
    Lane& lane = chart.lanes.emplace_back(Lane{row_title(*rows.front())});
    for (const compare::Row* row : rows) {
      Track& track = lane.tracks.emplace_back(Track{{change_mark(*row)}});
      track.marks.front().value = shown_change(*row).change;
      track.marks.front().interval = shown_change(*row).useful_interval();
      if (sections.size() > 1) track.label = machine_title(comparison, row->machine);
      (sections.size() > 1 ? track.note : lane.note) =
          model::is_power(row->item())
              ? change_in_words(*row) + (row->lead().moved() ? "" : ", unproved")
              : change_note(*row);
    }
  }
  return draw(chart);
}

Drawing bars_chart(const compare::Comparison& comparison, const compare::Section& section,
                   std::size_t most) {
  const Finding summary = finding_of(comparison, section);
  const std::string place =
      comparison.is_fleet() ? " on " + machine_title(comparison, section.machine) : "";
  Chart chart{.caption = caption_for("Before and after: " + versus(comparison, {&section}) + place,
                                     runs_of({&section}),
                                     "Each pair of bars has a scale of its own, from zero. Only a "
                                     "coloured bar is a proved change."),
              .from_zero = true};
  for (const CaseRows& rows : cases_to_draw({&section}, most, chart.caption)) {
    const compare::Row& row = *rows.front();
    const auto [before, after] = readings_of(section, row);
    chart.lanes.push_back(
        {row_title(row),
         before.higher_is_better ? "more is better" : "less is better",
         {{{{before.value, Shape::pale_bar}}, false, summary.earlier, before.text},
          {{{after.value, Shape::bar, {}, row.verdict}}, false, summary.later, after.text}}});
  }
  return draw(chart);
}

std::vector<Drawing> attribution_charts(const compare::Comparison& comparison) {
  std::vector<compare::Attribution> all = compare::attribute(comparison);
  std::ranges::stable_sort(all, std::greater<>(), [](const compare::Attribution& found) {
    const compare::Share* share = compare::largest_share({&found, 1}).second;
    return share == nullptr ? 0 : share->cost_ns / found.before_ns;
  });
  std::vector<Drawing> charts;
  charts.reserve(all.size());
  for (const compare::Attribution& found : all) charts.push_back(attribution_chart(found));
  return charts;
}

}  // namespace mitibench::report
