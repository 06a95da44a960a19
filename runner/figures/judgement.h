// The changes that were measured for one case, and the one verdict that follows from them.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <set>
#include <string_view>

#include "stats/change.h"

namespace mitibench::figures {

/// What a verdict rests on. It is chosen without a look at the case's own change.
enum class Statistic : std::uint8_t {
  observed,    ///< whole trials
  net,         ///< whole trials over the control's from the same round
  undisturbed  ///< the slices that had their core alone
};
std::string_view to_text(Statistic statistic);

/// Why the change that leads may leave something out.
enum class Veto : std::uint8_t {
  some_failed,     ///< The trials that failed may have been the slow ones.
  trials_gone,     ///< So may those that are missing from a result.
  absurd_samples,  ///< The samples that were left out may have been real.
  stalls,
  tail,
  no_plateau,     ///< A sustained load had not levelled off.
  control_alone,  ///< The net change is the control's doing: the case itself did not move.
  machines_differ,
  blind_spot,  ///< A command's figure leaves out its daemon, or is set by its load generator.
  spoiled      ///< A side says more of its conditions than of the machine.
};
std::string_view to_text(Veto veto);

/// How much time each side spends beyond its usual time, as a fraction of that usual time.
struct Stalls {
  double before = 0;
  double after = 0;
  stats::Change change;  ///< in speed, for the stalls alone

  [[nodiscard]] bool grew() const { return after > before; }
  [[nodiscard]] bool are_proved_worse() const { return change.verdict == stats::Verdict::slower; }
};

struct Judgement {
  stats::Change observed;
  std::optional<stats::Change> net;
  std::optional<stats::Change> per_cycle;
  /// What the user gets: `per_cycle` with the change of the clock, unless a host sets that.
  std::optional<stats::Change> undisturbed;
  std::optional<Stalls> stalls;  ///< only if they matter
  Statistic verdict_from = Statistic::observed;
  stats::Verdict verdict = stats::Verdict::inconclusive;
  std::set<Veto> vetoes;
  /// Whether the loss may be any amount larger than the intervals say.
  bool may_understate = false;

  /// The change that decided the verdict, with that verdict.
  [[nodiscard]] stats::Change lead() const { return {lead_.change, lead_.interval, verdict}; }
  void lead_with(Statistic statistic, const stats::Change& change);

  /// A proved loss stands, since the truth can only be worse. But the case is not called unchanged,
  /// nor faster unless it gained more than the `hidden_loss` that the lead may leave out.
  void veto(Veto why, double hidden_loss = HUGE_VAL);

  /// Leaves the bare changes, with no interval and no verdict.
  void spoil();
  /// Keeps the stalls if they are proved to differ and do so by more than the margin, or if they
  /// differ by twice the margin and so put the verdict in doubt.
  void weigh(const Stalls& found, double margin);

 private:
  stats::Change lead_;
};

}  // namespace mitibench::figures
