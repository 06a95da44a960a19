#include "report/words/over_time.h"

#include <fmt/format.h>

#include "figures/interruptions.h"
#include "figures/metrics.h"
#include "figures/sustained.h"
#include "report/words/figures.h"
#include "text/units.h"

namespace mitibench::report {
namespace {

std::string sustained_sentence(const model::Case& item, const std::string& name,
                               const figures::Sustained& found) {
  const std::string burst = show_rate(item, found.burst_ns);
  const std::string plateau = show_rate(item, found.plateau_ns);
  if (!found.drop_after_ns) {
    return fmt::format("{} began at {} and ended at {}, with no clear drop in {}.", name, burst,
                       plateau, text::format_duration(found.duration_ns));
  }
  return fmt::format("{} began at {}. After {} its speed dropped by {:.0f}%, to {}.", name, burst,
                     text::format_duration(*found.drop_after_ns), -found.change() * 100, plateau);
}

/// "dropped by 48% after 20.0 s".
std::string drop_words(const figures::SustainedSide& side) {
  if (side.drops == 0) return "had no clear drop";
  const std::string words = fmt::format("dropped by {:.0f}% after {}", -side.change * 100,
                                        text::format_duration(side.drop_after_ns));
  return side.drops == side.runs
             ? words
             : fmt::format("{} in {} of its {} runs", words, side.drops, side.runs);
}

std::string interruption_words(const figures::Interruptions& seen) {
  if (seen.per_s == 0) return "was never interrupted";
  return fmt::format("was interrupted {} times a second, for {:.2f}% of the time and {} at most",
                     text::format_number(seen.per_s), seen.share * 100,
                     text::format_duration(seen.longest_ns));
}

}  // namespace

std::vector<std::string> over_time_sentences(const model::Run& run, bool by_title) {
  std::vector<std::string> sentences;
  for (const model::Series& series : run.series) {
    const model::Case& item = run.case_of(series);
    const std::string& name = by_title ? item.title_or_name() : item.name;
    if (const auto found = figures::sustained_of(series))
      sentences.push_back(sustained_sentence(item, name, *found));
    if (const auto seen = figures::interruptions_in(figures::metrics_of(series))) {
      const std::string variant =
          series.variant_index == 0 ? "" : fmt::format(" ({})", run.variant_of(series).name);
      sentences.push_back(fmt::format("{}{} {}.", name, variant, interruption_words(*seen)));
    }
  }
  return sentences;
}

void write_over_time(Page& page, const model::Run& run) {
  const std::vector<std::string> sentences = over_time_sentences(run, false);
  if (!sentences.empty()) page.heading("Over time");
  for (const std::string& sentence : sentences) page.paragraph(sentence, 2);
}

std::vector<std::string> over_time_remarks(const compare::Row& row, const std::string& name) {
  std::vector<std::string> remarks;
  const figures::SustainedSide before = figures::sustained_of(row.match.before);
  const figures::SustainedSide after = figures::sustained_of(row.match.after);
  if (before.runs > 0 && after.runs > 0 && before.drops + after.drops > 0) {
    remarks.push_back(fmt::format("In {}, the speed of {} {}. In the baseline it {}.", row.side,
                                  name, drop_words(after), drop_words(before)));
  }
  if (row.interruptions_differ) {
    remarks.push_back(
        fmt::format("In {}, {} {}. In the baseline it {}.", row.side, name,
                    interruption_words(figures::interruptions_in(row.metrics_after).value()),
                    interruption_words(figures::interruptions_in(row.metrics_before).value())));
  }
  return remarks;
}

}  // namespace mitibench::report
