#include <algorithm>
#include <array>
#include <fstream>

#include "os/hardware/memory.h"
#include "os/sysfs.h"
#include "text/strings.h"

namespace mitibench::os {
namespace {

/// Where one version of cgroups keeps the limits on memory.
struct CgroupLayout {
  std::string_view marker;  ///< comes before this process's group in /proc/self/cgroup
  const char* root;
  const char* limit;
  const char* used;
  const char* totals_prefix;  ///< of the lines of memory.stat that include the groups below
};

constexpr std::array kCgroupLayouts{
    CgroupLayout{"0::/", "/sys/fs/cgroup", "memory.max", "memory.current", ""},
    CgroupLayout{":memory:/", "/sys/fs/cgroup/memory", "memory.limit_in_bytes",
                 "memory.usage_in_bytes", "total_"}};

/// What is left under the limit of one group. The kernel gives up cached files before it enforces
/// the limit, so they count as free.
std::int64_t room_in_cgroup(const std::filesystem::path& group, const CgroupLayout& layout) {
  const auto limit = text::parse_integer(first_line(group / layout.limit).value_or(""));
  const auto used = text::parse_integer(first_line(group / layout.used).value_or(""));
  if (!limit || !used) return INT64_MAX;
  model::Strings kinds = read_fields(group / "memory.stat", ' ', false);
  std::int64_t held = *used;
  for (const char* cached : {"active_file", "inactive_file"})
    held -= text::parse_integer(kinds[std::string(layout.totals_prefix) + cached]).value_or(0);
  return *limit - std::max<std::int64_t>(held, 0);
}

/// This process's place in the tree, such as "user.slice/user-1000.slice".
std::filesystem::path own_cgroup(const CgroupLayout& layout) {
  std::ifstream file("/proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    if (const auto at = line.find(layout.marker); at != std::string::npos)
      return line.substr(at + layout.marker.size());
  }
  return {};
}

}  // namespace

std::optional<std::uint64_t> free_memory_bytes() {
  const auto available = text::words(read_fields("/proc/meminfo", ':', false)["MemAvailable"]);
  const auto kib = text::parse_integer(available.empty() ? "" : available.front());
  if (!kib) return std::nullopt;
  std::int64_t bytes = *kib * 1024;
  for (const CgroupLayout& layout : kCgroupLayouts) {
    std::filesystem::path group = layout.root;
    bytes = std::min(bytes, room_in_cgroup(group, layout));
    for (const std::filesystem::path& part : own_cgroup(layout))
      bytes = std::min(bytes, room_in_cgroup(group /= part, layout));
  }
  return std::max<std::int64_t>(bytes, 0);
}

}  // namespace mitibench::os
