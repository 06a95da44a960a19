// Copies of the instruction sequences that kernels run as mitigations. Each comes in a loop, and
// has a plain twin that does the same work without the sequence.
#pragma once

#include <cstdint>

namespace mitibench::mitigation {

enum class Sequence : std::uint8_t {
  retpoline,
  fenced_call,
  return_thunk,
  safe_ret,
  its_thunk,
  its_return,
  rsb_fill,
  verw,
  bhb_clear,
  entry_fence
};

/// Makes n passes, and returns how many of them did their work.
using Loop = std::uint64_t (*)(std::uint64_t n);

/// Throws sdk::Unsupported if this process cannot run the sequence.
Loop loop_for(Sequence sequence, bool mitigated);

}  // namespace mitibench::mitigation
