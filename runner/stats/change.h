#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "stats/statistics.h"

namespace mitibench::stats {

inline constexpr double kDefaultMargin = 0.02;

enum class Verdict : std::uint8_t { inconclusive, equivalent, slower, faster };

std::string_view to_text(Verdict verdict);

/// A change in speed as a fraction, so negative is worse.
struct Change {
  double change = 0;
  std::optional<Interval> interval;
  Verdict verdict = Verdict::inconclusive;

  [[nodiscard]] bool moved() const {
    return verdict == Verdict::slower || verdict == Verdict::faster;
  }
  /// Half the interval's width in log time; infinite if there is no interval.
  [[nodiscard]] double half_width() const;
  /// The interval, unless it holds zero and spans more than a factor of ten, and so says nothing.
  [[nodiscard]] std::optional<Interval> useful_interval() const;
};

/// Judges a growth in log time, given its interval's half-width if it has an interval. The verdict
/// is `equivalent` if the interval lies within the margin, or else the side of zero that it lies
/// on.
Change judge(double log_slowdown, std::optional<double> half_width, double margin);

/// The geometric mean of one or more changes. It is `equivalent` only if each of them is, since a
/// mean of zero can hide a loss behind a gain. If their errors are not `independent`, its interval
/// is the one that holds whenever all of theirs do.
Change mean_of(std::span<const Change> changes, bool independent, double margin);

}  // namespace mitibench::stats
