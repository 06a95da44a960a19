#include "os/hardware/cpus.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "os/native_windows.h"

namespace mitibench::os {
namespace {

constexpr int kGroupSize = 64;

using Entry = SYSTEM_LOGICAL_PROCESSOR_INFORMATION_EX;

/// The entries of one kind, which lie one after another and differ in size.
std::vector<std::byte> processor_entries(LOGICAL_PROCESSOR_RELATIONSHIP relation) {
  DWORD size = 0;
  GetLogicalProcessorInformationEx(relation, nullptr, &size);
  std::vector<std::byte> buffer(size);
  if (!GetLogicalProcessorInformationEx(relation, reinterpret_cast<Entry*>(buffer.data()), &size))
    throw_last_error("cannot list the processors");
  return buffer;
}

/// Every processor in every group, with `kind` holding its efficiency class: higher is faster.
std::vector<Cpu> list_processors() {
  const std::vector<std::byte> buffer = processor_entries(RelationProcessorCore);
  std::vector<Cpu> cpus;
  for (std::size_t offset = 0; offset < buffer.size();) {
    const auto* entry = reinterpret_cast<const Entry*>(&buffer[offset]);
    const GROUP_AFFINITY& threads = entry->Processor.GroupMask[0];
    // EfficiencyClass follows Flags; older MinGW headers leave it unnamed.
    const int efficiency = reinterpret_cast<const BYTE*>(&entry->Processor)[1];
    for (int bit = 0; bit < kGroupSize; ++bit) {
      if ((threads.Mask >> bit & 1) == 0) continue;
      cpus.push_back({threads.Group * kGroupSize + bit, static_cast<int>(offset), efficiency});
    }
    offset += entry->Size;
  }
  std::ranges::sort(cpus, {}, &Cpu::id);
  return cpus;
}

}  // namespace

std::vector<Cpu> all_cpus() {
  std::vector<Cpu> cpus = list_processors();
  std::set<int, std::greater<>> classes;
  for (const Cpu& cpu : cpus) classes.insert(cpu.kind);
  for (Cpu& cpu : cpus) {
    const auto rank = std::distance(classes.begin(), classes.find(cpu.kind));
    cpu.kind = classes.size() < 2 ? -1 : static_cast<int>(rank);
  }
  return cpus;
}

std::size_t count_sockets() {
  const std::vector<std::byte> buffer = processor_entries(RelationProcessorPackage);
  std::size_t sockets = 0;
  for (std::size_t offset = 0; offset < buffer.size(); ++sockets)
    offset += reinterpret_cast<const Entry*>(&buffer[offset])->Size;
  return sockets;
}

std::vector<Cpu> allowed_cpus() {
  std::vector<Cpu> cpus = all_cpus();
  // A process that was given a mask is confined to one group. Any other may use them all.
  DWORD_PTR allowed = 0;
  DWORD_PTR present = 0;
  GROUP_AFFINITY own_group{};
  if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != present &&
      GetThreadGroupAffinity(GetCurrentThread(), &own_group)) {
    std::erase_if(cpus, [&](const Cpu& cpu) {
      return cpu.id / kGroupSize != own_group.Group || (allowed >> cpu.id % kGroupSize & 1) == 0;
    });
  }
  return cpus;
}

void pin_thread(int cpu_id) {
  GROUP_AFFINITY affinity{};
  affinity.Group = static_cast<WORD>(cpu_id / kGroupSize);
  affinity.Mask = KAFFINITY{1} << cpu_id % kGroupSize;
  if (!SetThreadGroupAffinity(GetCurrentThread(), &affinity, nullptr)) {
    throw_last_error(fmt::format("cannot pin a thread to CPU {}", cpu_id));
  }
}

}  // namespace mitibench::os
