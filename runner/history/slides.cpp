#include "history/slides.h"

#include <algorithm>
#include <cmath>

#include "compare/step.h"
#include "figures/validity.h"
#include "model/power.h"
#include "text/parallel.h"

namespace mitibench::history {
namespace {

/// A proved step of more than this many margins is no part of a slide.
constexpr double kMarginsInSmallStep = 2;

/// Periods of one machine in which a case took only small steps.
struct Stretch {
  const Period* first = nullptr;
  const Period* last = nullptr;
  std::size_t steps = 0;
  double largest_step = 0;  ///< of those that were proved
  bool has_gap = false;     ///< some step could not be compared
};

using Stretches = std::multimap<figures::SeriesRef, Stretch, figures::ByWork>;

/// The cases and variants that were measured in a period, each with its row in the period's entry.
std::map<figures::SeriesRef, const compare::Row*, figures::ByWork> work_in(
    const Period& period, const compare::Judging& judging) {
  std::map<figures::SeriesRef, const compare::Row*, figures::ByWork> work;
  for (const model::Run* run : period.runs) {
    if (figures::is_spoiled(run)) return {};
    for (const model::Series& series : run->series) {
      if (!series.samples.empty() && judging.covers(run->case_of(series)) &&
          !model::is_power(run->case_of(series)))
        work.try_emplace({run, &series}, nullptr);
    }
  }
  if (period.entry == nullptr) return work;
  for (const compare::Row& row : period.entry->rows) work[row.match.after.front()] = &row;
  return work;
}

/// A period that lacks a case, or is spoiled, is passed over, and does not end that case's stretch.
Stretches stretches_of(const std::vector<Period>& periods, const compare::Judging& judging) {
  Stretches all;
  std::map<figures::SeriesRef, Stretch*, figures::ByWork> open;
  std::size_t steps = 0;
  std::map<const Period*, std::size_t> steps_before;
  for (const Period& period : periods) {
    if (period.entry != nullptr && period.entry->against != period.version) ++steps;
    steps_before[&period] = steps;
    for (const auto& [work, row] : work_in(period, judging)) {
      const double step = row != nullptr && row->lead().moved() ? std::abs(row->lead().change) : 0;
      Stretch*& stretch = open[work];
      if (stretch == nullptr || (step > 0 && step > kMarginsInSmallStep * row->margin)) {
        stretch = &all.emplace(work, Stretch{&period, &period})->second;
        continue;
      }
      *stretch = {stretch->first, &period, steps - steps_before[stretch->first],
                  std::max(stretch->largest_step, step),
                  stretch->has_gap || stretch->last + 1 != &period};
    }
  }
  std::erase_if(all, [](const auto& entry) { return entry.second.steps < 2; });
  return all;
}

/// The cases whose stretches have the same ends, which one comparison judges together.
struct Candidates {
  Stretch ends;
  std::map<figures::SeriesRef, double, figures::ByWork> largest_steps;
};

compare::Trend judge_candidates(const Candidates& candidates, const compare::Judging& judging,
                                double alpha) {
  const Period& first = *candidates.ends.first;
  const Period& last = *candidates.ends.last;
  const compare::Pairing pairing{last.version, first.version, last.runs.front()->machine,
                                 first.runs, last.runs};
  compare::Section section =
      compare::judge_step(compare::match_step(pairing, judging), judging, alpha);
  std::erase_if(section.rows, [&](const compare::Row& row) {
    const auto step = candidates.largest_steps.find(row.match.after.front());
    return step == candidates.largest_steps.end() || !row.lead().moved() ||
           std::abs(row.lead().change) - step->second <= row.margin;
  });
  return {candidates.ends.has_gap ? compare::Trend::Kind::gap : compare::Trend::Kind::slide,
          std::move(section), candidates.ends.steps};
}

}  // namespace

std::vector<compare::Trend> find_slides(const std::vector<std::vector<Period>>& machines,
                                        const compare::Judging& judging, double alpha) {
  std::vector<Candidates> all;
  std::size_t tests = 0;
  for (const std::vector<Period>& periods : machines) {
    std::map<std::tuple<const Period*, const Period*, bool>, Candidates> by_ends;
    for (const auto& [work, stretch] : stretches_of(periods, judging)) {
      Candidates& candidates = by_ends[{stretch.first, stretch.last, stretch.has_gap}];
      candidates.ends = stretch;
      candidates.largest_steps[work] = stretch.largest_step;
      ++tests;
    }
    for (auto& [ends, candidates] : by_ends) all.push_back(std::move(candidates));
  }
  std::vector<compare::Trend> slides(all.size());
  text::in_parallel(all.size(), [&](std::size_t i) {
    slides[i] = judge_candidates(all[i], judging, alpha / static_cast<double>(tests));
  });
  std::erase_if(slides, [](const compare::Trend& slide) { return slide.section.rows.empty(); });
  return slides;
}

}  // namespace mitibench::history
