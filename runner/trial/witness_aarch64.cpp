#include "trial/witness.h"

namespace mitibench::trial {

// The fences keep the chain from overlapping the reading.
std::uint64_t counter_ticks() {
  std::uint64_t ticks = 0;
  asm volatile("isb\nmrs %[ticks], cntvct_el0\nisb" : [ticks] "=r"(ticks));
  return ticks;
}

namespace {

template <std::uint64_t Steps, std::uint64_t Unroll, std::uint64_t Fillers>
float time_chain() {
  std::uint64_t sum = 0;
  std::uint64_t passes = Steps / Unroll;
  // The addend is in a register, because some cores fold a chain of small constants.
  const std::uint64_t addend = 0x9E3779B97F4A7C15;
  const std::uint64_t start = counter_ticks();
  asm volatile(
      ".p2align 6\n"
      "1: .rept %c[unroll]\n"
      "add %[sum], %[sum], %[addend]\n"
      ".rept %c[fillers]\n"
      "nop\n"
      ".endr\n"
      ".endr\n"
      "subs %[passes], %[passes], #1\n"
      "b.ne 1b\n"
      : [sum] "+&r"(sum), [passes] "+&r"(passes)
      : [addend] "r"(addend), [unroll] "i"(Unroll), [fillers] "i"(Fillers)
      : "cc");
  return static_cast<float>(counter_ticks() - start) / Steps;
}

}  // namespace

// The counter may tick only every 50 ns, so each witness takes about 20 microseconds.

float time_narrow_witness() {
  return time_chain<65536, 64, 0>();
}

float time_wide_witness() {
  return time_chain<16384, 8, 15>();
}

}  // namespace mitibench::trial
