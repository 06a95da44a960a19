#include "import/tools/diskspd.h"

#include <fmt/format.h>

#include <algorithm>

#include "import/tools/disk.h"
#include "text/error.h"

namespace mitibench::importers {
namespace {

/// The engine, with the options that change the work.
std::string diskspd_engine(const DiskSpdSpan& span) {
  const DiskSpdTarget& target = span.targets.front();
  std::string engine = target.queue_depth == 1 && span.targets.size() == 1 ? "blocking" : "iocp";
  if (target.cached) engine += " cached";
  if (target.write_through && target.write_percent > 0) engine += " write-through";
  if (target.throttled) engine += " throttled";
  if (target.partly_random) engine += " partly random";
  return engine;
}

double depth_in(const DiskSpdTotals& totals) {
  return totals.iops * totals.mean_latency_ms / 1e3;
}

void add_totals(const DiskSpdSpan& span, const std::string& op, const DiskSpdTotals& totals,
                Imported& imported) {
  const DiskSpdTarget& target = span.targets.front();
  model::Params params{{"op", op},
                       {"queue_depth", target.queue_depth},
                       {"block_size", target.block_bytes},
                       {"threads", span.threads},
                       {"engine", diskspd_engine(span)}};
  if (span.file_bytes > 0) params["file_size"] = span.file_bytes;
  if (span.targets.size() > 1) params["target"] = fmt::format("{} files", span.targets.size());
  const model::Case item = disk_case(target.random, params);

  const auto block_bytes = static_cast<double>(target.block_bytes);
  model::Metrics metrics = totals.percentiles;
  metrics[model::kIops] = totals.iops;
  if (totals.mean_latency_ms > 0) metrics[model::kAchievedDepth] = depth_in(totals);
  const model::Trial trial =
      disk_trial(totals.iops * block_bytes / 1e6, target.block_bytes, metrics);
  imported.add(item, trial);
  if (const double depth = depth_in(span.read) + depth_in(span.write); depth > 0)
    check_depth(imported, item, {{model::kAchievedDepth, depth}});
  check_rate(imported, item, trial, span.targets.size());
  check_agreement(imported, item.name, "I/Os per second and bytes", totals.iops,
                  totals.bytes / block_bytes / span.seconds, 0.01);
  if (!target.cached) return;
  imported.warn({"cached", "DiskSpd ran with Windows' cache on, so the cache may have served it.",
                 "Use -Su or -Sh."},
                item.name);
}

}  // namespace

void add_percentile(DiskSpdTotals& totals, double percent, std::optional<double> latency_ms) {
  for (const auto& [wanted, percentile] :
       {std::pair(50.0, model::kP50), std::pair(99.0, model::kP99),
        std::pair(99.9, model::kP999)}) {
    if (latency_ms && percent == wanted)
      totals.percentiles[percentile.name_for(model::kLatency)] = *latency_ms * 1e6;
  }
}

void add_span(const DiskSpdSpan& span, Imported& imported) {
  constexpr std::int64_t kMost = 1 << 30;
  const auto is_sane = [](std::int64_t number) { return number > 0 && number <= kMost; };
  if (span.targets.empty() || !is_sane(span.targets.front().block_bytes) ||
      !is_sane(span.targets.front().queue_depth) || !is_sane(span.threads) || span.seconds <= 0) {
    throw text::InputError(
        ": it lacks DiskSpd's block size, queue depth, threads or test time; copy all of its "
        "output, from the input parameters on");
  }
  if (std::ranges::count(span.targets, span.targets.front()) != std::ssize(span.targets)) {
    throw text::InputError(
        ": its targets were given different work, so their totals mean nothing; measure them "
        "singly, or type each one's figures into a table");
  }
  if (span.read.count + span.write.count <= 0) return;
  const std::int64_t writes = span.targets.front().write_percent;
  if (writes <= 0 || writes >= 100) {
    add_totals(span, writes > 0 ? "write" : "read", writes > 0 ? span.write : span.read, imported);
    return;
  }
  const std::string mix = fmt::format("mix of {}% reads", 100 - writes);
  add_totals(span, "read in a " + mix, span.read, imported);
  add_totals(span, "write in a " + mix, span.write, imported);
  add_totals(span, mix,
             {span.read.bytes + span.write.bytes, span.read.count + span.write.count,
              span.read.iops + span.write.iops},
             imported);
}

}  // namespace mitibench::importers
