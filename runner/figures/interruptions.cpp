#include "figures/interruptions.h"

#include <algorithm>
#include <array>

namespace mitibench::figures {
namespace {

/// An ordinary scheduler tick or interrupt is far shorter than this.
constexpr double kLongGapNs = 1e6;
/// How many times longer or more frequent one side's gaps must be than the other's.
constexpr double kGapFactor = 3;

bool is_more_interrupted(const Interruptions& side, const Interruptions& other) {
  constexpr double kMoreShare = 0.01;
  return side.share > other.share + kMoreShare ||
         side.longest_ns > std::max(kLongGapNs, kGapFactor * other.longest_ns);
}

double watched_ns(const std::vector<SeriesRef>& side) {
  double total = 0;
  for (const SeriesRef& seen : side) {
    const model::Series& series = *seen.series;
    for (std::size_t i = 0; i < series.ops.size(); ++i)
      total += series.samples[i].value * static_cast<double>(series.ops[i]);
  }
  return total;
}

double gaps_of_at_least(double least_ns, const std::vector<SeriesRef>& side) {
  std::uint64_t count = 0;
  for (const SeriesRef& seen : side) {
    const auto gaps = seen.series->histograms.find("gap");
    if (gaps == seen.series->histograms.end()) continue;
    for (const auto& [duration_ns, samples] : gaps->second.buckets())
      count += static_cast<double>(duration_ns) >= least_ns ? samples : 0;
  }
  return static_cast<double>(count);
}

/// A fault that recurs can hide behind one stray gap on the other side, so long gaps are counted.
bool has_more_long_gaps(const std::vector<SeriesRef>& side, const std::vector<SeriesRef>& other) {
  return std::ranges::any_of(std::array{1, 3, 10, 30}, [&](int times_long) {
    const double least_ns = times_long * kLongGapNs;
    const double expected =
        gaps_of_at_least(least_ns, other) * watched_ns(side) / watched_ns(other);
    return gaps_of_at_least(least_ns, side) > kGapFactor * expected + 2;
  });
}

}  // namespace

std::optional<Interruptions> interruptions_in(const model::Metrics& metrics) {
  for (const char* name : {model::kGapsPerS, model::kGapShare, model::kLongestGap}) {
    if (!metrics.contains(name)) return std::nullopt;
  }
  return Interruptions{metrics.at(model::kGapsPerS), metrics.at(model::kGapShare),
                       metrics.at(model::kLongestGap)};
}

bool interruptions_differ(const std::vector<SeriesRef>& one, const std::vector<SeriesRef>& other,
                          const model::Metrics& before, const model::Metrics& after) {
  const auto a = interruptions_in(before);
  const auto b = interruptions_in(after);
  if (!a || !b) return false;
  return is_more_interrupted(*a, *b) || is_more_interrupted(*b, *a) ||
         has_more_long_gaps(one, other) || has_more_long_gaps(other, one);
}

}  // namespace mitibench::figures
