#include "compare/judging.h"

#include <algorithm>

#include "compare/matching.h"

namespace mitibench::compare {

Limits Judging::limits_for(const model::Case& item) const {
  Limits limits{margin, tolerate, fail_on};
  for (const CaseRule& rule : rules) {
    if (!item.matches(rule.glob)) continue;
    limits.margin = rule.margin.value_or(limits.margin);
    if (rule.fail_on) limits.fail_on = rule.fail_on;
    if (rule.tolerate) limits.tolerate = rule.tolerate;
  }
  if (!limits.fail_on && !demands_proof()) limits.fail_on.emplace();
  if (!limits.fail_on) limits.tolerate = limits.tolerate.value_or(limits.margin);
  return limits;
}

bool Judging::covers(const model::Case& item) const {
  return only.empty() || is_built_in_control(item) || item.name == control ||
         item.workload == control ||
         std::ranges::any_of(only, [&](const std::string& glob) { return item.matches(glob); });
}

std::set<std::string> Judging::fail_on_anywhere() const {
  std::set<std::string> all = fail_on.value_or(std::set<std::string>());
  for (const CaseRule& rule : rules) {
    if (rule.fail_on) all.insert(rule.fail_on->begin(), rule.fail_on->end());
  }
  return all;
}

}  // namespace mitibench::compare
