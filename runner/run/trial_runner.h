#pragma once

#include <cmath>
#include <random>
#include <string>

#include "model/schedule.h"
#include "run/progress.h"
#include "run/recorder.h"
#include "trial/worker.h"

namespace mitibench::run {

/// A case under a variant, with the request that measures one trial of it.
struct Slot {
  const model::PlannedCase* job = nullptr;
  const model::Variant* variant = nullptr;
  trial::Request request;
  double step_ns = 0;      ///< for one operation on each thread
  double expected_ns = 0;  ///< for one trial, with its warm-up and the start of its process
  /// The most operations, with the warm-up, that the write budget leaves for one trial.
  double allowed_ops = HUGE_VAL;
  bool measured = false;
  bool dropped = false;

  [[nodiscard]] std::string name() const;
};

/// Asks the worker for trials, checks the mitigation state around each, and records them.
class TrialRunner {
 public:
  /// `mitigations` is what os::capture_mitigations() gave as the run began.
  TrialRunner(const model::Strings& mitigations, trial::Worker& worker, Recorder& recorder,
              Progress& progress)
      : mitigations_(mitigations),
        worker_(worker),
        recorder_(recorder),
        progress_(progress),
        random_(recorder.run().seed) {}

  /// Carries out the request with a seed of its own.
  trial::Reply ask(trial::Request request, double timeout_ns);
  /// Carries out the slot's request and records its warnings. The reply is a failure if the
  /// mitigation state is not the one that the run began in.
  trial::Reply measure(const Slot& slot);

  void record_warnings(const Slot& slot, const trial::Reply& reply);
  /// Records the reply as a trial, and shows it if it failed.
  void record(const Slot& slot, std::optional<int> round, const trial::Reply& reply);

  std::mt19937_64& random() { return random_; }

 private:
  [[nodiscard]] std::string tag_of(const model::Strings& mitigations) const;

  const model::Strings& mitigations_;
  trial::Worker& worker_;
  Recorder& recorder_;
  Progress& progress_;
  std::mt19937_64 random_;
};

}  // namespace mitibench::run
