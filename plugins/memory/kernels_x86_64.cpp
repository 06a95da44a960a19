#include <array>
#include <numeric>

#include "kernels.h"

// In these macros REG is the registers' name without the number, and BYTES is their width. STEP
// moves one vector at .Loffset, through the register with the number \r.
// clang-format off
#define MITIBENCH_STEPS(count, registers, BYTES, STEP) \
  ".set .Loffset, 0\n"                                 \
  ".rept " count "\n"                                  \
  ".irp r, " registers "\n" STEP                       \
  ".set .Loffset, .Loffset + " BYTES "\n"              \
  ".endr\n"                                            \
  ".endr\n"

// Each lap is blocks of kLines lines, then single lines, then AFTER_LAP. %[from] walks over the
// sweep, and %[to] over the destination.
#define MITIBENCH_SWEEP(BEFORE, BYTES, STEP, AFTER_LAP, AFTER)                                 \
  const std::uint64_t* from = nullptr;                                                         \
  std::uint64_t* to = nullptr;                                                                 \
  std::uint64_t laps = sweep.laps;                                                             \
  asm volatile(                                                                                \
      BEFORE                                                                                   \
      "jmp 5f\n"                                                                               \
      ".p2align 6\n"                                                                           \
      "1:\n"                                                                                   \
      ".if %c[block] == 512\n" MITIBENCH_STEPS("64 / " BYTES, "0,1,2,3,4,5,6,7", BYTES, STEP)  \
      ".else\n" MITIBENCH_STEPS("64 / " BYTES, "0,1,2,3", BYTES, STEP) ".endif\n"              \
      "add %[block], %[to]\n"                                                                  \
      "add %[block], %[from]\n"                                                                \
      "cmp %[blocks_end], %[from]\n"                                                           \
      "jne 1b\n"                                                                               \
      "2: cmp %[end], %[from]\n"                                                               \
      "je 4f\n" MITIBENCH_STEPS("64 / " BYTES, "0", BYTES, STEP)                               \
      "add $64, %[to]\n"                                                                       \
      "add $64, %[from]\n"                                                                     \
      "jmp 2b\n"                                                                               \
      "4:\n" AFTER_LAP                                                                         \
      "dec %[laps]\n"                                                                          \
      "jz 6f\n"                                                                                \
      "5: mov %[first], %[from]\n"                                                             \
      "mov %[destination], %[to]\n"                                                            \
      "cmp %[blocks_end], %[from]\n"                                                           \
      "jne 1b\n"                                                                               \
      "jmp 2b\n"                                                                               \
      "6:\n" AFTER                                                                             \
      : [from] "=&S"(from), [to] "=&D"(to), [laps] "+&r"(laps)                                 \
      : [first] "r"(sweep.first), [block] "i"(kLines * 64),                                    \
        [blocks_end] "r"(sweep.first + sweep.lines / kLines * kLines * 8),                     \
        [end] "r"(sweep.first + sweep.lines * 8), [destination] "r"(destination),              \
        [vectors] "r"(vectors.data())                                                          \
      : "cc", "memory", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",        \
        "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15")

// Defines the struct NAME with the three kernels. MOVE loads or stores a vector, ADD(a, b) adds a
// to the register b, and LEAVE comes last.
#define MITIBENCH_SWEEP_KERNELS(NAME, REG, BYTES, MOVE, ADD, LEAVE)                            \
  template <std::uint64_t kLines>                                                              \
  struct NAME {                                                                                \
    static std::uint64_t read(Sweep sweep) {                                                   \
      Vectors vectors{};                                                                       \
      const std::uint64_t* destination = nullptr;                                              \
      MITIBENCH_SWEEP(                                                                         \
          ".irp r, 0,1,2,3,4,5,6,7\n" MOVE " (%[vectors]), " REG "\\r\n.endr\n",               \
          BYTES, ADD(".Loffset(%[from])", REG "\\r"), "",                                      \
          ".irp r, 1,2,3,4,5,6,7\n" ADD(REG "\\r", REG "0") ".endr\n"                          \
          MOVE " " REG "0, (%[vectors])\n" LEAVE);                                             \
      return std::accumulate(vectors.begin(), vectors.end(), std::uint64_t{0});                \
    }                                                                                          \
    static void fill(Sweep sweep, std::uint64_t value, std::uint64_t step) {                   \
      Vectors vectors{};                                                                       \
      for (std::size_t i = 0; i < vectors.size(); ++i) vectors[i] = i < 8 ? value : step;      \
      const std::uint64_t* destination = nullptr;                                              \
      MITIBENCH_SWEEP(                                                                         \
          MOVE " (%[vectors]), " REG "0\n" MOVE " 64(%[vectors]), " REG "1\n",                 \
          BYTES, MOVE " " REG "0, .Loffset(%[from])\n", ADD(REG "1", REG "0"), LEAVE);         \
    }                                                                                          \
    static void copy(Sweep sweep, std::uint64_t* destination) {                                \
      Vectors vectors{};                                                                       \
      MITIBENCH_SWEEP(                                                                         \
          "", BYTES,                                                                           \
          MOVE " .Loffset(%[from]), " REG "\\r\n" MOVE " " REG "\\r, .Loffset(%[to])\n",       \
          "", LEAVE);                                                                          \
    }                                                                                          \
  }

#define MITIBENCH_SSE_ADD(a, b) "paddq " a ", " b "\n"
#define MITIBENCH_AVX_ADD(a, b) "vpaddq " a ", " b ", " b "\n"
// clang-format on

namespace mitibench::memory {
namespace {

/// Two of the widest vectors, through which values enter and leave a kernel.
using Vectors = std::array<std::uint64_t, 16>;

// Without vzeroupper, later code that uses SSE would run slower on many CPUs.
MITIBENCH_SWEEP_KERNELS(Sse2, "%%xmm", "16", "movdqu", MITIBENCH_SSE_ADD, "");
MITIBENCH_SWEEP_KERNELS(Avx2, "%%ymm", "32", "vmovdqu", MITIBENCH_AVX_ADD, "vzeroupper\n");
MITIBENCH_SWEEP_KERNELS(Avx512, "%%zmm", "64", "vmovdqu64", MITIBENCH_AVX_ADD, "vzeroupper\n");

template <std::uint64_t kLines>
SweepKernels kernels_for(common::Instructions instructions) {
  if (instructions == common::Instructions::avx512)
    return {Avx512<kLines>::read, Avx512<kLines>::fill, Avx512<kLines>::copy};
  if (instructions == common::Instructions::avx2)
    return {Avx2<kLines>::read, Avx2<kLines>::fill, Avx2<kLines>::copy};
  return {Sse2<kLines>::read, Sse2<kLines>::fill, Sse2<kLines>::copy};
}

}  // namespace

// The address is a bare register, which is the form whose latency CPU makers quote.
const std::uint64_t* chase(const std::uint64_t* place, std::uint64_t n) {
  std::uint64_t blocks = n / 16;
  std::uint64_t rest = n % 16;
  asm volatile(
      "test %[blocks], %[blocks]\n"
      "jz 2f\n"
      ".p2align 6\n"
      "1:\n"
      ".rept 16\n"
      "mov (%[place]), %[place]\n"
      ".endr\n"
      "dec %[blocks]\n"
      "jnz 1b\n"
      "2: test %[rest], %[rest]\n"
      "jz 4f\n"
      "3: mov (%[place]), %[place]\n"
      "dec %[rest]\n"
      "jnz 3b\n"
      "4:\n"
      : [place] "+&a"(place), [blocks] "+&r"(blocks), [rest] "+&r"(rest)
      :
      : "cc", "memory");
  return place;
}

SweepKernels sweep_kernels(common::Instructions instructions, int lines_in_block) {
  return lines_in_block == 4 ? kernels_for<4>(instructions) : kernels_for<8>(instructions);
}

}  // namespace mitibench::memory
