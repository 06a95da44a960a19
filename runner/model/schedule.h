// A profile fitted to this machine, before anything is measured or written.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/profile.h"
#include "model/stopping.h"
#include "model/trial.h"
#include "model/warning.h"

namespace mitibench::model {

/// What a workload's plan() says that one case needs.
struct Requirements {
  bool invalid = false;  ///< plan() refused the values that the profile gives
  bool device_bound = false;
  bool unpinned = false;
  bool other_processes = false;
  bool same_cpu = false;     ///< Those processes run on the thread's own CPU.
  bool own_timeout = false;  ///< An operation may take any time, and the workload limits each.
  std::string unit;          ///< of the workload's own figure, as typed; empty if it has none
  std::uint64_t scratch_bytes = 0;
  std::uint64_t scratch_key = 0;
  std::uint64_t work_folder_bytes = 0;
  std::uint64_t bytes_written_per_op = 0;
  std::uint64_t minimum_ops = 1;
  std::uint64_t memory_bytes = 0;
  std::uint64_t sustained_ns = 0;  ///< how long it runs after the rounds; 0 if it runs in them
  Strings settled;  ///< the choices that plan() made for parameters such as "engine: auto"
  Strings details;
};

/// Why a step gave no figure. A worker throws it to end its step.
struct Refusal {
  Status status = Status::failed;
  std::string reason;
  bool timed_out = false;
};

/// A case of the profile, fitted to this machine.
struct PlannedCase {
  ProfileCase item;
  Params params;          ///< as the workload gets them, with "all" threads replaced by the count
  std::vector<int> cpus;  ///< one for each thread; -1 leaves it unpinned
  std::vector<int> allowed_cpus;  ///< in the order in which threads get them
  std::string scratch_folder;
  Requirements needs;
  std::optional<Refusal> refusal;  ///< why it cannot run here
  std::vector<Warning> warnings;
  std::optional<std::size_t> scratch;  ///< an index into Schedule::scratch
  /// The most operations that one thread may do in calibration.
  std::uint64_t ops_limit = std::uint64_t{1} << 62;

  /// Whether it will run after the rounds, and not in them.
  [[nodiscard]] bool is_sustained() const { return needs.sustained_ns > 0 && !refusal; }
  [[nodiscard]] double trial_time_ns() const {
    return is_sustained() ? static_cast<double>(needs.sustained_ns) : item.trial_time_ns;
  }
};

struct ScratchFile {
  std::filesystem::path folder;
  std::uint64_t bytes = 0;
  std::size_t job = 0;  ///< the index of the case that prepares it
};

struct Schedule {
  Profile profile;
  std::vector<PlannedCase> jobs;
  std::vector<ScratchFile> scratch;
  std::uint64_t write_limit_bytes = 0;  ///< the most that one run writes to scratch files

  /// Why this machine cannot switch a variant's mitigations, by the variant's name.
  Strings skipped_variants;
  /// The bundled plugin that prices mitigations, and the CPU to do that on.
  std::string price_plugin;
  std::map<std::string, int> price_cpus{{"", -1}};  ///< one for each kind of core

  /// The variants that a case can run under here.
  [[nodiscard]] std::vector<std::string> variants_of(const PlannedCase& job) const;
  /// Whether every case's time can be estimated. That of a user's program cannot.
  [[nodiscard]] bool is_time_known() const;
  /// The number of trials in one run, counting only the cases that can run here.
  [[nodiscard]] std::size_t trials() const;
  /// About how long one run takes with the profile's rounds, or the least if that is unknown.
  [[nodiscard]] double estimated_ns() const;
  /// The part of that which the sustained cases take.
  [[nodiscard]] double sustained_ns() const;
  /// The most memory that any one trial allocates. Trials run one at a time.
  [[nodiscard]] std::uint64_t memory_bytes() const;
  /// A sustained case gets no precision. Nor does one that writes, since the write budget is shared
  /// among the profile's rounds. A precision without a max_time may take three times as long as
  /// those rounds, or three times as many if their time is unknown.
  [[nodiscard]] StoppingRule stopping_rule() const;
};

}  // namespace mitibench::model
