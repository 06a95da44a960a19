#pragma once

#include <vector>

#include "model/run.h"

namespace mitibench::cli {

/// Runs as `run` and `show` print them. With JSON, their warnings also go to stderr.
/// The commands that it suggests use the folder `results`. `earlier` may hold other runs of the
/// same baseline, as well as these.
void print_runs(const std::vector<model::Run>& runs, bool json, bool all_tables,
                const std::string& results, const std::vector<const model::Run*>& earlier = {});

}  // namespace mitibench::cli
