#include "history/shifts.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "compare/step.h"
#include "figures/figure.h"
#include "figures/readings.h"

namespace mitibench::history {
namespace {

/// Each part needs this many units, so that its own spread shows.
constexpr std::size_t kFewestUnits = 2;
/// Parts are cut again only this many times, which bounds the time that a drifting machine takes.
constexpr int kDeepestCut = 4;

/// The version's boots in order of time, or its runs if it has no more than one known boot.
std::vector<compare::Runs> units_of(const compare::Side& version) {
  const bool by_boot = version.boots() > 1;
  std::vector<compare::Runs> units;
  for (const model::Run* run : version.runs) {
    if (units.empty() || !by_boot || units.back().back()->boot != run->boot) units.emplace_back();
    units.back().push_back(run);
  }
  return units;
}

std::size_t places_to_cut(std::size_t units) {
  return units < 2 * kFewestUnits ? 0 : units - 2 * kFewestUnits + 1;
}

/// The log time of each unit, for one case and variant.
struct Course {
  std::vector<double> logs;
  double margin = 0;
};

/// The log time of each run in a unit, on whole trials and in cycles.
struct UnitLogs {
  std::vector<double> whole;
  std::vector<double> counted;

  void add(const model::Run& run, const model::Series& series) {
    const model::Case& item = run.case_of(series);
    whole.push_back(figures::log_time(item, figures::value_of(series).value()));
    if (const auto trials = figures::counted_trials({&run, &series}))
      counted.push_back((item.workload == model::kClock ? trials->time : trials->cycles).centre);
  }
};

/// A course for each case and variant that every unit has. It is in cycles if every unit counted
/// those, but for the clock's own.
std::vector<Course> courses_of(const std::vector<compare::Runs>& units,
                               const compare::Judging& judging) {
  std::map<figures::SeriesRef, std::map<std::size_t, UnitLogs>, figures::ByWork> found;
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    for (const model::Run* run : units[unit]) {
      for (const model::Series& series : run->series) {
        const model::Case& item = run->case_of(series);
        if (series.samples.empty() || !judging.covers(item)) continue;
        found[{run, &series}][unit].add(*run, series);
      }
    }
  }
  std::vector<Course> courses;
  for (const auto& [seen, by_unit] : found) {
    if (by_unit.size() < units.size()) continue;
    const bool in_cycles =
        std::ranges::none_of(by_unit, [](const auto& unit) { return unit.second.counted.empty(); });
    Course& course = courses.emplace_back(Course{{}, judging.limits_for(seen.item()).margin});
    for (const auto& [unit, logs] : by_unit)
      course.logs.push_back(stats::mean(in_cycles ? logs.counted : logs.whole));
  }
  return courses;
}

struct Cut {
  std::size_t place = 0;  ///< how many units lie before it
  double t = 0;
};

/// The cut with the largest two-sample t, among those at which the means differ by the margin.
Cut best_cut(std::span<const double> logs, double margin) {
  const auto count = static_cast<double>(logs.size());
  const double centre = stats::mean(logs);
  const double total_squares = stats::variance(logs) * (count - 1);
  Cut best;
  double sum = 0;
  for (std::size_t place = 1; place + kFewestUnits <= logs.size(); ++place) {
    sum += logs[place - 1] - centre;
    const auto before = static_cast<double>(place);
    const double weight = 1 / before + 1 / (count - before);
    const double difference = std::abs(sum * weight);
    if (place < kFewestUnits || difference <= margin) continue;
    const double within = std::max(total_squares - difference * difference / weight, 1e-12);
    const double t = difference / std::sqrt(within / (count - 2) * weight);
    if (t > best.t) best = {place, t};
  }
  return best;
}

/// Binary segmentation: the t statistic proposes a cut, and the usual comparison decides on it.
class Search {
 public:
  Search(const compare::Side& version, const compare::Judging& judging, double alpha)
      : version_(version), judging_(judging), alpha_(alpha), units_(units_of(version)) {
    if (places_to_cut(units_.size()) > 0) courses_ = courses_of(units_, judging);
  }

  Shifts run() {
    std::vector<std::size_t> cuts{0};
    cut(0, units_.size(), 0, cuts);
    cuts.push_back(units_.size());
    // A cut was judged against all that follows it. It must also hold between its own two parts.
    Shifts shifts;
    std::size_t start = 0;
    for (std::size_t i = 1; i + 1 < cuts.size(); ++i) {
      compare::Section section = moved_between(start, cuts[i], cuts[i + 1]);
      if (section.rows.empty()) continue;
      shifts.parts.push_back(section.before);
      shifts.sections.push_back(std::move(section));
      start = cuts[i];
    }
    shifts.parts.push_back(runs_in(start, units_.size()));
    return shifts;
  }

 private:
  void cut(std::size_t start, std::size_t end, int depth, std::vector<std::size_t>& cuts) const {
    const std::size_t count = end - start;
    if (places_to_cut(count) == 0 || depth == kDeepestCut) return;
    Cut best;
    for (const Course& course : courses_) {
      const Cut own = best_cut(std::span(course.logs).subspan(start, count), course.margin);
      if (own.t > best.t) best = own;
    }
    const double least_t =
        stats::t_critical(stats::kThresholds.alpha / static_cast<double>(places_to_cut(count)),
                          static_cast<double>(count - 2));
    const std::size_t place = start + best.place;
    if (best.t < least_t || moved_between(start, place, end).rows.empty()) return;
    cut(start, place, depth + 1, cuts);
    cuts.push_back(place);
    cut(place, end, depth + 1, cuts);
  }

  [[nodiscard]] compare::Runs runs_in(std::size_t start, std::size_t end) const {
    compare::Runs runs;
    for (const compare::Runs& unit : std::span(units_).subspan(start, end - start))
      runs.insert(runs.end(), unit.begin(), unit.end());
    return runs;
  }

  [[nodiscard]] compare::Section moved_between(std::size_t start, std::size_t place,
                                               std::size_t end) const {
    const compare::Pairing pairing{version_.name, version_.name, version_.runs.front()->machine,
                                   runs_in(start, place), runs_in(place, end)};
    compare::Section section =
        compare::judge_step(compare::match_step(pairing, judging_), judging_, alpha_);
    std::erase_if(section.rows, [](const compare::Row& row) {
      return !row.lead().moved() || std::abs(row.lead().change) <= row.margin;
    });
    return section;
  }

  const compare::Side& version_;
  const compare::Judging& judging_;
  double alpha_;
  std::vector<compare::Runs> units_;
  std::vector<Course> courses_;
};

}  // namespace

std::size_t shift_tests(const compare::Side& version) {
  return version.runs.front()->series.size() * places_to_cut(units_of(version).size());
}

Shifts find_shifts(const compare::Side& version, const compare::Judging& judging, double alpha) {
  return Search(version, judging, alpha).run();
}

}  // namespace mitibench::history
