// The finding of a single run: what its switches cost, and what the mitigations that are on do.
#include <fmt/format.h>

#include <algorithm>

#include "figures/effects.h"
#include "report/text/figures.h"
#include "report/text/movements.h"
#include "report/text/names.h"
#include "report/text/prices.h"
#include "report/text/summary.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

void add_switch_sentences(const model::Run& run, std::vector<std::string>& sentences) {
  std::map<std::size_t, std::vector<Movement>> by_variant;
  for (const auto& [series, judgement] : figures::effects_of(run))
    by_variant[series->variant_index].push_back({&run.case_of(*series), "", judgement.lead()});
  for (const auto& [index, movements] : by_variant) {
    const MovementWords words = movement_words(movements);
    const std::string& proved = words.proved;
    if (!words.applications.empty()) {
      sentences.push_back(fmt::format("With {} (“{}”), {}.{}", protection_of(run.variants[index]),
                                      run.variants[index].name, words.applications,
                                      worst_cases_sentence(words)));
      continue;
    }
    sentences.push_back(fmt::format("Giving a program {} (“{}”) {}.",
                                    protection_of(run.variants[index]), run.variants[index].name,
                                    proved.empty() ? "had no proved cost" : "made " + proved));
  }
}

void add_price_sentence(const model::Run& run, std::vector<std::string>& sentences) {
  std::vector<std::string> parts;
  for (const figures::Price& price : figures::prices_of(run)) {
    if (!price.figures || !is_above_zero(*price.figures) || parts.size() == 3) continue;
    parts.push_back(fmt::format("{:.1f} ns for each {} ({})", price.figures->ns,
                                price.mechanism.row().event, title_of(price)));
  }
  if (!parts.empty())
    sentences.push_back("The mitigations that are always on cost, among others, " +
                        text::listed(parts) + '.');
}

std::string figures_sentence(const model::Run& run) {
  std::vector<std::string> parts;
  for (const model::Series& series : run.series) {
    const model::Case& item = run.case_of(series);
    if (series.samples.empty() || series.variant_index > 0 ||
        (item.control && run.cases.size() > 2))
      continue;
    parts.push_back(fmt::format("{} for “{}”", reading_of(run, series).text, item.title_or_name()));
  }
  if (parts.empty()) return "No test gave a figure.";
  return fmt::format("{} measured {}.", run.imported ? run.tool : "This run",
                     text::listed(parts, 3));
}

}  // namespace

Summary summary_of(const model::Run& run) {
  std::vector<std::string> sentences;
  add_switch_sentences(run, sentences);
  add_price_sentence(run, sentences);
  const std::string machine = machines_in_words({&run});
  const std::string place = machine.empty() ? "" : " on " + machine;
  if (!sentences.empty()) return {"What mitigations cost" + place, text::join(sentences, " ")};
  return {(run.imported ? "Figures from " + run.tool : "Measurements") + place,
          figures_sentence(run)};
}

}  // namespace mitibench::report
