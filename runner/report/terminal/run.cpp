#include "report/terminal/run.h"

#include <fmt/format.h>

#include <algorithm>

#include "figures/effects.h"
#include "figures/metrics.h"
#include "model/drive.h"
#include "model/profile.h"
#include "report/tables/metric_tables.h"
#include "report/terminal/prices.h"
#include "report/terminal/state.h"
#include "report/words/figures.h"
#include "report/words/over_time.h"
#include "report/words/sensors.h"
#include "report/words/validity.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

std::string switches_of(const model::Variant& variant) {
  if (variant.mitigate.empty()) return "no switch";
  return text::join({variant.mitigate.begin(), variant.mitigate.end()}, " and ");
}

/// The variants after the first that get a column.
std::vector<std::size_t> measured_variants(const model::Run& run) {
  std::vector<std::size_t> indexes;
  for (std::size_t v = 1; v < run.variants.size(); ++v) {
    if (!why_skipped(run, v)) indexes.push_back(v);
  }
  return indexes;
}

void write_title(Page& page, const model::Run& run) {
  std::string title = run.imported
                          ? "Imported from " + run.tool
                          : run.profile_name + ", " + text::counted(run.rounds_made(), "round");
  if (!run.started.empty()) title += ", " + run.started;
  if (!run.label.empty()) title += ", labelled " + run.label;
  page.heading(title);
  page.paragraph(machine_line(run.state), 2);
  std::vector<std::string> meta;
  for (const auto& [key, value] : run.meta) meta.push_back(fmt::format("{}: {}", key, value));
  if (!meta.empty()) page.paragraph(text::join(meta, ", "), 2);
  if (!run.imported) page.paragraph(validity_sentence({&run}), 2);
  if (const std::string sensors = sensors_sentence(run.sensors); !sensors.empty())
    page.paragraph(sensors, 2);
  if (!run.complete) page.paragraph("INCOMPLETE: the run stopped early; these trials finished.", 2);
  if (run.state.is("platform.guest")) page.paragraph("GUEST: measured in a virtual machine.", 2);
  if (run.has_failure()) page.paragraph("FAILED in part: see below.", 2);
  if (run.state.is("platform.wine")) {
    page.paragraph("EMULATED: this is Wine, so the state is unknown and the figures emulated.", 2);
  } else if (run.state.is("platform.emulated")) {
    page.paragraph("EMULATED: the figures describe no hardware.", 2);
  }
}

/// The verdicts on one variant: each difference found, the largest first, then a count of the rest.
std::vector<std::string> findings(const model::Run& run, std::vector<figures::Effect> effects) {
  std::ranges::sort(effects, {},
                    [](const figures::Effect& effect) { return effect.judgement.lead().change; });
  std::vector<std::string> lines;
  std::map<stats::Verdict, int> others;
  for (const figures::Effect& effect : effects) {
    const stats::Change cost = effect.judgement.lead();
    if (cost.moved()) {
      const model::Case& item = run.case_of(*effect.series);
      lines.push_back(fmt::format(
          "{} is {}: {} ({}){}", item.short_name(), to_text(cost.verdict),
          text::format_change(cost.change), show_interval(cost),
          item.control
              ? ". No switch should move this control, so the run was probably disturbed; repeat it"
              : ""));
    } else if (const auto& stalls = effect.judgement.stalls) {
      lines.push_back(fmt::format("{} is inconclusive, and has {} stalls",
                                  run.case_of(*effect.series).short_name(),
                                  stalls->grew() ? "more" : "fewer"));
    } else {
      ++others[cost.verdict];
    }
  }
  std::vector<std::string> counts;
  counts.reserve(others.size());
  for (const auto& [verdict, count] : others) {
    counts.push_back(fmt::format("{} {}", count, to_text(verdict)));
  }
  if (!counts.empty()) {
    lines.push_back((lines.empty() ? "no cost shown: " : "the rest: ") + text::join(counts, ", "));
  }
  return lines;
}

/// Reasons that differ only in the switch's name are given as one.
void write_skipped_variants(Page& page, const model::Run& run) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (std::size_t v = 1; v < run.variants.size(); ++v) {
    const auto reason = why_skipped(run, v);
    if (!reason) continue;
    const std::string switches = switches_of(run.variants[v]);
    by_reason[text::replace_all(*reason, switches, "the switch")].push_back(
        fmt::format("{} ({})", run.variants[v].name, switches));
  }
  for (const auto& [reason, names] : by_reason)
    page.field("Not measured", fmt::format("{}: {}", text::listed(names), reason));
}

