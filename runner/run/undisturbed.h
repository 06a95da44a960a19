// Measures again what the conditions spoiled, while time allows, and warns of what had to be kept.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "model/sensors.h"
#include "run/progress.h"
#include "run/recorder.h"
#include "run/watch.h"
#include "trial/worker.h"

namespace mitibench::run {

class Undisturbed {
 public:
  Undisturbed(Lookout lookout, const trial::Worker& clock, Recorder& recorder, Progress& progress)
      : watch_(std::move(lookout)), clock_(clock), recorder_(recorder), progress_(progress) {}

  /// Calls `measure` once, and again each time that it was spoiled and the machine became quiet.
  /// The last call is the one that counts.
  void round(const std::function<void()>& measure);
  /// For what is too long to measure again. If it is spoiled, only that case is marked.
  void once(const std::string& case_name, const std::function<void()>& measure);
  /// Judges the run on the rounds that it made, and adds what was seen to `sensors`.
  void finish(model::Sensors& sensors);

 private:
  [[nodiscard]] double patience_ns() const;
  void warn_if_spoiled(int rounds);

  Watch watch_;
  const trial::Worker& clock_;
  Recorder& recorder_;
  Progress& progress_;
  double start_ns_ = clock_.now_ns();
  double lost_ns_ = 0;  ///< in waiting, and in rounds that were dropped
  bool gave_up_ = false;
  int rounds_ = 0;
  int repeated_rounds_ = 0;
  int spoiled_rounds_ = 0;
  std::map<std::string, model::Warning> spoilers_;  ///< of the kept rounds, the latest of each code
  Load kept_;
};

}  // namespace mitibench::run
