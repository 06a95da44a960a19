#include "compare/matching.h"

#include "model/power.h"

#include <algorithm>

namespace mitibench::compare {
namespace {

struct Identity {
  std::string workload;
  int revision = 0;
  std::string unit;
  model::Params params;
  std::set<std::string> mitigate;
  bool bundled = false;
  bool higher_is_better = false;

  bool operator<(const Identity& other) const {
    return std::tie(workload, revision, unit, params, mitigate, bundled, higher_is_better) <
           std::tie(other.workload, other.revision, other.unit, other.params, other.mitigate,
                    other.bundled, other.higher_is_better);
  }
};

/// The parameters that say what a case measures. `older` has the values for those that it predates.
model::Params identifying_params(const model::Case& item, const model::Params& older) {
  model::Params params = item.params;
  params.insert(older.begin(), older.end());
  // Without these, a command gives the figure that it would give with them, or none at all.
  for (const auto& [name, implied] : {std::pair{"pick", "first"}, {"decimal_mark", "point"}}) {
    const auto given = params.find(name);
    if (item.workload == "command" && given != params.end() &&
        model::to_text(given->second) == implied)
      given->second = std::string();
  }
  return params;
}

/// A memory case's parameters without the page size, which the system's settings decide.
model::Params without_page_size(const model::Case& item, model::Params params) {
  if (item.bundled && item.family() == "memory") params.erase("page_size");
  return params;
}

/// Works out what identifies a case. That depends on the pairing's other cases: a newer run may
/// declare a parameter's older value, and an import may leave parameters out.
class Identifier {
 public:
  explicit Identifier(const Pairing& pairing) {
    std::map<std::string, std::set<const Runs*>> measured_by_us;
    for (const Runs* runs : {&pairing.before, &pairing.after}) {
      for (const model::Run* run : *runs) {
        std::set<std::pair<std::string, model::Params>> in_this_run;
        for (const model::Case& item : run->cases) {
          learn(item, run->imported);
          if (item.params.contains("page_size")) {
            const std::pair work(item.workload, without_page_size(item, item.params));
            if (!in_this_run.insert(work).second) told_apart_by_page_size_.insert(work);
          }
          if (!run->imported) measured_by_us[item.workload].insert(runs);
        }
      }
    }
    // If mitibench measured a workload on both sides, all of its parameters count, even where an
    // import states fewer.
    for (const auto& [workload, sides] : measured_by_us) {
      if (sides.size() == 2) stated_.erase(workload);
    }
  }

  Identity operator()(const SeriesRef& seen) const {
    const model::Case& item = seen.item();
    const auto older = older_.find({item.workload, item.revision});
    Identity identity{item.workload,
                      item.revision,
                      item.unit,
                      identifying_params(item, older == older_.end() ? item.older : older->second),
                      seen.variant().mitigate,
                      item.bundled,
                      item.higher_is_better};
    if (item.params.contains("page_size") &&
        !told_apart_by_page_size_.contains({item.workload, without_page_size(item, item.params)}))
      identity.params = without_page_size(item, identity.params);
    if (const auto stated = stated_.find(item.workload); stated != stated_.end()) {
      identity.revision = 0;
      std::erase_if(identity.params,
                    [&](const auto& param) { return !stated->second.contains(param.first); });
    }
    return identity;
  }

 private:
  void learn(const model::Case& item, bool imported) {
    if (!item.older.empty())
      older_[{item.workload, item.revision}].insert(item.older.begin(), item.older.end());
    if (!imported) return;
    model::Params& stated = stated_.try_emplace(item.workload, item.params).first->second;
    std::erase_if(stated, [&](const auto& param) { return !item.params.contains(param.first); });
  }

