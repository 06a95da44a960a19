#include "os/hardware/cpus.h"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <set>
#include <thread>

#include "os/capture/parts.h"
#include "os/native_linux.h"
#include "text/strings.h"

namespace mitibench::os {
namespace {

/// Room for the 8192 CPUs that a kernel can be built for.
using CpuMask = std::array<cpu_set_t, 8>;
constexpr int kMaxCpus = sizeof(CpuMask) * 8;

/// The CPUs in a sysfs list such as "0-3,8".
std::set<int> read_cpu_list(const std::string& file) {
  std::string text;
  std::ifstream(file) >> text;
  std::set<int> ids;
  for (const auto& range : text::split(text, ',')) {
    const auto ends = text::split(range, '-');
    const auto last = text::parse_integer(ends.back()).value_or(-1);
    for (auto id = text::parse_integer(ends.front()).value_or(0); id <= last && id < kMaxCpus;
         ++id) {
      ids.insert(static_cast<int>(id));
    }
  }
  return ids;
}

/// Each CPU's kind by its speed; none if all are within `spread` of the fastest.
std::map<int, int> kinds_by(const std::map<int, int>& speeds, double spread) {
  std::set<int, std::greater<>> distinct;
  for (const auto& [id, speed] : speeds) distinct.insert(speed);
  std::vector<int> levels;
  for (const int speed : distinct) {
    if (speed > 0 && (levels.empty() || speed < levels.back() * (1 - spread)))
      levels.push_back(speed);
  }
  std::map<int, int> kinds;
  if (levels.size() < 2) return kinds;
  for (const auto& cpu : speeds) {
    const auto reached = [&](int level) { return level >= cpu.second; };
    kinds[cpu.first] = static_cast<int>(std::ranges::count_if(levels, reached)) - 1;
  }
  return kinds;
}

std::map<int, int> read_numbers(const std::set<int>& online, const char* file) {
  std::map<int, int> numbers;
  for (const int id : online)
    std::ifstream(fmt::format("/sys/devices/system/cpu/cpu{}/{}", id, file)) >> numbers[id];
  return numbers;
}

/// Only a CPU itself tells its type, so a thread visits each one that it may use.
std::map<int, int> amd_ranks(const std::set<int>& online) {
  std::map<int, int> ranks;
  if (!is_on_compact_core().has_value()) return ranks;
  std::thread([&] {
    for (const int id : online) {
      CpuMask mask{};
      CPU_SET_S(id, sizeof mask, mask.data());
      if (sched_setaffinity(0, sizeof mask, mask.data()) == 0)
        ranks[id] = is_on_compact_core() == true ? 1 : 2;
    }
  }).join();
  return ranks;
}

/// Intel lists its efficiency cores, AMD's cores have a type, and Arm gives each CPU a capacity.
/// The top clock is the last resort. Favoured cores of one design differ a little, and are one
/// kind.
std::map<int, int> read_kinds(const std::set<int>& online) {
  const auto atoms = read_cpu_list("/sys/devices/cpu_atom/cpus");
  if (atoms.empty()) {
    auto kinds = kinds_by(amd_ranks(online), 0);
    if (kinds.empty()) kinds = kinds_by(read_numbers(online, "cpu_capacity"), 0.1);
    return kinds.empty() ? kinds_by(read_numbers(online, "cpufreq/cpuinfo_max_freq"), 0.25) : kinds;
  }
  const auto low_power = read_cpu_list("/sys/devices/cpu_lowpower/cpus");
  std::map<int, int> ranks;
  for (const int id : online)
    ranks[id] = low_power.contains(id) ? 1 : 3 - static_cast<int>(atoms.count(id));
  return kinds_by(ranks, 0);
}

}  // namespace

std::vector<Cpu> all_cpus() {
  const auto online = read_cpu_list("/sys/devices/system/cpu/online");
  const auto kinds = read_kinds(online);
  std::map<int, int> core_of;
  std::vector<Cpu> cpus;
  for (const int id : online) {
    if (core_of.emplace(id, id).second) {
      for (const int sibling : read_cpu_list(
               fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", id))) {
        core_of[sibling] = id;
      }
    }
    cpus.push_back({id, core_of[id], kinds.contains(id) ? kinds.at(id) : -1});
  }
  return cpus;
}

std::size_t count_sockets() {
  std::set<int> sockets;
  for (const auto& [cpu, socket] : read_numbers(read_cpu_list("/sys/devices/system/cpu/online"),
                                                "topology/physical_package_id"))
    sockets.insert(socket);
  return sockets.size();
}

std::vector<Cpu> allowed_cpus() {
  CpuMask mask{};
  if (sched_getaffinity(0, sizeof mask, mask.data()) != 0) {
    throw_last_error("cannot tell which CPUs are allowed");
  }
  const std::vector<Cpu> known = all_cpus();
  std::vector<Cpu> cpus;
  for (int id = 0; id < kMaxCpus; ++id) {
    if (!CPU_ISSET_S(id, sizeof mask, mask.data())) continue;
    const auto found = std::ranges::find(known, id, &Cpu::id);
    cpus.push_back(found == known.end() ? Cpu{id, id} : *found);
  }
  return cpus;
}

void pin_thread(int cpu_id) {
  CpuMask mask{};
  CPU_SET_S(cpu_id, sizeof mask, mask.data());
  if (sched_setaffinity(0, sizeof mask, mask.data()) != 0) {
    throw_last_error(fmt::format("cannot pin a thread to CPU {}", cpu_id));
  }
}

}  // namespace mitibench::os
