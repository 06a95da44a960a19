#include "figures/judgement.h"

#include <algorithm>
#include <array>

namespace mitibench::figures {

std::string_view to_text(Statistic statistic) {
  constexpr std::array kStatistics{"observed", "net", "undisturbed"};
  return kStatistics.at(static_cast<std::size_t>(statistic));
}

std::string_view to_text(Veto veto) {
  constexpr std::array kVetoes{"some_failed", "trials_gone", "absurd_samples", "stalls",
                               "tail",        "no_plateau",  "control_alone",  "machines_differ",
                               "blind_spot",  "spoiled"};
  return kVetoes.at(static_cast<std::size_t>(veto));
}

void Judgement::lead_with(Statistic statistic, const stats::Change& change) {
  verdict_from = statistic;
  lead_ = change;
  // A net change leaves out what the whole machine lost.
  const bool unearned = statistic == Statistic::net && change.verdict == stats::Verdict::equivalent;
  verdict = unearned ? stats::Verdict::inconclusive : change.verdict;
}

void Judgement::veto(Veto why, double hidden_loss) {
  vetoes.insert(why);
  may_understate = may_understate || std::isinf(hidden_loss);
  for (stats::Change* change :
       {&observed, net ? &*net : nullptr, undisturbed ? &*undisturbed : nullptr}) {
    if (change != nullptr && change->verdict == stats::Verdict::equivalent)
      change->verdict = stats::Verdict::inconclusive;
  }
  if (verdict == stats::Verdict::equivalent ||
      (verdict == stats::Verdict::faster && hidden_loss >= lead_.change))
    verdict = stats::Verdict::inconclusive;
}

void Judgement::spoil() {
  for (stats::Change* change :
       {&lead_, &observed, net ? &*net : nullptr, per_cycle ? &*per_cycle : nullptr,
        undisturbed ? &*undisturbed : nullptr}) {
    if (change != nullptr) *change = {change->change};
  }
  verdict = stats::Verdict::inconclusive;
  stalls.reset();
  vetoes = {Veto::spoiled};
  may_understate = true;
}

void Judgement::weigh(const Stalls& found, double margin) {
  // A smaller difference would be noise, whatever margin the user asks for.
  const double margins = std::abs(found.change.change) / std::max(margin, stats::kDefaultMargin);
  const double hidden_loss = std::max(1 / (1 + found.change.change) - 1, 0.0);
  const bool at_stake = verdict == stats::Verdict::equivalent ||
                        (verdict == stats::Verdict::faster && hidden_loss >= lead_.change);
  if (!(margins > 1 && found.change.moved()) && !(margins > 2 && at_stake)) return;
  stalls = found;
  veto(Veto::stalls, hidden_loss);
}

}  // namespace mitibench::figures
