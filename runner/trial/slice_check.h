// Tries slices on a workload, since a plugin need not have been written with them in mind.
#pragma once

#include <cstdint>
#include <functional>

#include "trial/protocol.h"

namespace mitibench::trial {

/// The times of some operations that were done in one call of run(n), or in slices.
struct Probe {
  double op_ns = 0;          ///< the mean for one operation
  double fastest_op_ns = 0;  ///< the same in the faster slices
  double wall_ns = 0;        ///< of the whole probe, with the witnesses and report() calls
};

/// Does `ops` operations, `slice_ops` at a time, or all at once if that is 0.
using Prober = std::function<Probe(std::uint64_t ops, std::uint64_t slice_ops)>;

/// Whether slices of request.slice_ops operations leave the workload's time as it is. They do not
/// if each call of run(n) has a cost of its own, if a short call does other work than a long one,
/// or if report() takes long. request.ops is the count of a whole trial.
bool slices_agree(const Prober& probe, const Request& request);

}  // namespace mitibench::trial
