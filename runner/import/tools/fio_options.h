// The options of fio's jobs, as its JSON lists them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "text/json.h"

namespace mitibench::importers {

/// Looks an option up among a job's own, and then among the global ones.
class FioOptions {
 public:
  FioOptions(const text::Json& report, const text::Json& job) : report_(report), job_(job) {}

  [[nodiscard]] std::optional<std::string> text(std::initializer_list<const char*> names) const;
  [[nodiscard]] std::int64_t count(const char* name) const;
  /// To fio "4k" and "4kb" are 4096 and "4kib" is 4000. kb_base=1000 swaps them.
  [[nodiscard]] std::optional<std::int64_t> bytes(std::initializer_list<const char*> names) const;

 private:
  const text::Json& report_;
  const text::Json& job_;
};

/// The options that become part of a case's name, because they set its work apart.
std::vector<const char*> distinguishing_options(const text::Json& report);
std::string engine_and_options(const FioOptions& options, bool cached,
                               const std::vector<const char*>& distinguishing);
std::int64_t read_percent(const FioOptions& options);
/// Where each job did its I/O, in order of appearance.
std::vector<std::string> job_paths(const text::Json& report);
/// A number for each job, which is the same for jobs that ran together.
std::vector<double> time_slots(const text::Json& report);

}  // namespace mitibench::importers
