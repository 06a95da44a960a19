// What the readers of disk benchmarks share.
#pragma once

#include <cstdint>

#include "import/imported.h"

namespace mitibench::importers {

/// A storage.* case. Parameters that the tool does not state are left out.
model::Case disk_case(bool random, const model::Params& params);
model::Trial disk_trial(double mb_per_s, std::int64_t block_bytes, model::Metrics metrics);
/// Warns if the mean depth that the figures imply is far below the one asked for.
void check_depth(Imported& imported, const model::Case& item, const model::Metrics& metrics);
/// Warns if the rate is more than this many drives could reach.
void check_rate(Imported& imported, const model::Case& item, const model::Trial& trial,
                std::size_t drives = 1);

}  // namespace mitibench::importers
