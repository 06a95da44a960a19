// The rows of a comparison.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "compare/differences.h"
#include "compare/estimate.h"
#include "compare/judging.h"
#include "compare/matching.h"
#include "figures/judgement.h"

namespace mitibench::compare {

/// Two sides' figures, in the case's unit. Each is the geometric mean of the side's units.
struct Figures {
  double before = 0;
  double after = 0;
};

/// A high percentile of a histogram that changed by more than the case's own time did.
struct Tail {
  std::string metric;
  double before_ns = 0;
  double after_ns = 0;
};

/// One case under one variant, on one side against another.
struct Row : figures::Judgement {
  Match match;
  std::string side;
  std::string machine;  ///< empty if unknown, not the same on both sides, or across machines
  std::string against;
  double margin = stats::kDefaultMargin;

  Figures whole;  ///< behind the observed change
  std::optional<Figures> undisturbed_figures;
  Basis basis = Basis::none;
  bool boot_allowance = false;  ///< its interval has an allowance for noise between boots
  std::optional<Tail> tail;
  bool interruptions_differ = false;  ///< in a case that counts them
  std::size_t absurd_samples = 0;
  bool control = false;
  bool fell_with_control = false;
  model::Metrics metrics_before;
  model::Metrics metrics_after;
  std::set<std::string> marks;

  [[nodiscard]] const model::Case& item() const { return match.before.front().item(); }
  [[nodiscard]] const model::Variant& variant() const { return match.before.front().variant(); }
  /// Whether it is inconclusive for its interval alone, which more measuring could narrow.
  [[nodiscard]] bool needs_more_data() const {
    return verdict == stats::Verdict::inconclusive && vetoes.empty();
  }
  /// "cpu" for a CPU workload, and "other" for another tool's case.
  [[nodiscard]] std::string family() const;
  /// Words for what its change leaves out or why its verdict was withheld, such as "stalls".
  [[nodiscard]] std::set<std::string> remarks() const;
  /// The figures behind the change that leads; for a net change, those of whole trials.
  [[nodiscard]] Figures lead_figures() const { return undisturbed_figures.value_or(whole); }
  /// The part of the undisturbed change that is the clock's.
  [[nodiscard]] double from_clock() const {
    return undisturbed && per_cycle ? (1 + undisturbed->change) / (1 + per_cycle->change) - 1 : 0;
  }
  /// Extra time for each operation, if the figures are times.
  [[nodiscard]] std::optional<double> cost_ns(const Figures& figures) const {
    return item().unit == "ns" ? std::optional(figures.after - figures.before) : std::nullopt;
  }
};

/// The geometric mean of a family's changes, each under its first variant, without the controls.
struct FamilyMean {
  std::string family;
  std::size_t cases = 0;
  double change = 0;                 ///< of the observed changes
  std::optional<double> net_change;  ///< if every case has one
  stats::Change lead;                ///< of the changes that decided the verdicts
};

/// One side against another: on one machine, or summarised across several.
struct Section : Pairing {
  std::size_t machines = 1;  ///< more in a summary
  std::vector<Difference> differences;
  std::vector<Row> rows;
  std::size_t short_rows = 0;       ///< with some of their evidence missing
  std::size_t uncompared = 0;       ///< cases that have no row
  bool same_run = false;            ///< some run is on both sides
  bool is_spoiled = false;          ///< a side is, so no row has a verdict
  std::size_t slower_machines = 0;  ///< in a summary: those with a slower row of their own
  /// The facts that only one side has.
  std::vector<Difference> unrecorded;
  /// How long each side's firmware took to boot, if both are known.
  std::optional<Figures> firmware_boot_ns;

  /// Whether a side is spoiled or the conditions differ, so that its changes have no known cause.
  [[nodiscard]] bool is_in_doubt() const {
    return is_spoiled || std::ranges::any_of(differences, &Difference::is_condition);
  }
  [[nodiscard]] std::vector<FamilyMean> families() const;
  /// The share of their wall time in which the built-in controls had a CPU, on each side.
  [[nodiscard]] std::optional<Figures> cpu_shares() const;
  /// Whether one side spent much more of its time waiting for a CPU. The time of cpu.clock is then
  /// no measure of the clock.
  [[nodiscard]] bool cpu_time_differs() const;
  /// The row of cpu.clock under the first variant that has one; null if there is none.
  [[nodiscard]] const Row* clock() const;
};

}  // namespace mitibench::compare
