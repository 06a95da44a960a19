#include <array>

#include "kernels.h"

// Each lap is blocks of eight lines, then single lines, then AFTER_LAP. %[from] walks over the
// sweep, and %[to] over the destination. LINE moves one line.
// clang-format off
#define MITIBENCH_SWEEP(BEFORE, LINE, AFTER_LAP, AFTER)                                  \
  const std::uint64_t* from = nullptr;                                                   \
  std::uint64_t* to = nullptr;                                                           \
  std::uint64_t laps = sweep.laps;                                                       \
  asm volatile(                                                                          \
      BEFORE                                                                             \
      "b 5f\n"                                                                           \
      ".p2align 6\n"                                                                     \
      "1:\n"                                                                             \
      ".irp o, 0,128,256,384\n" LINE("\\o", "16", "17", "18", "19")                      \
      LINE("\\o+64", "20", "21", "22", "23")                                             \
      ".endr\n"                                                                          \
      "add %[to], %[to], #512\n"                                                         \
      "add %[from], %[from], #512\n"                                                     \
      "cmp %[from], %[blocks_end]\n"                                                     \
      "b.ne 1b\n"                                                                        \
      "2: cmp %[from], %[end]\n"                                                         \
      "b.eq 4f\n" LINE("0", "16", "17", "18", "19")                                      \
      "add %[to], %[to], #64\n"                                                          \
      "add %[from], %[from], #64\n"                                                      \
      "b 2b\n"                                                                           \
      "4:\n" AFTER_LAP                                                                   \
      "subs %[laps], %[laps], #1\n"                                                      \
      "b.eq 6f\n"                                                                        \
      "5: mov %[from], %[first]\n"                                                       \
      "mov %[to], %[destination]\n"                                                      \
      "cmp %[from], %[blocks_end]\n"                                                     \
      "b.ne 1b\n"                                                                        \
      "b 2b\n"                                                                           \
      "6:\n" AFTER                                                                       \
      : [from] "=&r"(from), [to] "=&r"(to), [laps] "+&r"(laps)                           \
      : [first] "r"(sweep.first), [blocks_end] "r"(sweep.first + sweep.lines / 8 * 64),  \
        [end] "r"(sweep.first + sweep.lines * 8), [destination] "r"(destination),        \
        [vectors] "r"(vectors.data())                                                    \
      : "cc", "memory", "v0", "v1", "v2", "v3", "v16", "v17", "v18", "v19", "v20",       \
        "v21", "v22", "v23")

// A line at the offset `at`, with four registers of its own.
#define MITIBENCH_READ_LINE(at, a, b, c, d)  \
  "ldp q0, q1, [%[from], #" at "]\n"         \
  "ldp q2, q3, [%[from], #" at "+32]\n"      \
  "add v" a ".2d, v" a ".2d, v0.2d\n"        \
  "add v" b ".2d, v" b ".2d, v1.2d\n"        \
  "add v" c ".2d, v" c ".2d, v2.2d\n"        \
  "add v" d ".2d, v" d ".2d, v3.2d\n"

#define MITIBENCH_FILL_LINE(at, a, b, c, d)  \
  "stp q0, q0, [%[from], #" at "]\n"         \
  "stp q0, q0, [%[from], #" at "+32]\n"

#define MITIBENCH_COPY_LINE(at, a, b, c, d)       \
  "ldp q" a ", q" b ", [%[from], #" at "]\n"      \
  "ldp q" c ", q" d ", [%[from], #" at "+32]\n"   \
  "stp q" a ", q" b ", [%[to], #" at "]\n"        \
  "stp q" c ", q" d ", [%[to], #" at "+32]\n"
// clang-format on

namespace mitibench::memory {
namespace {

/// Two vectors, through which values enter and leave a kernel.
using Vectors = std::array<std::uint64_t, 4>;

std::uint64_t read_neon(Sweep sweep) {
  Vectors vectors{};
  const std::uint64_t* destination = nullptr;
  MITIBENCH_SWEEP(
      ".irp r, 16,17,18,19,20,21,22,23\n"
      "movi v\\r\\().2d, #0\n"
      ".endr\n",
      MITIBENCH_READ_LINE, "",
      ".irp r, 17,18,19,20,21,22,23\n"
      "add v16.2d, v16.2d, v\\r\\().2d\n"
      ".endr\n"
      "str q16, [%[vectors]]\n");
  return vectors[0] + vectors[1];
}

void fill_neon(Sweep sweep, std::uint64_t value, std::uint64_t step) {
  Vectors vectors{value, value, step, step};
  const std::uint64_t* destination = nullptr;
  MITIBENCH_SWEEP("ldp q0, q1, [%[vectors]]\n", MITIBENCH_FILL_LINE, "add v0.2d, v0.2d, v1.2d\n",
                  "");
}

void copy_neon(Sweep sweep, std::uint64_t* destination) {
  Vectors vectors{};
  MITIBENCH_SWEEP("", MITIBENCH_COPY_LINE, "", "");
}

}  // namespace

const std::uint64_t* chase(const std::uint64_t* place, std::uint64_t n) {
  std::uint64_t blocks = n / 16;
  std::uint64_t rest = n % 16;
  asm volatile(
      "cbz %[blocks], 2f\n"
      ".p2align 6\n"
      "1:\n"
      ".rept 16\n"
      "ldr %[place], [%[place]]\n"
      ".endr\n"
      "subs %[blocks], %[blocks], #1\n"
      "b.ne 1b\n"
      "2: cbz %[rest], 4f\n"
      "3: ldr %[place], [%[place]]\n"
      "subs %[rest], %[rest], #1\n"
      "b.ne 3b\n"
      "4:\n"
      : [place] "+&r"(place), [blocks] "+&r"(blocks), [rest] "+&r"(rest)
      :
      : "cc", "memory");
  return place;
}

SweepKernels sweep_kernels(common::Instructions /*instructions*/, int lines_in_block) {
  if (lines_in_block != 8) throw sdk::Unsupported("unroll: 4 is written only for x86-64");
  return {read_neon, fill_neon, copy_neon};
}

}  // namespace mitibench::memory
