// Times copies of the mitigations' sequences, between the rounds of a run.
#pragma once

#include <string>
#include <vector>

#include "model/schedule.h"
#include "run/recorder.h"
#include "run/trial_runner.h"

namespace mitibench::run {

/// Times each sequence that the machine's kernel runs against the same loop without it. A price is
/// no case: it has no variants, and takes no part in comparisons.
class Pricer {
 public:
  Pricer(const model::Schedule& schedule, TrialRunner& runner, Recorder& recorder)
      : schedule_(schedule), runner_(runner), recorder_(recorder) {}

  /// Finds how many passes fill a slice of each loop. Does nothing unless the profile asks for
  /// prices.
  void calibrate();
  /// Times one more pair for each sequence, unless there are plenty already.
  void add_pairs();
  /// Times as many more as an interval needs.
  void finish();

 private:
  struct Pair {
    trial::Request mitigated;
    trial::Request plain;
    std::string core_kind;
  };

  /// These two throw Refusal.
  trial::Request calibrated(const std::string& workload, const char* loop, int cpu);
  model::Trial time(const trial::Request& request);

  const model::Schedule& schedule_;
  TrialRunner& runner_;
  Recorder& recorder_;
  std::vector<Pair> sequences_;
  int pairs_made_ = 0;
};

}  // namespace mitibench::run
