#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/case.h"
#include "model/sensors.h"
#include "model/state.h"
#include "model/stopping.h"
#include "model/timeline.h"
#include "model/trial.h"
#include "model/variant.h"
#include "model/warning.h"

namespace mitibench::model {

/// A good trial. A long history holds millions of them, so what its slices showed is kept in
/// floats.
struct Sample {
  double value = 0;
  int round = 0;
  /// The time of one operation in the slices that were alone, or the floor that release 0.2 stored.
  /// It is 0 for a whole trial.
  float undisturbed_ns = 0;
  /// These are as in Cycles, and 0 if no cycles were counted.
  float cycle_ns = 0;
  float level = 0;
  float stall_factor = 0;
};

/// A trial that gave no figure.
struct TrialError {
  std::optional<int> round;
  Status status = Status::failed;
  std::string reason;
};

/// Every trial of one case under one variant in one run.
struct Series {
  std::size_t case_index = 0;
  std::size_t variant_index = 0;
  std::string tag;
  std::vector<Sample> samples;
  std::vector<std::uint64_t> ops;  ///< in step with `samples`
  std::vector<std::string> boots;  ///< the same, if a table named them; otherwise empty
  bool own_figure =
      false;            ///< whether the workload gave the values, so that they are not its times
  bool sliced = false;  ///< whether any trial was timed in slices
  /// Each in step with `samples`, with NaN where a trial lacks the metric.
  std::map<std::string, std::vector<double>> metrics;
  Histograms histograms;  ///< merged over the good trials
  /// The pooled metrics, if the columns and histograms that they come from have been dropped.
  Metrics pooled_metrics;
  std::vector<TrialError> errors;
  std::optional<Timeline> timeline;  ///< of a sustained case

  void add(const Trial& trial);
  /// Failed if any trial failed, even if others were good.
  [[nodiscard]] Status status() const;
  /// Why it is not ok; else empty.
  [[nodiscard]] std::string reason() const;
};

/// One timing of a mitigation's sequence and of the same loop without it, or why there is none.
struct PriceTrial {
  std::string workload;
  std::string reason;           ///< empty if it was timed
  double mitigated_cycles = 0;  ///< for one pass of the loop, as is the next
  double plain_cycles = 0;
  double cycle_ns = 0;
  double level = 0;       ///< of the wide witness, if both loops were on the same one; otherwise 0
  std::string core_kind;  ///< on a hybrid CPU; else empty
};

/// Where a run stands in its campaign; all empty if it is in none.
struct CampaignPlace {
  std::string name;
  std::string id;
  std::string stage;
  std::vector<std::string> stages;  ///< all that were planned then
  int runs_per_stage = 0;
  bool attribute = false;
};

/// All the rounds of one profile, or one file from another tool.
struct Run {
  std::string id;
  std::string started;  ///< UTC, as format_time gives it; empty if unknown
  /// When the result was made, since 1970. It orders runs that started in the same second.
  std::int64_t created_us = 0;
  std::string tool;
  std::string machine;  ///< empty if unknown, as are the next two
  std::string boot;
  std::string label;
  Strings meta;  ///< the user's own keys and text
  bool imported = false;
  bool example = false;  ///< one of the runs that come with the source
  /// Of an import: a digest of its figures, which is the same under any label.
  std::string figures;
  CampaignPlace campaign;

  Strings build;
  Strings plugins;  ///< file name to digest
  std::string profile_name;
  std::string profile_json;  ///< resolved, and itself a valid profile
  int rounds = 0;            ///< as planned; with a precision, the least
  /// As in StoppingRule.
  std::vector<std::optional<double>> precisions;
  std::optional<double> max_time_ns;
  std::optional<int> max_rounds;
  bool priced = false;  ///< whether its profile asked for prices
  std::uint32_t seed = 0;

  std::vector<Variant> variants;  ///< the first is the baseline
  std::vector<Case> cases;
  Evidence evidence;

  // The rest follows from reading the file.
  std::string file;
  bool complete = false;
  std::optional<Stop> stop;  ///< nothing if the rounds were fixed, or the run was cut short
  State state;
  std::vector<Series> series;  ///< by case, then variant
  /// The lowest level of the wide witness that several trials reached, which is taken for that of a
  /// core with nothing else to do; 0 if there is none.
  double level = 0;
  std::vector<PriceTrial> price_trials;
  Sensors sensors;
  std::vector<Warning> warnings;

  /// The same for two copies of one measurement.
  [[nodiscard]] const std::string& origin() const { return figures.empty() ? id : figures; }
  /// The same for two files that hold one run under one name. An import is known by its figures,
  /// since its id may differ between releases.
  [[nodiscard]] std::string identity() const;
  [[nodiscard]] const Case& case_of(const Series& s) const { return cases[s.case_index]; }
  [[nodiscard]] const Variant& variant_of(const Series& s) const {
    return variants[s.variant_index];
  }
  [[nodiscard]] StoppingRule stopping_rule() const {
    return {rounds, precisions, max_time_ns, max_rounds};
  }
  void set_stopping_rule(const StoppingRule& rule);
  [[nodiscard]] int rounds_made() const { return stop ? stop->rounds : rounds; }
  /// Null if the case does not run under that variant.
  [[nodiscard]] const Series* find(std::size_t case_index, std::size_t variant_index) const;
  /// Whether a trial failed, a plugin could not be loaded, or the result could not be saved.
  [[nodiscard]] bool has_failure() const;
};

/// The `tool` of a run that was imported from a table.
inline constexpr std::string_view kTypedTable = "a typed table";

// Warnings that can decide an exit status.
inline constexpr std::string_view kPluginFailed = "plugin_failed";
inline constexpr std::string_view kSavedElsewhere = "saved_elsewhere";
inline constexpr std::string_view kNotSaved = "not_saved";
inline constexpr std::string_view kSameRun = "same_run";
inline constexpr std::string_view kDamagedFile = "damaged_file";
inline constexpr std::string_view kRunsMissing = "runs_missing";
inline constexpr std::string_view kIncomplete = "incomplete";
/// It marks a case that was spoiled in a run that otherwise counts.
inline constexpr std::string_view kDisturbed = "disturbed";
inline constexpr std::string_view kLeftOut = "left_out";
/// Those that mean that evidence is missing.
inline constexpr std::array kGapWarnings{kSameRun, kDamagedFile, kRunsMissing, kIncomplete,
                                         kLeftOut};

}  // namespace mitibench::model
