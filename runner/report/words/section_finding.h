// What the findings of a section and of a whole comparison share.
#pragma once

#include "report/words/finding.h"
#include "report/words/movements.h"

namespace mitibench::report {

MovementWords words_for(const compare::Comparison& comparison, const compare::Section& section);

/// " on Z790-A"; empty if nothing is known of the machines.
std::string on_machines(const compare::Runs& runs);

/// Adds the sentences that are not empty.
void add(Sentences& sentences, const Sentences& more);

}  // namespace mitibench::report
