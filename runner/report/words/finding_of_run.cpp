// The finding of a single run: what its switches cost, and what the mitigations that are on do.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "figures/effects.h"
#include "report/terminal/prices.h"
#include "report/words/figures.h"
#include "report/words/movements.h"
#include "report/words/names.h"
#include "report/words/section_finding.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

/// ", and at most 3%", if every loss has a limit.
std::string bound_in(const std::vector<Movement>& movements) {
  double most = 0;
  for (const Movement& movement : movements) {
    if (!movement.possible_loss) return "";
    most = std::max(most, *movement.possible_loss);
  }
  return fmt::format(", and at most {:.0f}%", std::floor(most * 100) + 1);
}

void add_switch_sentences(const model::Run& run, Finding& finding) {
  std::map<std::size_t, std::vector<Movement>> by_variant;
  for (const auto& [series, judgement] : figures::effects_of(run)) {
    const auto interval =
        judgement.vetoes.empty() ? judgement.lead().useful_interval() : std::nullopt;
    by_variant[series->variant_index].push_back(
        {&run.case_of(*series), "", judgement.lead(), stats::kDefaultMargin,
         interval ? std::optional(-interval->low) : std::nullopt});
  }
  for (const auto& [index, movements] : by_variant) {
    const MovementWords words = movement_words(movements);
    const std::string protection =
        fmt::format("{} (“{}”)", protection_of(run.variants[index]), run.variants[index].name);
    finding.moved.push_back(
        words.applications.empty()
            ? fmt::format("Giving a program {} {}.", protection,
                          words.proved.empty() ? "had no proved cost" + bound_in(movements)
                                               : "made " + words.proved)
            : std::string(text::trim(fmt::format("With {}, {}. {}", protection, words.applications,
                                                 worst_cases_sentence(words)))));
  }
}

/// Nanoseconds mean little to most readers, so a price is set against the work that it slows.
std::string price_sentence(const model::Run& run) {
  std::vector<std::string> titles;
  double entry_ns = 0;
  double share = 0;
  for (const figures::Price& price : figures::prices_of(run)) {
    if (!price.figures || !is_above_zero(*price.figures)) continue;
    titles.push_back(title_of(price));
    if (!price.figures->share_of_system_call) continue;
    entry_ns += price.figures->ns;
    share += price.figures->share_of_system_call.value();
  }
  if (entry_ns > 0) {
    return fmt::format(
        "The mitigations that are always on take at least {:.0f}% of an empty system call. A "
        "program loses 1% to that at {} calls a second.",
        share * 100, text::trim(text::format_scaled(1e7 / entry_ns, "")));
  }
  if (titles.empty()) return "";
  return fmt::format("The mitigations that are always on ({}) cost time only inside the kernel.",
                     text::listed(titles, 3));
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

Finding finding_of(const model::Run& run) {
  Finding finding{"What mitigations cost" + on_machines({&run})};
  if (!run.imported)
    finding.next_step = "To learn what a BIOS update costs, run this before you install it:";
  add_switch_sentences(run, finding);
  add(finding.context, {price_sentence(run)});
  if (!finding.text().empty()) return finding;
  finding.title =
      (run.imported ? "Figures from " + run.tool : "Measurements") + on_machines({&run});
  finding.remarks = {figures_sentence(run)};
  return finding;
}

}  // namespace mitibench::report
