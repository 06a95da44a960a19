#include "trial/witness.h"

namespace mitibench::trial {

// The fences keep the chain from overlapping the reading.
std::uint64_t counter_ticks() {
  std::uint32_t low = 0;
  std::uint32_t high = 0;
  asm volatile("lfence\nrdtsc\nlfence" : "=a"(low), "=d"(high));
  return std::uint64_t{high} << 32 | low;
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
      "add %[addend], %[sum]\n"
      ".rept %c[fillers]\n"
      "nop\n"
      ".endr\n"
      ".endr\n"
      "dec %[passes]\n"
      "jnz 1b\n"
      : [sum] "+&r"(sum), [passes] "+&r"(passes)
      : [addend] "r"(addend), [unroll] "i"(Unroll), [fillers] "i"(Fillers)
      : "cc");
  return static_cast<float>(counter_ticks() - start) / Steps;
}

}  // namespace

// Each witness takes about 5 microseconds.

float time_narrow_witness() {
  return time_chain<16384, 64, 0>();
}

float time_wide_witness() {
  return time_chain<8192, 8, 15>();
}

}  // namespace mitibench::trial
