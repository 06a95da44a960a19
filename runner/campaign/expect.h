#pragma once

#include "campaign/campaign.h"

namespace mitibench::campaign {

/// Throws InputError for an unknown key or status. The `first` stage cannot expect "changed".
Expectations read_expectations(const profile::Node& node, const model::State& state, bool first);

/// Expects each key to be as it is in this state.
Expectations values_in(const model::State& state, const Words& keys);

/// How `found` differs from the state of a stage's `first` run, in what its runs must share: the
/// mitigations, BIOS, microcode, kernel and SMT.
Words departures(const model::State& first, const model::State& found);

/// "Power source: expected mains, found battery", for each condition that is known in both states.
Words unmet_conditions(const model::State& earlier, const model::State& found);

/// The keys that a stage expects to have changed, and that are unknown in this state.
Words unobservable(const Campaign& campaign, const model::State& state);

/// "KEY: expected X, found Y" for each that does not hold. `earlier` is the state of the stage
/// before, if it has run. What is unknown has not changed, and matches only "unknown".
Words unmet(const Expectations& expect, const model::State& found, const model::State* earlier);

}  // namespace mitibench::campaign
