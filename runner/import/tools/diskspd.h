// What DiskSpd's text and its XML both say about one time span.
#pragma once

#include <cstdint>
#include <vector>

#include "import/imported.h"

namespace mitibench::importers {

/// What was asked of one file or drive.
struct DiskSpdTarget {
  bool random = false;
  std::int64_t block_bytes = 0;
  std::int64_t queue_depth = 0;
  std::int64_t write_percent = 0;
  bool cached = true;
  bool write_through = false;
  bool throttled = false;
  bool partly_random = false;

  bool operator==(const DiskSpdTarget&) const = default;
};

/// The reads or the writes of all threads.
struct DiskSpdTotals {
  double bytes = 0;
  double count = 0;
  double iops = 0;
  double mean_latency_ms = 0;  ///< It is 0 if latency was not measured.
  model::Metrics percentiles;
};

struct DiskSpdSpan {
  std::vector<DiskSpdTarget> targets;
  std::int64_t threads = 0;
  std::int64_t file_bytes = 0;  ///< It is 0 if it is not known.
  double seconds = 0;
  DiskSpdTotals read;
  DiskSpdTotals write;
};

/// Notes a latency if it is one of the percentiles that results keep.
void add_percentile(DiskSpdTotals& totals, double percent, std::optional<double> latency_ms);

/// Adds a case for the reads, one for the writes, and one for a mix of both. Throws InputError.
void add_span(const DiskSpdSpan& span, Imported& imported);

}  // namespace mitibench::importers
