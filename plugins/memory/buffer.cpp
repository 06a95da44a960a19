#include "buffer.h"

#include <string>
#include <vector>

#include "common/huge_pages.h"
#include "layout.h"

namespace mitibench::memory {
namespace {

using common::kHugePageBytes;

std::size_t round_up(std::size_t amount, std::size_t unit) {
  return (amount + unit - 1) / unit * unit;
}

std::string page_name(std::size_t bytes) {
  return bytes == kHugePageBytes ? "2MiB" : std::to_string(bytes / 1024) + "KiB";
}

/// The whole huge pages that hold `bytes`, out of `pages`, which have room for one more.
std::span<std::uint64_t> aligned_part(const common::Pages& pages, std::size_t bytes) {
  const auto start = reinterpret_cast<std::uintptr_t>(pages.words().data());
  return pages.words().subspan((round_up(start, kHugePageBytes) - start) / sizeof(std::uint64_t),
                               round_up(bytes, kHugePageBytes) / sizeof(std::uint64_t));
}

/// Tries one page and not the case's whole size, so that the case's identity depends on how the
/// system is set up, and not on how much memory happens to be free.
bool system_gives_huge_pages() {
  const common::Pages pages(2 * kHugePageBytes);
  return common::obtain_huge_pages(aligned_part(pages, kHugePageBytes)) == kHugePageBytes;
}

std::size_t chosen_page_bytes(const sdk::Host& host) {
  const std::string wanted = host.text("page_size");
  const std::size_t small = common::page_bytes();
  if (wanted == page_name(small)) return small;
  if (wanted != "auto" && wanted != page_name(kHugePageBytes))
    throw sdk::Unsupported("this system's pages are " + page_name(small) + ", not " + wanted);
  if (system_gives_huge_pages()) return kHugePageBytes;
  if (wanted == "auto") return small;
  throw sdk::Unsupported("this system gives no transparent huge pages of 2MiB");
}

}  // namespace

sdk::Param page_size_param() {
  return sdk::param::choice("page_size", "auto takes huge pages where the system gives them",
                            "auto", "auto|4KiB|16KiB|64KiB|2MiB");
}

void plan_buffers(const sdk::Host& host, sdk::Plan& plan, std::size_t threads,
                  std::size_t bytes_each) {
  const std::vector<int> allowed = host.cpus();
  const std::size_t page_bytes = chosen_page_bytes(host);
  host.settle("page_size", page_name(page_bytes));
  plan.memory_bytes = threads * round_up(bytes_each, page_bytes);

  std::vector<int> cpus(threads);
  for (std::size_t i = 0; i < threads; ++i) cpus[i] = allowed[i % allowed.size()];
  const Layout layout = read_layout();
  const auto level = level_that_holds(layout, cpus, bytes_each);
  for (const Cache& cache : level ? layout.at(cpus.front()).caches : std::vector<Cache>()) {
    if (cache.level == level) host.describe("cache_kib", std::to_string(cache.bytes >> 10));
  }
  if (level)
    host.describe("fits_in", level == kMainMemory ? "memory" : "L" + std::to_string(*level));
  // Beyond L2, clocks other than the core's own set the pace.
  if (level.value_or(kMainMemory) > 2) plan.flags = MITIBENCH_PLAN_DEVICE_BOUND;
}

Buffer::Buffer(const sdk::Host& host, std::size_t bytes)
    : page_bytes_(chosen_page_bytes(host)),
      pages_(round_up(bytes, page_bytes_) + (page_bytes_ == kHugePageBytes ? kHugePageBytes : 0)),
      words_(page_bytes_ == kHugePageBytes ? aligned_part(pages_, bytes) : pages_.words()) {
  if (page_bytes_ != kHugePageBytes) {
    common::forbid_huge_pages(words_);
    return;
  }
  // One page in a hundred may be missing, which moves the figure by far less than 1%.
  const std::size_t percent = 100 * common::obtain_huge_pages(words_) / words_.size_bytes();
  if (percent < 99) {
    throw sdk::Unsupported("the system had huge pages for only " + std::to_string(percent) +
                           "% of the memory; free some, or set page_size to 4KiB");
  }
}

}  // namespace mitibench::memory
