#include "compare/campaign_gaps.h"

#include <map>
#include <set>

namespace mitibench::compare {

CampaignGaps campaign_gaps(const std::vector<Side>& sides) {
  std::map<std::string, const model::Run*> latest;
  std::map<std::pair<std::string, std::string>, std::set<const model::Run*>> finished;
  for (const Side& side : sides) {
    for (const model::Run* run : side.runs) {
      if (run->campaign.id.empty()) continue;
      const model::Run*& kept = latest[run->campaign.id];
      if (kept == nullptr || kept->created_us < run->created_us) kept = run;
      if (run->complete) finished[{run->campaign.id, run->campaign.stage}].insert(run);
    }
  }
  CampaignGaps gaps{.campaigns = latest.size(), .by_choice = sides.front().named};
  for (const auto& [id, run] : latest) {
    for (const std::string& stage : run->campaign.stages) {
      const auto count = static_cast<int>(finished[{id, stage}].size());
      if (count >= run->campaign.runs_per_stage) continue;
      gaps.by_choice = gaps.by_choice && count == 0;
      gaps.stages.push_back({stage, run->machine, count, run->campaign.runs_per_stage});
    }
  }
  return gaps;
}

}  // namespace mitibench::compare
