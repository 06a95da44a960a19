#pragma once

#include <string>
#include <vector>

#include "compare/sides.h"

namespace mitibench::compare {

/// A stage that has fewer finished runs than its campaign planned.
struct ShortStage {
  std::string name;
  std::string machine;
  int runs = 0;
  int planned_runs = 0;
};

struct CampaignGaps {
  std::vector<ShortStage> stages;
  std::size_t campaigns = 0;  ///< how many the runs come from
  /// The user named the sides and left out whole stages, so no evidence is missing.
  bool by_choice = false;
};

/// What these sides lack of the campaigns that their runs belong to.
CampaignGaps campaign_gaps(const std::vector<Side>& sides);

}  // namespace mitibench::compare
