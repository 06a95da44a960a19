#pragma once

#include <vector>

#include "compare/sensitivity.h"
#include "figures/judgement.h"
#include "figures/validity.h"
#include "model/run.h"
#include "text/json.h"

namespace mitibench::report {

/// "mitibench-state/1".
text::Json state_json(const model::State& state);
/// "mitibench-runs/1". `baseline` is the runs that are judged as one, if those are not just `runs`.
text::Json runs_json(const compare::Runs& runs, const compare::Runs& baseline = {});

/// Every key of os::describe_drive, null where unknown.
text::Json drive_json(const model::Strings& drive);

/// Adds "change", "low", "high" and "verdict" to an object.
void add_change(text::Json& json, const stats::Change& change);

/// Adds the observed change with the overall verdict, and then "verdict_from", "lead" and
/// "undisturbed", "per_cycle" and "stalls".
void add_judgement(text::Json& json, const figures::Judgement& judgement);

/// The smallest losses that a baseline could show; null if there is nothing to say.
text::Json baseline_json(const std::optional<compare::Sensitivity>& sensitivity);

text::Json validity_json(const figures::Validity& validity);

}  // namespace mitibench::report
