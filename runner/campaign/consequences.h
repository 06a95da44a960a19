#pragma once

#include "campaign/campaign.h"
#include "model/schedule.h"

namespace mitibench::campaign {

/// A command as a person would type it.
std::string as_typed(const Words& argv);

/// What the whole campaign takes, if no run is spoiled.
struct Effort {
  int runs = 0;
  int restarts = 0;
  std::optional<double> estimated_ns;  ///< It is unknown for a command without a max_time.
  double max_written_bytes = 0;
};
Effort effort_of(const Campaign& campaign, const model::Schedule& schedule);
/// "It makes 12 runs in up to about 78 minutes, needs 5 restarts, and writes at most 72 GiB."
std::string effort_sentence(const Effort& effort);

}  // namespace mitibench::campaign
