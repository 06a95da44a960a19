// Where the figure of a user's command says little of the work that the user means to measure.
#pragma once

#include <optional>

#include "figures/series_ref.h"

namespace mitibench::figures {

/// Whether much of its work is done by a process that it did not start, such as a daemon. A variant
/// does not reach that process.
bool works_elsewhere(const SeriesRef& seen);

/// Whether its figure is set by the load generator, because that was busy and the server was not.
bool is_limited_by_generator(const SeriesRef& seen);

/// Whether its figure is the CPU time of a server that hardly worked, or less than other processes.
bool misses_the_server(const SeriesRef& seen);

/// A warning for each of these in the run, with the index of its case.
std::vector<std::pair<std::size_t, model::Warning>> blind_spots_of(const model::Run& run);

}  // namespace mitibench::figures
