#include "run/stopping.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "figures/figure.h"
#include "model/profile.h"
#include "model/titles.h"
#include "text/strings.h"

namespace mitibench::run {
namespace {

/// An interval needs two trials, so max_time never cuts a run shorter than this.
constexpr int kFewestRounds = 2;

/// Fewer trials can agree by luck.
constexpr std::size_t kFewestToStop = 6;

bool is_known(const model::Run& run, const model::Series& series, double precision) {
  const auto figure =
      series.sliced ? figures::cycles_of({&run, &series}) : figures::median_of({&run, &series});
  return figure && figure->trials >= kFewestToStop &&
         std::log(figure->high / figure->low) / 2 <= precision;
}

/// The imprecise cases. The controls join any that use the CPU, since a net change pairs each trial
/// with the control's from the same round.
std::vector<std::size_t> cases_to_refine(const model::Run& run) {
  std::vector<std::size_t> cases = imprecise_cases(run);
  if (std::ranges::all_of(cases, [&](std::size_t c) { return run.cases[c].device_bound; }))
    return cases;
  for (std::size_t c = 0; c < run.cases.size(); ++c) {
    if (run.cases[c].control && std::ranges::count(cases, c) == 0) cases.push_back(c);
  }
  return cases;
}

/// "syscall.null and switch.thread", or "9 cases" if they are many.
std::string named_cases(const std::vector<std::string>& names) {
  return names.size() > 3 ? text::counted(names.size(), "case") : text::listed(names);
}

}  // namespace

std::vector<std::size_t> imprecise_cases(const model::Run& run) {
  std::vector<std::size_t> cases;
  for (const model::Series& series : run.series) {
    const std::size_t c = series.case_index;
    const auto precision = c < run.precisions.size() ? run.precisions[c] : std::nullopt;
    if (!precision || series.status() != model::Status::ok || is_known(run, series, *precision))
      continue;
    if (cases.empty() || cases.back() != c) cases.push_back(c);
  }
  return cases;
}

NextRound next_round(const model::Run& run, int rounds_made, double elapsed_ns,
                     const std::vector<double>& case_ns) {
  std::vector<std::size_t> cases(case_ns.size());
  std::iota(cases.begin(), cases.end(), 0);
  if (rounds_made >= run.rounds) {
    if (run.precisions.empty()) return model::StopReason::rounds;
    cases = cases_to_refine(run);
    if (cases.empty()) return model::StopReason::precision;
    if (rounds_made >= run.max_rounds.value_or(model::kMaxRounds)) return model::StopReason::rounds;
  }
  double end_ns = elapsed_ns;
  for (const std::size_t c : cases) end_ns += case_ns.at(c);
  const bool may_stop = rounds_made >= std::min(run.rounds, kFewestRounds);
  if (may_stop && run.max_time_ns && end_ns > *run.max_time_ns) return model::StopReason::time;
  return cases;
}

std::vector<model::Warning> stopping_warnings(const model::Run& run) {
  if (!run.stop) return {};
  if (run.stop->rounds < run.rounds) {
    return {
        {"out_of_time",
         fmt::format("The time ran out after {} of the {} rounds.", run.stop->rounds, run.rounds),
         "Allow more with --max-time."}};
  }
  std::vector<std::string> never_calm;
  std::vector<std::string> imprecise;
  for (const std::size_t c : imprecise_cases(run)) {
    const bool lacks_figure = std::ranges::any_of(run.series, [&](const model::Series& series) {
      return series.case_index == c && series.sliced && !figures::cycles_of({&run, &series});
    });
    (lacks_figure ? never_calm : imprecise).push_back(short_name_of(run.cases[c]));
  }
  std::vector<model::Warning> warnings;
  if (!never_calm.empty()) {
    warnings.push_back(
        {"never_calm",
         fmt::format(
             "The time ran out before the core had been free of other work for long enough, so "
             "no cycles were counted for {}, and only large changes will show there.",
             named_cases(never_calm)),
         "Close other programs and run again, or allow more time with --max-time."});
  }
  if (!imprecise.empty() && run.stop->reason == model::StopReason::rounds) {
    warnings.push_back(
        {"imprecise",
         fmt::format(
             "The run ended after {} rounds, before {} reached the precision that was asked for.",
             run.stop->rounds, named_cases(imprecise)),
         "Ask for more with --rounds, or accept wider intervals there."});
  } else if (!imprecise.empty()) {
    warnings.push_back(
        {"imprecise",
         fmt::format("The time ran out before {} reached the precision that was asked for.",
                     named_cases(imprecise)),
         "Allow more with --max-time, or accept wider intervals there."});
  }
  return warnings;
}

}  // namespace mitibench::run
