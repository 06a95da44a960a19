// What the runner asks of a worker, and the answer. Both ends are the same build.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "model/case.h"
#include "model/schedule.h"
#include "model/timeline.h"
#include "model/trial.h"
#include "model/warning.h"
#include "model/workload.h"
#include "os/handle.h"

namespace mitibench::trial {

/// Google Benchmark takes its settings from variables with the first prefix, before main() begins.
/// So a worker starts with them under the second.
inline constexpr const char* kBenchmarkSettings = "BENCHMARK_";
inline constexpr const char* kHeldSettings = "MITIBENCH_HELD_";

enum class Step : std::uint8_t {
  describe,
  check_switches,
  plan,
  prepare,
  calibrate,
  check_slices,
  measure,
  sustain,
  partner
};

struct Request {
  Step step = Step::describe;
  std::string plugin;  ///< an absolute path
  std::string workload;
  model::Params params;  ///< with "all" threads replaced by the count
  std::set<std::string> mitigate;
  std::uint64_t seed = 0;

  std::vector<int> cpus;          ///< one for each thread; -1 leaves it unpinned
  std::vector<int> allowed_cpus;  ///< in the order in which threads get them
  std::string scratch_folder;
  std::string work_folder;  ///< The runner names a folder, and the worker gets a new one in it.
  std::vector<os::RawHandle> handles;  ///< the scratch file, or a partner's handles

  // Counts are for each thread.
  std::uint64_t ops = 0;  ///< to measure, or the most that calibration may use up or choose
  std::uint64_t warm_up_ops = 0;
  std::uint64_t slice_ops = 0;  ///< in each slice, and a factor of `ops`; 0 for one whole run(n)
  std::uint64_t check_ops = UINT64_MAX;  ///< the most that the checks of slices may use up
  std::uint64_t minimum_ops = 1;
  double trial_time_ns = 0;
  double timeout_ns = 0;         ///< the profile's
  bool other_processes = false;  ///< as the plan said, as is the next
  std::string unit;
};

struct Reply {
  model::Trial trial;  ///< its status and reason serve every step
  std::vector<model::Warning> warnings;

  std::vector<model::Workload> workloads;  ///< from describe
  model::Requirements needs;               ///< from plan
  std::uint64_t spent_ops = 0;             ///< by all threads, in all probes
  /// The whole time of a probe or a trial, with any work that the workload left untimed.
  double wall_ns = 0;
  bool slices_agree = false;  ///< from check_slices: slicing leaves the case's time as it is
  model::Timeline timeline;   ///< from sustain
  /// System-wide mitigations around calibrate and measure.
  model::Strings before;
  model::Strings after;

  bool hung = false;  ///< The worker missed its deadline, or the workload missed its own.

  // Added by the runner's side.
  std::string output;  ///< the end of what the worker printed; shown, never stored

  [[nodiscard]] bool ok() const { return trial.status == model::Status::ok; }
};

Reply refused(const model::Refusal& refusal);

std::string encode(const Request& request);
std::string encode(const Reply& reply);
Request decode_request(const std::string& line);
/// A failure if the line is not a reply.
Reply decode_reply(const std::string& line);

}  // namespace mitibench::trial
