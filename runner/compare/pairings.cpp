#include "compare/pairings.h"

#include <algorithm>
#include <numeric>

namespace mitibench::compare {
namespace {

using MachineSides = std::map<std::string, std::vector<Side>>;

Pairing pairing_of(const Side& earlier, const Side& later, const std::string& machine) {
  return {later.name, earlier.name, machine, earlier.runs, later.runs};
}

Unmatched machine_gap(Gap::Kind kind, const std::string& side, const std::string& machine,
                      Lack lack = Lack::doubt) {
  return {.case_name = "*",
          .variant = "*",
          .side = side,
          .machine = machine,
          .gaps = {{kind, side}},
          .lack = lack};
}

const Side* side_named(const std::vector<Side>& sides, const std::string& name) {
  const auto found = std::ranges::find(sides, name, &Side::name);
  return found == sides.end() ? nullptr : &*found;
}

bool some_machine_has_two_sides(const MachineSides& machines) {
  return std::ranges::any_of(machines, [](const auto& entry) { return entry.second.size() > 1; });
}

/// For each side, the index of the first side that it is linked to through the machines that they
/// share. Boards with version strings of their own so get a baseline each.
std::vector<std::size_t> own_baselines(const std::vector<Side>& sides,
                                       const MachineSides& machines) {
  std::vector<std::size_t> first(sides.size());
  std::iota(first.begin(), first.end(), std::size_t{0});
  const auto first_of = [&](const Side& own) {
    return first[side_named(sides, own.name) - sides.data()];
  };
  for (const auto& [machine, own] : machines) {
    for (const Side& side : own) {
      const std::size_t one = first_of(own.front());
      const std::size_t other = first_of(side);
      std::ranges::replace(first, std::max(one, other), std::min(one, other));
    }
  }
  return first;
}

/// Pairs two sides on each machine that has both, or else as they are.
void add_group(const Side& baseline, const Side& later, const MachineSides& machines,
               Pairings& pairings) {
  std::vector<Pairing>& group = pairings.groups.emplace_back();
  std::vector<Unmatched> lone;
  for (const auto& [machine, own] : machines) {
    const Side* before = side_named(own, baseline.name);
    const Side* after = side_named(own, later.name);
    if (before != nullptr && after != nullptr) {
      group.push_back(pairing_of(*before, *after, machine));
    } else if (before != nullptr || after != nullptr) {
      lone.push_back(machine_gap(Gap::Kind::lone_machine, later.name, machine,
                                 before != nullptr ? Lack::gone : Lack::doubt));
    }
  }
  if (group.empty()) {
    group.push_back(pairing_of(baseline, later, ""));
  } else {
    std::ranges::move(lone, std::back_inserter(pairings.missing));
  }
}

Pairings against_first(const std::vector<Side>& sides, const MachineSides& machines) {
  std::vector<std::size_t> baselines(sides.size());
  if (!sides.front().key.empty() && some_machine_has_two_sides(machines))
    baselines = own_baselines(sides, machines);
  Pairings pairings;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    if (baselines[i] != i) {
      add_group(sides[baselines[i]], sides[i], machines, pairings);
    } else if (std::ranges::count(baselines, i) == 1) {
      for (const auto& [machine, own] : machines) {
        if (own.front().name == sides[i].name)
          pairings.missing.push_back(machine_gap(Gap::Kind::lone_machine, sides[i].name, machine));
      }
    }
  }
  return pairings;
}

/// The nearest earlier side with the same setting, or else the one just before. The first side has
/// only itself.
const Side& predecessor_of(const Side& side, const std::vector<Side>& own) {
  for (const Side* earlier = &side; earlier != own.data();) {
    if ((--earlier)->setting() == side.setting()) return *earlier;
  }
  return &side == own.data() ? side : *std::prev(&side);
}

Pairings against_previous(const MachineSides& machines) {
  Pairings pairings;
  for (const auto& [machine, own] : machines) {
    if (own.size() == 1)
      pairings.missing.push_back(machine_gap(Gap::Kind::lone_machine, own.front().name, machine));
    for (std::size_t i = 1; i < own.size(); ++i)
      pairings.groups.push_back({pairing_of(predecessor_of(own[i], own), own[i], machine)});
  }
  return pairings;
}

bool has_version(const std::vector<Side>& own, std::string_view version) {
  return std::ranges::count(own, version, &Side::version) > 0;
}

/// A machine's own last version, unless another machine has gone on from that to one that this
/// machine lacks. It has then not been given the latest.
std::string latest_for(const std::vector<Side>& own, const MachineSides& machines) {
  for (const auto& [machine, other] : machines) {
    if (has_version(other, own.back().version()) && !has_version(own, other.back().version()))
      return std::string(other.back().version());
  }
  return std::string(own.back().version());
}

/// Whether the machine's newest run is of an earlier version, so that either may be the latest.
bool went_back(const std::vector<Side>& own) {
  const Side& newest =
      *std::ranges::max_element(own.rbegin(), own.rend(), {}, [](const Side& side) {
        return std::tie(side.runs.back()->started, side.runs.back()->created_us);
      });
  return !newest.key.empty() && newest.version() != own.back().version();
}

void add_candidate(const Side& candidate, const std::vector<Side>& own, const Side& baseline,
                   Against against, Pairings& pairings) {
  const std::string& machine = own.front().runs.front()->machine;
  const Side* earlier = against == Against::previous ? &predecessor_of(candidate, own) : own.data();
  if (baseline.is_chosen_baseline) earlier = side_named(own, baseline.name);
  if (earlier == nullptr) {
    pairings.missing.push_back(
        {"*", "*", candidate.name, machine, {{Gap::Kind::side_lacking, baseline.name}}});
  } else if (earlier == &candidate) {
    pairings.missing.push_back(machine_gap(Gap::Kind::nothing_earlier, candidate.name, machine));
  } else {
    const bool one_machine = earlier->runs.front()->machine == candidate.runs.front()->machine;
    pairings.groups.push_back({pairing_of(*earlier, candidate, one_machine ? machine : "")});
  }
}

Pairings candidate_only(const std::vector<Side>& sides, const MachineSides& machines,
                        const Judging& judging) {
  const bool latest = judging.candidate == kLatest && !has_version(sides, kLatest);
  Pairings pairings;
  for (const auto& [machine, own] : machines) {
    const std::string name = latest ? latest_for(own, machines) : judging.candidate;
    if (!has_version(own, name) && side_named(own, name) == nullptr) {
      pairings.missing.push_back(machine_gap(Gap::Kind::side_lacking, name, machine, Lack::gone));
    } else if (latest && went_back(own)) {
      pairings.missing.push_back(machine_gap(Gap::Kind::went_back, name, machine));
    } else {
      for (const Side& side : own) {
        if (side.name == name || side.version() == name)
          add_candidate(side, own, sides.front(), judging.against, pairings);
      }
    }
  }
  return pairings;
}

}  // namespace

std::map<std::string, std::vector<Side>> sides_by_machine(const std::vector<Side>& sides) {
  MachineSides machines;
  for (const Side& side : sides) {
    for (const model::Run* run : side.runs) {
      std::vector<Side>& own = machines[run->machine];
      if (own.empty() || own.back().name != side.name)
        own.push_back({.name = side.name, .key = side.key});
      own.back().runs.push_back(run);
    }
  }
  for (auto& [machine, own] : machines) {
    if (!own.front().key.empty()) order_by_time(own);
  }
  return machines;
}

Pairings pair_sides(const std::vector<Side>& sides, const Judging& judging) {
  MachineSides machines = sides_by_machine(sides);
  if (judging.candidate.empty() && judging.against == Against::first)
    return against_first(sides, machines);
  // The sides are different machines, as with --by machine, or the user named them so.
  const bool are_machines = sides.front().key.empty() || sides.front().key == "machine";
  if (are_machines && !some_machine_has_two_sides(machines)) machines = {{"", sides}};
  return judging.candidate.empty() ? against_previous(machines)
                                   : candidate_only(sides, machines, judging);
}

}  // namespace mitibench::compare