void write_costs(Page& page, const model::Run& run, const std::vector<figures::Effect>& effects) {
  if (run.variants.size() < 2) return;
  const std::vector<std::size_t> measured = measured_variants(run);
  page.heading(
      measured.empty()
          ? "Mitigations that a program can switch on for itself"
          : fmt::format("What each switch costs: change in speed against {} (95% interval)",
                        run.variants.front().name));
  for (const std::size_t v : measured) {
    std::vector<figures::Effect> own = effects;
    std::erase_if(own,
                  [&](const figures::Effect& effect) { return effect.series->variant_index != v; });
    std::vector<std::string> lines = findings(run, own);
    if (lines.empty()) {
      const auto first = std::ranges::find(run.series, v, &model::Series::variant_index);
      const bool explained = first != run.series.end() && first->status() != model::Status::ok;
      lines = {"not measured: " +
               (explained ? first->reason() : "no case ran under both variants")};
    }
    page.paragraph(fmt::format("{} ({})", run.variants[v].name, switches_of(run.variants[v])), 2);
    for (const std::string& line : lines) page.paragraph(line, 4);
  }
  write_skipped_variants(page, run);
}

std::string variant_cell(const model::Run& run, const model::Series* series,
                         const std::vector<figures::Effect>& effects) {
  if (series == nullptr) return "";
  const auto effect = std::ranges::find(effects, series, &figures::Effect::series);
  const std::string failed = series->status() == model::Status::failed ? " (failed)" : "";
  if (effect != effects.end()) {
    return fmt::format("{} {:<12}", text::format_change(effect->judgement.lead().change),
                       failed.empty() ? to_text(effect->judgement.verdict) : "(failed)");
  }
  if (series->samples.empty()) return std::string(model::to_text(series->status()));
  return show_figure(figures::value_of(*series), run.case_of(*series).unit) + failed;
}

/// "201 ns ±0.2%", by the further end of its interval.
std::string undisturbed_cell(const model::Run& run, const model::Series* series) {
  if (series == nullptr || !series->sliced) return "";
  const auto figure = figures::undisturbed_of({&run, series});
  if (!figure) return "seldom alone";
  const double reach = std::max(figure->high / figure->value - 1, 1 - figure->low / figure->value);
  return fmt::format("{} ±{:.1f}%", text::format_duration(figure->value),
                     std::max(reach * 100, 0.1));
}

std::string cycles_cell(const model::Run& run, const model::Series* series) {
  const auto figure = series == nullptr ? std::nullopt : figures::cycles_of({&run, series});
  return figure ? text::format_number(figure->value) : "";
}

std::string rate_cell(const model::Run& run, const model::Case& item, const model::Series* series) {
  if (series == nullptr || series->own_figure) return "";
  if (item.unit == "ns" && is_transfer(item, figures::metrics_of(*series)))
    return reading_of(run, *series).text;
  return show_rate(item, figures::value_of(*series));
}

Table cases_table(const model::Run& run, const std::vector<figures::Effect>& effects) {
  Table table{
      {{"Case"}, {run.imported ? "Value" : run.variants.front().name, true}, {"Rate", true}}};
  const bool sliced = std::ranges::any_of(run.series, &model::Series::sliced);
  if (sliced) table.columns.push_back({"Undisturbed", true});
  if (run.level > 0) table.columns.push_back({"Cycles", true});
  const std::vector<std::size_t> variants = measured_variants(run);
  for (const std::size_t v : variants)
    table.columns.push_back({fmt::format("{:<12}", run.variants[v].name), true});
  for (std::size_t c = 0; c < run.cases.size(); ++c) {
    const model::Series* baseline = run.find(c, 0);
    auto& row = table.rows.emplace_back(std::vector{marked_name(run.cases[c]),
                                                    variant_cell(run, baseline, effects),
                                                    rate_cell(run, run.cases[c], baseline)});
    table.titles.push_back(marked_title(run.cases[c], {}, run.cases[c].marks));
    if (sliced) row.push_back(undisturbed_cell(run, baseline));
    if (run.level > 0) row.push_back(cycles_cell(run, baseline));
    for (const std::size_t v : variants) row.push_back(variant_cell(run, run.find(c, v), effects));
  }
  return table;
}

