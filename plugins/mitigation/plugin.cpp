// The mitigation.* workloads: each runs a mitigation's instruction sequence, or the same loop
// without it. The difference is the sequence's price.
#include <mitibench/plugin.hpp>

#include <cstdint>
#include <stdexcept>

#include "sequences.h"

namespace mitibench::mitigation {
namespace {

template <Sequence Which>
class SequenceLoop {
 public:
  explicit SequenceLoop(const sdk::Host& host) : loop_(chosen_loop(host)) {}

  static void plan(const sdk::Host& host, sdk::Plan& /*plan*/) { chosen_loop(host); }

  void run(std::uint64_t n) { missed_ += n - loop_(n); }

  void report(const sdk::Host& /*host*/) const {
    if (missed_ != 0) throw std::runtime_error("the sequence did not do its work in every pass");
  }

 private:
  static Loop chosen_loop(const sdk::Host& host) {
    return loop_for(Which, host.text("loop") == "mitigated");
  }

  Loop loop_;
  std::uint64_t missed_ = 0;
};

template <Sequence Which>
sdk::Workload offer(const char* name, const char* operation) {
  return sdk::workload<SequenceLoop<Which>>(
      name, 1, operation,
      {sdk::param::choice("loop", "with the sequence, or the same loop without it", "mitigated",
                          "mitigated|plain")});
}

}  // namespace
}  // namespace mitibench::mitigation

using mitibench::mitigation::offer;
using mitibench::mitigation::Sequence;

MITIBENCH_PLUGIN(
    offer<Sequence::retpoline>("mitigation.retpoline", "one indirect call through a retpoline"),
    offer<Sequence::fenced_call>("mitigation.fenced_call", "one indirect call after a fence"),
    offer<Sequence::return_thunk>("mitigation.return_thunk",
                                  "one call that returns through a thunk"),
    offer<Sequence::safe_ret>("mitigation.safe_ret", "one call that returns through Safe RET"),
    offer<Sequence::its_thunk>("mitigation.its_thunk", "one indirect call through an ITS thunk"),
    offer<Sequence::its_return>("mitigation.its_return",
                                "one call that returns through an ITS thunk"),
    offer<Sequence::rsb_fill>("mitigation.rsb_fill", "one refill of a 32-entry return stack"),
    offer<Sequence::verw>("mitigation.verw", "one verw, which clears buffers on some CPUs"),
    offer<Sequence::bhb_clear>("mitigation.bhb_clear", "one clearing of the branch history"),
    offer<Sequence::entry_fence>("mitigation.entry_fence", "one lfence"))
