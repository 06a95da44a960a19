#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "model/evidence.h"
#include "model/histogram.h"
#include "model/metric.h"
#include "model/slices.h"

namespace mitibench::model {

/// The runner adds these counters itself: the worker's CPU time, and the part spent in user mode.
inline constexpr const char* kCpuCounter = "cpu_ns";
inline constexpr const char* kUserCounter = "user_ns";

enum class Status : std::uint8_t { ok, skipped, failed };

std::string_view to_text(Status status);

using Histograms = std::map<std::string, Histogram>;

/// One case under one variant, measured once. It holds raw counts; rates are derived on reading.
struct Trial {
  std::string case_name;
  std::string variant;
  std::optional<int> round;  ///< Counted from 0. It is absent if the trial stopped before round 0.
  Status status = Status::ok;
  std::string reason;

  std::string tag;
  Strings task;  ///< What the OS said about the worker's per-process mitigations.

  std::uint64_t ops = 0;  ///< The sum over all threads.
  double elapsed_ns = 0;
  Metrics counters;
  Histograms histograms;
  std::optional<Cycles> cycles;
  /// Of a sliced trial of release 0.2: the tenth percentile of its slices over their mean.
  std::optional<double> relative_floor;

  /// The figure as another tool gave it, or as the workload did. An imported trial has no counts.
  std::optional<double> given_value;
  Metrics given_metrics;  ///< of an import
  std::string boot;       ///< of a table that has a column of boots

  [[nodiscard]] bool has_own_figure() const { return given_value && ops > 0; }
  /// The measured time for one operation; 0 for an import.
  [[nodiscard]] double op_ns() const;

  /// The trial's figure in the case's unit, which is normally nanoseconds per operation.
  [[nodiscard]] double value() const;
  /// Everything derived from the counters and histograms.
  [[nodiscard]] Metrics metrics() const;
};

/// The three percentiles of each histogram that has samples, under names such as "latency_p50_ns".
Metrics percentiles(const Histograms& histograms);

}  // namespace mitibench::model
