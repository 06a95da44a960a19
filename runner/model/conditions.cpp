#include "model/conditions.h"

namespace mitibench::model {

std::vector<ChangedCondition> changed_conditions(const State& before, const State& after) {
  std::vector<ChangedCondition> changes;
  for (const auto& [key, title] : kConditionFacts) {
    const auto was = before.text(key);
    const auto is = after.text(key);
    if (was && is && was != is) changes.push_back({title, *was, *is});
  }
  return changes;
}

}  // namespace mitibench::model
