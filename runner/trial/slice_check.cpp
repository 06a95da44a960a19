#include "trial/slice_check.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace mitibench::trial {
namespace {

constexpr int kPairs = 12;

/// Whether a call of run(n) costs under 0.75% of a slice by itself, and report() is quick. The cost
/// is where the line through the fastest short call and the fastest longer call meets n = 0.
bool has_little_overhead(const Prober& probe, const Request& request) {
  constexpr std::uint64_t kCalls = 12;
  const std::uint64_t few = request.minimum_ops;
  const std::uint64_t many = std::max(request.slice_ops, 2 * few);
  // Noise can spoil one try, but a real cost fails them all.
  for (int attempt = 0; attempt < 8; ++attempt) {
    const Probe shorter = probe(kCalls * few, few);
    const Probe longer = probe(kCalls * many, many);
    const double slice_ns = longer.fastest_op_ns * static_cast<double>(request.slice_ops);
    const double call_ns = (shorter.fastest_op_ns - longer.fastest_op_ns) /
                           (1 / static_cast<double>(few) - 1 / static_cast<double>(many));
    const double between_ns = longer.wall_ns / kCalls - longer.op_ns * static_cast<double>(many);
    if (call_ns <= 0.0075 * slice_ns && between_ns <= slice_ns) return true;
  }
  return false;
}

/// A trial is probed with at most `probe_ns` of its slices, so that the check stays brief.
std::uint64_t slices_to_probe(const Request& request, double probe_ns) {
  const std::uint64_t slices = request.ops / request.slice_ops;
  const double share = std::min(probe_ns / request.trial_time_ns, 1.0);
  return static_cast<std::uint64_t>(std::ceil(static_cast<double>(slices) * share));
}

/// Times the same operations whole and in slices, in pairs. They disagree only if nearly every pair
/// leans the same way, and both the typical pair and the fastest times are not `close`.
bool takes_the_same_time(const Prober& probe, const Request& request, double probe_ns,
                         double close) {
  const std::uint64_t ops = slices_to_probe(request, probe_ns) * request.slice_ops;
  std::vector<double> leans;
  double fastest_whole_ns = HUGE_VAL;
  double fastest_sliced_ns = HUGE_VAL;
  for (int pair = 0; pair < kPairs; ++pair) {
    const double whole_ns = probe(ops, 0).op_ns;
    const double sliced_ns = probe(ops, request.slice_ops).op_ns;
    fastest_whole_ns = std::min(fastest_whole_ns, whole_ns);
    fastest_sliced_ns = std::min(fastest_sliced_ns, sliced_ns);
    const double lean = std::log(sliced_ns / whole_ns);
    leans.insert(std::ranges::upper_bound(leans, lean), lean);
    const bool both_ways = leans.size() >= 4 && leans[1] < 0 && leans[leans.size() - 2] > 0;
    if (both_ways || std::abs(leans[leans.size() / 2]) <= close ||
        std::abs(std::log(fastest_sliced_ns / fastest_whole_ns)) <= close)
      return true;
  }
  return false;
}

}  // namespace

bool slices_agree(const Prober& probe, const Request& request) {
  // For a case that writes, the long probes could use up more than half of what checks may write.
  const bool may_write_more = request.ops <= request.check_ops / 4 / kPairs;
  // Short probes are the more exact, but some costs come only late in a long call.
  return has_little_overhead(probe, request) && takes_the_same_time(probe, request, 5e6, 0.01) &&
         (!may_write_more || takes_the_same_time(probe, request, 50e6, 0.02));
}

}  // namespace mitibench::trial
