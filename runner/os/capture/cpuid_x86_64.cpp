#include <cpuid.h>
#include <fmt/format.h>

#include <array>
#include <cstring>

#include "os/capture/parts.h"

namespace mitibench::os {
namespace {

struct Registers {
  unsigned eax, ebx, ecx, edx;
};

Registers ask(unsigned leaf) {
  Registers answer{};
  __cpuid_count(leaf, 0, answer.eax, answer.ebx, answer.ecx, answer.edx);
  return answer;
}

std::string signature(const Registers& answer) {
  const std::array parts{answer.ebx, answer.ecx, answer.edx};
  std::string text(sizeof parts, '\0');
  std::memcpy(text.data(), parts.data(), sizeof parts);
  std::erase_if(text, [](char c) { return c < ' ' || c > '~'; });
  return text;
}

}  // namespace

model::Strings capture_cpuid() {
  constexpr unsigned kHypervisorPresent = 1U << 31;  // leaf 1, ECX
  const bool present = (ask(1).ecx & kHypervisorPresent) != 0;
  model::Strings values{{"cpu.arch", "x86_64"}, {"hypervisor.present", present ? "1" : "0"}};
  if (!present) return values;

  const std::string name = signature(ask(0x40000000));
  if (!name.empty()) values["hypervisor.signature"] = name;
  if (name == "Microsoft Hv") {
    // These tell a guest from a real machine whose Windows runs on top of Hyper-V.
    values["hypervisor.privileges"] = fmt::format("{:#010x}", ask(0x40000003).ebx);
    values["hypervisor.hints"] = fmt::format("{:#010x}", ask(0x40000004).eax);
  }
  return values;
}

std::optional<bool> is_on_compact_core() {
  constexpr unsigned kTopologyLeaf = 0x80000026;
  constexpr unsigned kHeterogeneous = 1U << 30;  // in EAX. The top four bits of EBX are the type.
  if (ask(0x80000000).eax < kTopologyLeaf) return std::nullopt;
  const Registers answer = ask(kTopologyLeaf);
  if ((answer.eax & kHeterogeneous) == 0) return std::nullopt;
  return answer.ebx >> 28 == 1;
}

}  // namespace mitibench::os
