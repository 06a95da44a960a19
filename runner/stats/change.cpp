#include "stats/change.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace mitibench::stats {

std::string_view to_text(Verdict verdict) {
  constexpr std::array kNames{"inconclusive", "equivalent", "slower", "faster"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

Change judge(double log_slowdown, std::optional<double> half_width, double margin) {
  // The cap keeps a hopelessly wide interval a finite number.
  const auto in_speed = [](double slowdown) { return std::expm1(std::min(-slowdown, 200.0)); };
  Change result{in_speed(log_slowdown)};
  if (!half_width) return result;
  const Interval interval{in_speed(log_slowdown + *half_width),
                          in_speed(log_slowdown - *half_width)};
  result.interval = interval;
  if (interval.low >= -margin && interval.high <= margin) {
    result.verdict = Verdict::equivalent;
  } else if (interval.high < 0) {
    result.verdict = Verdict::slower;
  } else if (interval.low > 0) {
    result.verdict = Verdict::faster;
  }
  return result;
}

Change mean_of(std::span<const Change> changes, bool independent, double margin) {
  const auto count = static_cast<double>(changes.size());
  double slowdown = 0;
  double sum = 0;
  double squares = 0;
  for (const Change& change : changes) {
    slowdown -= std::log1p(change.change) / count;
    sum += change.half_width();
    squares += change.half_width() * change.half_width();
  }
  const double width = (independent ? std::sqrt(squares) : sum) / count;
  Change result =
      judge(slowdown, std::isfinite(width) ? std::optional(width) : std::nullopt, margin);
  if (result.verdict == Verdict::equivalent &&
      std::ranges::count(changes, Verdict::equivalent, &Change::verdict) < std::ssize(changes))
    result.verdict = Verdict::inconclusive;
  // Such an interval shows a change only if one of theirs does, and that verdict may have been
  // withheld.
  if (!independent && std::ranges::count(changes, result.verdict, &Change::verdict) == 0)
    result.verdict = Verdict::inconclusive;
  return result;
}

std::optional<Interval> Change::useful_interval() const {
  const bool holds_zero = interval && interval->low <= 0 && interval->high >= 0;
  return holds_zero && 2 * half_width() > std::log(10) ? std::nullopt : interval;
}

double Change::half_width() const {
  return interval ? std::log((1 + interval->high) / (1 + interval->low)) / 2 : HUGE_VAL;
}

}  // namespace mitibench::stats