void write_details(Page& page, const model::Run& run) {
  Table table{{{"Case"}, {"Details"}}};
  for (const model::Case& item : run.cases) {
    std::vector<std::string> facts;
    for (const auto& [name, value] : item.details)
      facts.push_back(fmt::format("{} {}", text::replace_all(name, "_", " "), value));
    if (!facts.empty()) table.rows.push_back({item.short_name(), text::join(facts, ", ")});
  }
  if (table.rows.empty()) return;
  page.heading(run.imported ? "What else the file says" : "How the cases ran on this machine");
  page.table(table);
}

void write_drives(Page& page, const model::Run& run) {
  model::Strings by_target;
  for (const model::Case& item : run.cases) {
    const auto target = item.params.find("target");
    if (item.drive.empty() || target == item.params.end()) continue;
    by_target[model::to_text(target->second)] = model::drive_line(item.drive);
  }
  for (const auto& [target, line] : by_target) {
    page.paragraph(
        fmt::format("Drive{}: {}", target == model::kDefaultTarget ? "" : ' ' + target, line), 2);
  }
}

void write_storage(Page& page, const model::Run& run) {
  const Table table = storage_table(run);
  if (table.rows.empty()) return;
  page.heading(
      "Storage: medians, the best pass in MB/s, latency, and CPU time and system calls per I/O");
  write_drives(page, run);
  page.table(table);
}

void write_counters(Page& page, const model::Run& run) {
  const Table table = counters_table(run);
  if (table.rows.empty()) return;
  page.heading("Counters: medians of the trials; percentiles and gaps are over all of them");
  page.table(table);
}

/// Gives each reason for a skip or a failure once, with the cases that it applies to.
void write_errors(Page& page, const model::Run& run) {
  std::map<std::pair<model::Status, std::string>, std::vector<const model::Series*>> by_reason;
  for (const model::Series& series : run.series) {
    if (series.status() == model::Status::ok) continue;
    if (series.reason() != why_skipped(run, series.variant_index))
      by_reason[{series.status(), series.reason()}].push_back(&series);
  }
  if (!by_reason.empty()) page.heading("Skipped or failed");
  for (const auto& [why, all] : by_reason) {
    std::vector<std::string> names;
    for (std::size_t v = 0; v < run.variants.size(); ++v) {
      const auto count = std::ranges::count(all, v, &model::Series::variant_index);
      if (count > 2 && count == std::ranges::count(run.series, v, &model::Series::variant_index)) {
        names.push_back("every case under " + run.variants[v].name);
        continue;
      }
      for (const model::Series* series : all) {
        if (series->variant_index != v) continue;
        names.push_back(
            fmt::format("{} ({})", run.case_of(*series).short_name(), run.variants[v].name));
      }
    }
    page.field(std::string(model::to_text(why.first)), text::join(names, ", ") + ": " + why.second);
  }
}

}  // namespace

std::optional<std::string> why_skipped(const model::Run& run, std::size_t variant_index) {
  std::map<std::string, int> reasons;
  for (const model::Series& series : run.series) {
    if (series.variant_index != variant_index) continue;
    if (!series.samples.empty()) return std::nullopt;
    if (series.status() == model::Status::skipped) ++reasons[series.reason()];
  }
  if (variant_index == 0 || reasons.empty()) return std::nullopt;
  return std::ranges::max_element(reasons, {}, [](const auto& one) { return one.second; })->first;
}

void write_run(Page& page, const model::Run& run, const std::vector<NextStep>& next) {
  const std::vector<figures::Effect> effects = figures::effects_of(run);
  write_title(page, run);
  write_state_summary(page, run.state);
  write_prices(page, run);
  write_costs(page, run, effects);
  if (!next.empty()) {
    page.heading("Result");
    page.literal("Saved in", run.file.empty() ? "nowhere; see the warnings" : run.file);
    page.heading("What to do next");
    for (const NextStep& step : next) {
      page.field(step.label, step.purpose);
      for (const std::string& command : step.commands) page.literal("", command);
    }
  }
  if (run.imported || std::ranges::any_of(run.series, &model::Series::own_figure)) {
    page.heading(run.imported ? "Cases"
                              : "Cases: the median of each one's own figure, or of its time");
  } else {
    page.heading("Cases: median time of one operation");
  }
  page.table(cases_table(run, effects));
  if (std::ranges::any_of(run.series, &model::Series::sliced))
    page.paragraph("Undisturbed is the time in the moments when the case had its core to itself.",
                   2);
  write_over_time(page, run);
  write_details(page, run);
  write_storage(page, run);
  write_counters(page, run);
  write_errors(page, run);
  page.warnings(run.warnings);
}

}  // namespace mitibench::report
