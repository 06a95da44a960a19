#pragma once

#include <map>
#include <string>

#include "model/run.h"

namespace mitibench::model {

/// Puts a Run together from its trials. The reader of result files, the recorder of a live run and
/// the importers all use it, so a run is the same wherever it came from.
class RunBuilder {
 public:
  /// `header` has the variants, the cases and the decoded state, but no trials. Throws InputError
  /// if two cases have one name.
  explicit RunBuilder(Run header);

  /// `state` is what the evidence decodes to.
  void set_evidence(Evidence evidence, State state);
  /// Throws InputError if the header does not list the trial's case and variant, or if a good
  /// trial has no figure or comes out of order.
  void add_trial(const Trial& trial);
  /// Whether the trial's series has no good trial yet. Throws as add_trial() does.
  bool is_first_of_series(const Trial& trial) { return series_of(trial).samples.empty(); }
  /// `case_name` is empty for a warning about the whole run. Repeats are kept once.
  void add_warning(const Warning& warning, const std::string& case_name);
  /// Throws InputError if the header does not list the case and variant.
  void add_timeline(const Timeline& timeline, const std::string& case_name,
                    const std::string& variant) {
    series_of({case_name, variant}).timeline = timeline;
  }
  void add_price_trial(const PriceTrial& trial);
  void set_stop(std::optional<Stop> stop) { run_.stop = stop; }
  void set_sensors(const Sensors& sensors) { run_.sensors = sensors; }
  void mark_complete() { run_.complete = true; }

  /// The run so far.
  [[nodiscard]] const Run& run() const { return run_; }
  /// The finished run, without the spare room that its lists grew with.
  Run take() &&;

 private:
  Series& series_of(const Trial& trial);
  void add_level(double level);

  Run run_;
  std::map<std::string, std::size_t> case_indexes_;
  std::vector<double> levels_;  ///< sorted
};

}  // namespace mitibench::model