  std::map<std::pair<std::string, int>, model::Params> older_;
  /// The work that some run does on several sizes of page.
  std::set<std::pair<std::string, model::Params>> told_apart_by_page_size_;
  std::map<std::string, model::Params> stated_;  ///< by workload: what every imported case states
};

struct Candidate {
  Identity identity;
  Match all;                          ///< with or without good trials
  model::Params left_out = {};        ///< what some of its cases state beyond the identity
  std::optional<Gap> ambiguity = {};  ///< why its cases are not all the same work
};

/// A parameter that some import leaves out still tells apart the cases that do state it.
void check_left_out(Candidate& candidate, const model::Case& item) {
  for (const auto& [name, value] : item.params) {
    if (candidate.identity.revision > 0 || candidate.identity.params.contains(name)) continue;
    const model::Value& earlier = candidate.left_out.try_emplace(name, value).first->second;
    if (earlier != value) {
      candidate.ambiguity = {.kind = Gap::Kind::mixed_values,
                             .contrasts = {{name, model::to_text(earlier), model::to_text(value)}}};
    }
  }
}

void add_series(Candidate& candidate, const SeriesRef& series, bool later) {
  auto& seen = later ? candidate.all.after : candidate.all.before;
  if (!candidate.ambiguity) check_left_out(candidate, series.item());
  if (!seen.empty() && seen.back().run == series.run)
    candidate.ambiguity = Gap{Gap::Kind::several_fit};
  seen.push_back(series);
  candidate.all.some_failed |= series.series->status() == model::Status::failed;
}

std::vector<Candidate> gather(const Pairing& pairing) {
  const Identifier identify(pairing);
  std::vector<Candidate> candidates;
  std::map<Identity, std::size_t> indexes;
  for (const bool later : {false, true}) {
    for (const model::Run* run : later ? pairing.after : pairing.before) {
      for (const model::Series& series : run->series) {
        const auto [index, added] =
            indexes.try_emplace(identify({run, &series}), candidates.size());
        if (added) candidates.push_back({index->first});
        add_series(candidates[index->second], {run, &series}, later);
      }
    }
  }
  return candidates;
}

std::vector<Contrast> contrasts(const Identity& one, const Identity& other) {
  std::vector<Contrast> found;
  if (one.revision != other.revision)
    found.push_back({"revision", std::to_string(one.revision), std::to_string(other.revision)});
  const auto author = [](const Identity& identity) {
    return identity.bundled ? "mitibench" : "another";
  };
  if (one.bundled != other.bundled) found.push_back({"the author", author(one), author(other)});
  if (one.unit != other.unit) found.push_back({"unit", one.unit, other.unit});
  if (one.unit == other.unit && one.higher_is_better != other.higher_is_better) {
    found.push_back({"the better direction", one.higher_is_better ? "higher" : "lower",
                     other.higher_is_better ? "higher" : "lower"});
  }
  model::Params names = one.params;
  names.insert(other.params.begin(), other.params.end());
  for (const auto& [name, any] : names) {
    const model::Value ours = one.params.contains(name) ? one.params.at(name) : model::Value();
    const model::Value theirs =
        other.params.contains(name) ? other.params.at(name) : model::Value();
    if (ours != theirs) found.push_back({name, model::to_text(ours), model::to_text(theirs)});
  }
  return found;
}

/// The gap of a case that the side `lacking` does not have. `others` are the unmatched cases of the
/// same workload, of which the nearest is named.
Gap absence(const Candidate& lone, const std::vector<const Candidate*>& others,
            const std::string& lacking) {
  std::vector<Contrast> nearest;
  for (const Candidate* other : others) {
    if (other->all.before.empty() == lone.all.before.empty() ||
        other->identity.mitigate != lone.identity.mitigate) {
      continue;
    }
    auto found = contrasts(lone.identity, other->identity);
    if (nearest.empty() || found.size() < nearest.size()) nearest = std::move(found);
  }
  return {Gap::Kind::not_measured, lacking, nearest};
}

/// Adds a gap if runs of the same profile or tool lack the case, as after a crash part-way.
void note_absent_runs(const std::vector<SeriesRef>& seen, const Runs& runs, const std::string& side,
                      std::vector<Gap>& gaps) {
  if (seen.empty()) return;
  const model::Run& first = *seen.front().run;
  // Other tools' files that have no case in common are different tests, and not repetitions.
  const auto shares_a_case = [&](const model::Run* run) {
    return std::ranges::count(seen, run, &SeriesRef::run) > 0 ||
           std::ranges::find_first_of(run->cases, first.cases, {}, &model::Case::name,
                                      &model::Case::name) != run->cases.end();
  };
  const auto alike = std::ranges::count_if(runs, [&](const model::Run* run) {
    return run->profile_name == first.profile_name &&
           (!first.imported || (run->tool == first.tool && shares_a_case(run)));
  });
  if (std::ssize(seen) < alike)
    gaps.push_back(
        {Gap::Kind::some_runs_lack, side, {}, seen.size(), static_cast<std::size_t>(alike)});
}

/// Adds a gap if a finished run has fewer trials than it made rounds, as when lines of its file
/// were lost. A series that failed or was skipped has a gap of its own.
void note_lost_trials(const std::vector<SeriesRef>& seen, const std::string& side,
                      std::vector<Gap>& gaps) {
  for (const SeriesRef& one : seen) {
    const model::Run* run = one.run;
    const model::Series* series = one.series;
    const auto rounds = run->case_of(*series).sustained
                            ? model::kPlateauTrials
                            : static_cast<std::size_t>(std::min(run->rounds, run->rounds_made()));
    const std::size_t trials = series->samples.size() + series->errors.size();
    if (run->imported || !run->complete || series->status() != model::Status::ok ||
        trials >= rounds)
      continue;
    gaps.push_back({Gap::Kind::trials_gone, side, {}, trials, rounds});
    return;
  }
}

/// Removes the series that have no figure, and adds a gap if any series has a trial that went
/// wrong.
void drop_empty_series(std::vector<SeriesRef>& seen, const std::string& side,
                       std::vector<Gap>& gaps) {
  const auto is_bad = [](const SeriesRef& one) {
    return one.series->status() != model::Status::ok;
  };
  const auto bad = std::ranges::find_if(seen, is_bad);
  if (bad == seen.end()) return;
  const auto count = static_cast<std::size_t>(std::ranges::count_if(seen, is_bad));
  gaps.push_back({Gap::Kind::bad_trials, side, {}, count, seen.size(), bad->series});
  std::erase_if(seen, [](const SeriesRef& one) { return one.series->samples.empty(); });
}

bool lacks_hardware_on_both_sides(const Match& match) {
  const auto lacks_it = [](const SeriesRef& seen) {
    return model::needs_special_hardware(seen.item().workload) && !seen.series->errors.empty() &&
           seen.series->status() == model::Status::skipped;
  };
  return !match.before.empty() && !match.after.empty() &&
         std::ranges::all_of(match.before, lacks_it) && std::ranges::all_of(match.after, lacks_it);
}

/// A release may add cases to a bundled profile. The runs of an earlier one are not at fault.
bool was_added_to_profile(const Match& match, const Runs& before) {
  return match.before.empty() && std::ranges::all_of(before, [&](const model::Run* run) {
           const model::Run& later = *match.after.front().run;
           return !run->imported && run->tool != later.tool &&
                  run->profile_name == later.profile_name &&
                  model::is_bundled_family(match.after.front().item().family());
         });
}

/// They are kept only if the side has no others.
void drop_disturbed_series(std::vector<SeriesRef>& seen) {
  const auto is_disturbed = [](const SeriesRef& one) {
    return one.item().marks.contains(std::string(model::kDisturbed));
  };
  if (!std::ranges::all_of(seen, is_disturbed)) std::erase_if(seen, is_disturbed);
}

bool has_failed(const SeriesRef& seen) {
  return seen.series->status() == model::Status::failed;
}

/// A case that fails before it is planned has another identity, so it is looked for by its name.
bool fails_in(const Runs& runs, const SeriesRef& wanted) {
  return std::ranges::any_of(runs, [&](const model::Run* run) {
    return std::ranges::any_of(run->series, [&](const model::Series& series) {
      const SeriesRef seen{run, &series};
      return has_failed(seen) && seen.item().name == wanted.item().name &&
             seen.variant().mitigate == wanted.variant().mitigate;
    });
  });
}

/// `all` has every series of one case, and `measured` only those that have a figure.
Lack lack_of(const Match& all, const Match& measured, const Pairing& pairing) {
  const bool failed_before = std::ranges::any_of(all.before, has_failed);
  if (measured.before.empty()) return failed_before ? Lack::doubt : Lack::nothing;
  const bool fails_now = std::ranges::any_of(all.after, has_failed) ||
                         (all.after.empty() && fails_in(pairing.after, all.before.front()));
  if (fails_now && (!failed_before || measured.after.empty())) return Lack::broken;
  return measured.after.empty() ? Lack::gone : Lack::doubt;
}

}  // namespace

bool is_built_in_control(const model::Case& item) {
  const auto threads = item.params.find("threads");
  const bool one_thread = threads == item.params.end() || model::to_text(threads->second) == "1";
  return item.workload == model::kClock || (item.workload == model::kInteger && one_thread);
}

bool is_same_work(const model::Case& one, const model::Case& other) {
  return one.workload == other.workload && one.revision == other.revision &&
         identifying_params(one, other.older) == identifying_params(other, one.older);
}

std::vector<Match> match_cases(const Pairing& pairing, std::vector<Unmatched>& unmatched) {
  const std::vector<Candidate> candidates = gather(pairing);
  std::map<std::string, std::vector<const Candidate*>> lone_by_workload;
  for (const Candidate& candidate : candidates) {
    if (candidate.all.before.empty() || candidate.all.after.empty()) {
      lone_by_workload[candidate.identity.workload].push_back(&candidate);
    }
  }

  std::vector<Match> matches;
  for (const Candidate& candidate : candidates) {
    Match match = candidate.all;
    const SeriesRef first = match.before.empty() ? match.after.front() : match.before.front();
    std::vector<Gap> gaps;
    if (match.before.empty() || match.after.empty()) {
      gaps.push_back(absence(candidate, lone_by_workload[candidate.identity.workload],
                             match.before.empty() ? pairing.against : pairing.side));
    } else if (candidate.ambiguity) {
      gaps.push_back(*candidate.ambiguity);
    }
    note_absent_runs(match.before, pairing.before, pairing.against, gaps);
    note_absent_runs(match.after, pairing.after, pairing.side, gaps);
    note_lost_trials(match.before, pairing.against, gaps);
    note_lost_trials(match.after, pairing.side, gaps);
    match.trials_gone = std::ranges::count(gaps, Gap::Kind::trials_gone, &Gap::kind) > 0;
    drop_empty_series(match.before, pairing.against, gaps);
    drop_empty_series(match.after, pairing.side, gaps);
    drop_disturbed_series(match.before);
    drop_disturbed_series(match.after);
    const bool usable = !match.before.empty() && !match.after.empty() && !candidate.ambiguity;
    if (!gaps.empty()) {
      unmatched.push_back(
          {first.item().name, first.variant().name, pairing.side, pairing.machine, gaps, usable,
           lacks_hardware_on_both_sides(candidate.all) || model::is_power(first.item()) ||
               was_added_to_profile(candidate.all, pairing.before),
           &first.item(), pairing.against, lack_of(candidate.all, match, pairing)});
    }
    if (usable) matches.push_back(std::move(match));
  }
  return matches;
}

}  // namespace mitibench::compare
