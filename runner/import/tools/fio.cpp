// fio's JSON.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "import/formats.h"
#include "import/tools/disk.h"
#include "import/tools/fio_options.h"
#include "import/tools/tool_json.h"
#include "text/digest.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/units.h"

namespace mitibench::importers {
namespace {

/// Jobs that did the same thing at the same time.
struct FioGroup {
  bool random = false;
  bool cached = false;
  double time_slot = 0;  ///< Jobs that have the same one ran together.
  model::Params params;
  std::int64_t jobs = 0;
  std::int64_t threads = 0;
  double bytes_per_s = 0;
  model::Metrics metrics;
  std::string error;
  /// In a mixed job, this is the part of the queue that the other direction held.
  double other_depth = 0;
  double kib_per_s = 0;
  std::map<std::string, std::int64_t> jobs_by_host;  ///< A local run has one host, with no name.
  std::vector<std::string> iops_of_jobs;
};

/// Before 3.0 latencies were in microseconds, under names without "_ns".
std::pair<const text::Json*, double> latencies(const text::Json& totals, const std::string& name) {
  const text::Json& in_ns = text::member(totals, (name + "_ns").c_str());
  if (in_ns.is_object()) return {&in_ns, 1};
  return {&text::member(totals, name.c_str()), 1000};
}

bool is_mixed(const std::string& rw) {
  return rw.ends_with("rw") || rw == "readwrite";
}

/// The block size that the options state, unless the totals show that the I/Os had another mean
/// size. That happens under group_reporting, which lists only the first job's options.
std::int64_t block_bytes(const FioOptions& options, const text::Json& totals, double bytes_per_s) {
  const double iops = text::number_at(totals, "iops").value_or(0);
  const double mean = std::clamp(bytes_per_s / std::max(iops, 1e-9), 1.0, 0x1p40);
  const auto stated = options.text({"bs", "blocksize"}) ? options.bytes({"bs", "blocksize"}) : 4096;
  if (stated && !options.text({"bsrange", "blocksize_range", "bssplit"})) {
    // Older versions round IOPS, and I/Os in flight after a ramp count in the bytes alone.
    const auto in_flight = static_cast<double>(options.count("iodepth") * options.count("numjobs"));
    const double slack =
        1.5 + 1 / std::max(iops, 1e-9) +
        in_flight / std::max(text::number_at(totals, "total_ios").value_or(INFINITY), 1.0);
    const auto size = static_cast<double>(*stated);
    if (mean < size * slack && size < mean * slack) return *stated;
  }
  return mean < 512 && iops > 0 ? std::llround(mean)
                                : std::max(std::llround(mean / 512), 1LL) * 512;
}

/// The mean number of I/Os in flight, if the totals give their latency.
std::optional<double> mean_depth(const text::Json& totals) {
  const auto [whole, whole_ns] = latencies(totals, "lat");
  const double mean = text::number_at(*whole, "mean").value_or(0);
  if (mean <= 0) return std::nullopt;
  return text::number_at(totals, "iops").value_or(0) * mean * whole_ns / 1e9;
}

/// `direction` is "read", "write", or "mixed" under unified_rw_reporting.
std::string op_name(const FioOptions& options, const std::string& rw,
                    const std::string& direction) {
  if (is_mixed(rw)) {
    return fmt::format("{}mix of {}% reads", direction == "mixed" ? "" : direction + " in a ",
                       read_percent(options));
  }
  if (direction != "mixed") return direction;
  return rw.starts_with("rand") ? rw.substr(4) : rw;
}

FioGroup read_direction(const FioOptions& options, const text::Json& job, const std::string& op,
                        const std::vector<const char*>& distinguishing) {
  const text::Json& totals = job.at(op);
  const auto pattern = options.text({"rw", "readwrite"});
  if (!pattern && !job.contains("job options")) {
    throw text::InputError(": its jobs do not list their options; that needs fio 2.3 or later");
  }
  const std::string rw = text::split(pattern.value_or("read"), ':').front();
  FioGroup group{.random = rw.starts_with("rand"),
                 .cached = options.text({"direct"}) != "1" && options.text({"buffered"}) != "0",
                 .jobs = 1,
                 .threads = options.count("numjobs")};
  group.bytes_per_s = text::number_at(totals, "bw_bytes")
                          .value_or(text::number_at(totals, "bw").value_or(0) * 1024);
  const double iops = text::number_at(totals, "iops").value_or(0);
  group.params = {{"op", op_name(options, rw, op)},
                  {"queue_depth", options.count("iodepth")},
                  {"block_size", block_bytes(options, totals, group.bytes_per_s)},
                  {"engine", engine_and_options(options, group.cached, distinguishing)}};
  if (const auto size = options.bytes({"filesize", "size"})) group.params["file_size"] = *size;

  group.metrics[model::kIops] = iops;
  if (const auto depth = mean_depth(totals)) group.metrics[model::kAchievedDepth] = *depth;
  if (is_mixed(rw) && op != "mixed")
    group.other_depth = mean_depth(text::member(job, op == "read" ? "write" : "read")).value_or(0);
  group.kib_per_s = text::number_at(totals, "bw").value_or(group.bytes_per_s / 1024);
  group.jobs_by_host[text::text_at(job, "hostname").value_or("")] = 1;
  group.iops_of_jobs = {fmt::format("{:.2f}", iops)};
  const auto [completion, completion_ns] = latencies(totals, "clat");
  for (const auto& [key, percentile] :
       {std::pair("50.000000", model::kP50), std::pair("99.000000", model::kP99),
        std::pair("99.900000", model::kP999)}) {
    const auto value = text::number_at(text::member(*completion, "percentile"), key);
    if (value) group.metrics[percentile.name_for(model::kLatency)] = *value * completion_ns;
  }
  if (const auto code = text::number_at(job, "error").value_or(0); code != 0) {
    group.error = fmt::format("fio ended with error {}", code);
  }
  return group;
}

/// Adds up the rates. The percentiles of separate jobs cannot be combined, so they are dropped.
void join_group(FioGroup& group, const FioGroup& more) {
  ++group.jobs;
  group.bytes_per_s += more.bytes_per_s;
  group.kib_per_s += more.kib_per_s;
  group.other_depth += more.other_depth;
  ++group.jobs_by_host[more.jobs_by_host.begin()->first];
  group.iops_of_jobs.push_back(more.iops_of_jobs.front());
  std::erase_if(group.metrics,
                [](const auto& metric) { return metric.first.starts_with(model::kLatency); });
  for (auto& [name, value] : group.metrics)
    value += more.metrics.contains(name) ? more.metrics.at(name) : 0;
  if (group.error.empty()) group.error = more.error;
}

/// Makes a client/server report look like a local one. Returns fio's total over all the servers,
/// which it lists as one more job.
text::Json take_client_total(text::Json& report) {
  text::Json total;
  if (report.contains("jobs")) return total;
  text::Json jobs = text::Json::array();
  for (const text::Json& job : text::member(report, "client_stats")) {
    if (text::text_at(job, "jobname") == "All clients" && !job.contains("job options")) {
      total = job;
    } else {
      jobs.push_back(job);
    }
  }
  report["jobs"] = std::move(jobs);
  return total;
}

/// The jobs' rates add up to a little more than that total, since they do not end together. It is
/// fio's own figure, so it is used where it covers just this group.
void use_client_total(FioGroup& group, const text::Json& totals) {
  const double iops = text::number_at(totals, "iops").value_or(0);
  const double sum = group.metrics[model::kIops];
  if (iops <= 0 || sum <= 0) return;
  group.bytes_per_s *= iops / sum;
  group.kib_per_s *= iops / sum;
  group.metrics[model::kIops] = iops;
}

void add_group(FioGroup group, bool concurrent, Imported& imported) {
  // Under group_reporting, one listed job stands for all of its numjobs.
  std::int64_t threads = 0;
  for (const auto& [host, jobs] : group.jobs_by_host) threads += std::max(group.threads, jobs);
  group.params["threads"] = threads;
  model::Case item = disk_case(group.random, group.params);
  if (group.jobs_by_host.size() > 1) {
    item.details = {{"servers", std::to_string(group.jobs_by_host.size())},
                    {"iops_of_each_job", text::join(group.iops_of_jobs, ", ")}};
  }
  model::Trial trial = disk_trial(
      group.bytes_per_s / 1e6, std::get<std::int64_t>(group.params["block_size"]), group.metrics);
  if (!group.error.empty()) trial = {.status = model::Status::failed, .reason = group.error};
  imported.add(item, trial);
  if (group.metrics.contains(model::kAchievedDepth))
    group.metrics[model::kAchievedDepth] += group.other_depth;
  check_depth(imported, item, group.metrics);
  check_rate(imported, item, trial, group.jobs_by_host.size());
  check_agreement(imported, item.name, "bw_bytes and bw", group.bytes_per_s / 1024, group.kib_per_s,
                  static_cast<double>(group.jobs));
  if (group.cached) {
    imported.warn(
        {"cached", "fio ran without direct I/O, so the cache may have served it.", "Use direct=1."},
        item.name);
  }
  if (concurrent) {
    imported.warn({"concurrent", "fio ran other work beside this job.",
                   "Use stonewall to measure jobs singly."},
                  item.name);
  }
}

/// The directions in which a job did I/O, or would have but for an error.
std::vector<std::string> directions_of(const text::Json& job, const std::string& rw) {
  const bool failed = text::number_at(job, "error").value_or(0) != 0;
  std::vector<std::string> ops;
  if (!job.contains("read") && !job.contains("write") && job.contains("mixed")) {
    if (failed || text::number_at(job.at("mixed"), "iops").value_or(0) > 0)
      ops.emplace_back("mixed");
    return ops;
  }
  for (const char* op : {"read", "write"}) {
    if (text::number_at(text::member(job, op), "iops").value_or(0) > 0 ||
        (failed && (is_mixed(rw) || text::contains(rw, op))))
      ops.emplace_back(op);
  }
  return ops;
}

}  // namespace

Match recognise_fio(const std::string& text) {
  return text::contains(text, "\"fio version\"") ? Match::signature : Match::none;
}

void read_fio(const std::string& text, ImportedSides& sides) {
  text::Json json = parse_tool_json(text);
  const auto version = text::text_at(json, "fio version");
  if (!version) return;
  const text::Json client_total = take_client_total(json);
  Imported& imported = sides.side();
  imported.tool = text::replace_all(*version, "fio-", "fio ");
  if (const double time = text::number_at(json, "timestamp").value_or(0); time > 0 && time < 1e11) {
    imported.started = text::format_time(static_cast<std::int64_t>(time));
  }
  std::vector<FioGroup> groups;
  std::map<std::tuple<double, bool, model::Params>, std::size_t> indexes;
  const std::vector<std::string> paths = job_paths(json);
  const std::vector<double> slots = time_slots(json);
  const bool one_path = std::set(paths.begin(), paths.end()).size() == 1;
  const auto distinguishing = distinguishing_options(json);
  std::map<double, std::set<std::size_t>> kinds_of_job;  // by time_slot
  std::map<std::string, std::vector<std::size_t>> groups_by_direction;
  std::set<std::string> idle_patterns;
  std::size_t number = 0;
  for (const text::Json& job : text::member(json, "jobs")) {
    const FioOptions options(json, job);
    const double slot = slots[number];
    const std::string target = text::digest(paths[number++], 6);  // a path may be private
    const std::string rw =
        text::split(options.text({"rw", "readwrite"}).value_or("read"), ':').front();
    const auto ops = directions_of(job, rw);
    if (ops.empty()) idle_patterns.insert(rw);
    for (const std::string& op : ops) {
      FioGroup group = read_direction(options, job, op, distinguishing);
      group.time_slot = slot;
      if (!one_path) group.params["target"] = target;
      const auto [index, added] =
          indexes.emplace(std::tuple(group.time_slot, group.random, group.params), groups.size());
      if (added) {
        groups_by_direction[op].push_back(groups.size());
        kinds_of_job[group.time_slot].insert(number);
        groups.push_back(std::move(group));
      } else {
        join_group(groups[index->second], group);
      }
    }
  }
  for (const auto& [op, found] : groups_by_direction) {
    if (found.size() == 1)
      use_client_total(groups[found[0]], text::member(client_total, op.c_str()));
  }
  for (const FioGroup& group : groups)
    add_group(group, kinds_of_job[group.time_slot].size() > 1, imported);
  if (imported.empty()) return;
  for (const std::string& rw : idle_patterns) {
    imported.add(named_case("fio " + rw, "ns", false),
                 {.status = model::Status::skipped, .reason = "the job neither read nor wrote"});
  }
}

}  // namespace mitibench::importers
