// The sequences follow Intel's and AMD's guidance for each vulnerability, which
// docs/prices.md names.
#include <mitibench/plugin.hpp>

#include "sequences.h"

// Defines a Loop. PASS is the body of one pass, which adds 1 to %[done]. ROUTINES is code that it
// calls, and label 8 is a function whose address is in %[target]. The loop first steps over the
// 128 bytes below the stack pointer, where the compiler may keep variables on Linux.
#define MITIBENCH_LOOP(NAME, PASS, ROUTINES)                          \
  std::uint64_t NAME(std::uint64_t n) {                               \
    std::uint64_t done = 0;                                           \
    std::uint64_t target = 0;                                         \
    asm volatile(                                                     \
        "lea -128(%%rsp), %%rsp\n"                                    \
        "lea 8f(%%rip), %[target]\n"                                  \
        "mov %%ss, %%eax\n"                                           \
        "mov %%rax, (%%rsp)\n"                                        \
        ".p2align 6\n"                                                \
        "1:\n" PASS                                                   \
        "dec %[left]\n"                                               \
        "jnz 1b\n"                                                    \
        "jmp 9f\n"                                                    \
        ".p2align 6, 0xcc\n" ROUTINES                                 \
        ".p2align 6, 0xcc\n"                                          \
        "8: inc %[done]\n"                                            \
        "ret\n"                                                       \
        "int3\n"                                                      \
        "9: lea 128(%%rsp), %%rsp\n"                                  \
        : [done] "+&r"(done), [left] "+&r"(n), [target] "+&r"(target) \
        :                                                             \
        : "rax", "rcx", "cc", "memory");                              \
    return done;                                                      \
  }

namespace mitibench::mitigation {
namespace {

MITIBENCH_LOOP(plain_pass, "inc %[done]\n", "")
MITIBENCH_LOOP(plain_call, "call 8f\n", "")
MITIBENCH_LOOP(plain_indirect_call, "call *%[target]\n", "")

// The thunk reaches its target by a return whose address it has replaced. The CPU predicts a return
// to the trap after the inner call.
MITIBENCH_LOOP(retpoline, "call 2f\n",
               "2: call 4f\n"
               "3: pause\n"
               "lfence\n"
               "jmp 3b\n"
               "4: mov %[target], (%%rsp)\n"
               "ret\n")

MITIBENCH_LOOP(fenced_call, "lfence\ncall *%[target]\n", "")

// The function ends by jumping to a return that all functions share.
MITIBENCH_LOOP(return_thunk, "call 2f\n",
               "2: inc %[done]\n"
               "jmp 3f\n"
               ".p2align 6, 0xcc\n"
               "3: ret\n")

// The shared return is reached by a call whose return address is then dropped, so the CPU always
// mispredicts it, towards a trap.
MITIBENCH_LOOP(safe_ret, "call 2f\n",
               "2: inc %[done]\n"
               "jmp 3f\n"
               ".p2align 6, 0xcc\n"
               "3: call 4f\n"
               "ud2\n"
               ".p2align 5, 0xcc\n"
               "4: lea 8(%%rsp), %%rsp\n"
               "ret\n")

// The indirect branch moves to a thunk in the upper half of a cache line.
MITIBENCH_LOOP(its_thunk, "call 2f\n",
               ".skip 32, 0xcc\n"
               "2: jmp *%[target]\n")

// The function ends by jumping to a shared return in the upper half of a cache line.
MITIBENCH_LOOP(its_return, "call 2f\n",
               "2: inc %[done]\n"
               "jmp 3f\n"
               ".p2align 6, 0xcc\n"
               ".skip 32, 0xcc\n"
               "3: ret\n")

// 32 calls that never return overwrite the CPU's return stack. A pass counts only if they left 32
// addresses on the real stack.
MITIBENCH_LOOP(rsb_fill,
               "lea -256(%%rsp), %%rax\n"
               "mov $16, %%ecx\n"
               "2: call 3f\n"
               "int3\n"
               "3: call 4f\n"
               "int3\n"
               "4: dec %%ecx\n"
               "jnz 2b\n"
               "cmp %%rax, %%rsp\n"
               "lea 256(%%rsp), %%rsp\n"
               "jne 5f\n"
               "inc %[done]\n"
               "5: lfence\n",
               "")

// Only the form with a memory operand clears buffers. The operand is the stack's selector, which
// is writable, so the instruction sets the zero flag.
MITIBENCH_LOOP(verw,
               "verw (%%rsp)\n"
               "jnz 2f\n"
               "inc %[done]\n"
               "2:\n",
               "")

// The short sequence, for CPUs before Alder Lake: five nested calls, each with five rounds of taken
// branches, and then a fence.
MITIBENCH_LOOP(bhb_clear,
               "mov $5, %%ecx\n"
               "call 2f\n"
               "lfence\n"
               "or %%ecx, %%eax\n"
               "jnz 6f\n"
               "inc %[done]\n"
               "6:\n",
               "2: call 3f\n"
               "ret\n"
               ".p2align 6, 0xcc\n"
               "3: mov $5, %%eax\n"
               "4: jmp 5f\n"
               "nop\n"
               "5: sub $1, %%eax\n"
               "jnz 4b\n"
               "sub $1, %%ecx\n"
               "jnz 2b\n"
               "ret\n")

MITIBENCH_LOOP(entry_fence, "lfence\ninc %[done]\n", "")

/// Without a shadow stack the instruction does nothing, on any x86-64 CPU.
bool has_shadow_stack() {
  std::uint64_t pointer = 0;
  asm volatile("rdsspq %0" : "+r"(pointer));
  return pointer != 0;
}

/// For a loop whose returns do not match its calls, which a shadow stack exists to stop.
Loop with_unmatched_returns(Loop loop) {
  if (has_shadow_stack())
    throw sdk::Unsupported("this process has a shadow stack, under which the sequence faults");
  return loop;
}

}  // namespace

Loop loop_for(Sequence sequence, bool mitigated) {
  switch (sequence) {
    case Sequence::retpoline:
      return mitigated ? with_unmatched_returns(retpoline) : plain_indirect_call;
    case Sequence::fenced_call:
      return mitigated ? fenced_call : plain_indirect_call;
    case Sequence::return_thunk:
      return mitigated ? return_thunk : plain_call;
    case Sequence::safe_ret:
      return mitigated ? with_unmatched_returns(safe_ret) : plain_call;
    case Sequence::its_thunk:
      return mitigated ? its_thunk : plain_indirect_call;
    case Sequence::its_return:
      return mitigated ? its_return : plain_call;
    case Sequence::rsb_fill:
      return mitigated ? with_unmatched_returns(rsb_fill) : plain_pass;
    case Sequence::verw:
      return mitigated ? verw : plain_pass;
    case Sequence::bhb_clear:
      return mitigated ? bhb_clear : plain_pass;
    case Sequence::entry_fence:
      break;
  }
  return mitigated ? entry_fence : plain_pass;
}

}  // namespace mitibench::mitigation
