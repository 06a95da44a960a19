#pragma once

#include <mitibench/plugin.h>

#include <memory>
#include <optional>
#include <vector>

#include "os/process/process.h"
#include "trial/protocol.h"

namespace mitibench::trial {

/// One thread's table of services, and what the plugin has said through it.
class Host {
 public:
  Host(const Request& request, std::size_t thread_index);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host() = default;

  /// The table to pass to the plugin's function `step`. Until check() is called, the services take
  /// that function to be running. At other times they take it to be run().
  const mitibench_host* table_for(std::string_view step) {
    step_ = step;
    return &table_;
  }

  /// Throws Refusal unless the step returned OK and has used the services properly.
  void check(mitibench_status status);

  [[nodiscard]] bool has_partners() const { return !partners_.empty(); }

  /// Waits for the partners, which close() has told to return. Throws Refusal if one went wrong.
  void finish_partners();

  model::Metrics counters;
  model::Histograms histograms;
  std::vector<model::Warning> warnings;
  model::Strings settled;
  model::Strings details;
  std::string unit;
  std::optional<double> figure;
  std::optional<double> elapsed_ns;

 private:
  struct Services;

  void start_partner(const std::vector<os::RawHandle>& handles);

  const Request& request_;
  mitibench_host table_{};
  std::string_view step_ = "run";
  std::string reason_;
  std::string misuse_;
  std::vector<std::unique_ptr<os::Child>> partners_;
};

}  // namespace mitibench::trial
