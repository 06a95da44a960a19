#include "compare/section.h"

#include "model/power.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace mitibench::compare {

std::string Row::family() const {
  // The dot in another tool's name, such as "7-Zip 22.01", marks no family.
  const bool foreign = item().revision == 0 && !model::is_bundled_family(item().family());
  return foreign ? "other" : item().family();
}

std::set<std::string> Row::remarks() const {
  std::set<std::string> words;
  for (const figures::Veto why : vetoes) {
    // A failure is among the marks, since it concerns the case and not only the verdict.
    if (why != figures::Veto::some_failed) words.emplace(to_text(why));
  }
  return words;
}

std::vector<FamilyMean> Section::families() const {
  struct Logs {
    std::vector<double> observed;
    std::vector<double> net;
    std::vector<stats::Change> lead;
    double margin = HUGE_VAL;
  };
  std::map<std::string, Logs> by_family;
  std::set<std::pair<std::string, model::Params>> cases;
  for (const Row& row : rows) {
    if (row.control || model::is_power(row.item()) ||
        !cases.emplace(row.item().workload, row.item().params).second)
      continue;
    Logs& logs = by_family[row.family()];
    logs.observed.push_back(std::log1p(row.observed.change));
    if (row.net) logs.net.push_back(std::log1p(row.net->change));
    logs.lead.push_back(row.lead());
    logs.margin = std::min(logs.margin, row.margin);
  }
  std::vector<FamilyMean> means;
  for (const auto& [family, logs] : by_family) {
    means.push_back({family,
                     logs.observed.size(),
                     std::expm1(stats::mean(logs.observed)),
                     {},
                     stats::mean_of(logs.lead, false, logs.margin)});
    if (logs.net.size() == logs.observed.size())
      means.back().net_change = std::expm1(stats::mean(logs.net));
  }
  return means;
}

std::optional<Figures> Section::cpu_shares() const {
  Figures sum;
  double count = 0;
  for (const Row& row : rows) {
    if (!is_built_in_control(row.item()) || !row.metrics_before.contains(model::kCpuPerOp) ||
        !row.metrics_after.contains(model::kCpuPerOp))
      continue;
    sum.before += row.metrics_before.at(model::kCpuPerOp) / row.whole.before;
    sum.after += row.metrics_after.at(model::kCpuPerOp) / row.whole.after;
    ++count;
  }
  if (count == 0) return std::nullopt;
  return Figures{std::min(sum.before / count, 1.0), std::min(sum.after / count, 1.0)};
}

bool Section::cpu_time_differs() const {
  const auto shares = cpu_shares();
  return shares && std::abs(shares->after - shares->before) > 0.15;
}

const Row* Section::clock() const {
  const auto found = std::ranges::find_if(rows, [](const Row& row) {
    return row.item().workload == model::kClock && row.item().unit == "ns";
  });
  return found == rows.end() ? nullptr : &*found;
}

}  // namespace mitibench::compare
