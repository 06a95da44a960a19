#include "import/tools/disk.h"

#include <fmt/format.h>

#include "text/units.h"

namespace mitibench::importers {

model::Case disk_case(bool random, const model::Params& params) {
  model::Case item = named_case(random ? "storage.random" : "storage.sequential", "ns", false);
  item.params = params;
  item.threads = static_cast<int>(std::get<std::int64_t>(params.at("threads")));
  for (const std::string name :
       {"op", "queue_depth", "block_size", "threads", "file_size", "engine", "target"}) {
    const auto found = params.find(name);
    if (found == params.end()) continue;
    item.name += fmt::format("/{}={}", name,
                             name.ends_with("_size")
                                 ? text::exact_bytes(std::get<std::int64_t>(found->second))
                                 : model::to_text(found->second));
  }
  return item;
}

model::Trial disk_trial(double mb_per_s, std::int64_t block_bytes, model::Metrics metrics) {
  if (mb_per_s <= 0)
    return {.status = model::Status::skipped, .reason = "the tool did not run this test"};
  const double time_ns = static_cast<double>(block_bytes) / mb_per_s * 1e3;
  metrics[model::kMbPerS] = mb_per_s;
  metrics.emplace(model::kIops, 1e9 / time_ns);
  return {.given_value = time_ns, .given_metrics = std::move(metrics)};
}

void check_depth(Imported& imported, const model::Case& item, const model::Metrics& metrics) {
  const auto achieved = metrics.find(model::kAchievedDepth);
  const auto asked = static_cast<double>(std::get<std::int64_t>(item.params.at("queue_depth")));
  if (achieved == metrics.end() || asked == 1 || achieved->second >= asked * item.threads / 2)
    return;
  // This wording is part of the import's id, so it must not change. See imported.h.
  imported.warn({"shallow", "The tool reached less than half of the queue depth that it asked for.",
                 "Such a figure describes the CPU or the engine more than the drive."},
                item.name);
}

void check_rate(Imported& imported, const model::Case& item, const model::Trial& trial,
                std::size_t drives) {
  // These are twice what a drive on four lanes of PCIe 5 reaches.
  constexpr double kMostMbPerS = 30'000;
  constexpr double kMostIops = 8e6;
  if (trial.status != model::Status::ok) return;
  const auto count = static_cast<double>(drives);
  if (trial.given_metrics.at(model::kMbPerS) <= kMostMbPerS * count &&
      trial.given_metrics.at(model::kIops) <= kMostIops * count)
    return;
  imported.warn({"too_fast", "No single drive reaches this rate, so memory may have served it.",
                 "Unless it is a large array, look for a cache or a RAM disk."},
                item.name);
}

}  // namespace mitibench::importers
