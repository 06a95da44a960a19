// Memory for Lua. The system's allocator would be much of the work, and differs between releases.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <vector>

namespace mitibench::app {

/// It keeps a list of free blocks for each power of two.
class Pool {
 public:
  /// A lua_Alloc, whose first argument is the pool.
  static void* resize(void* pool, void* block, std::size_t old_bytes, std::size_t new_bytes) {
    auto& self = *static_cast<Pool*>(pool);
    if (block != nullptr && new_bytes > 0 && list_for(old_bytes) == list_for(new_bytes))
      return block;
    void* fresh = new_bytes > 0 ? self.take(list_for(new_bytes)) : nullptr;
    if (block == nullptr || (fresh == nullptr && new_bytes > 0)) return fresh;
    if (fresh != nullptr) std::memcpy(fresh, block, std::min(old_bytes, new_bytes));
    void*& first = self.free_.at(list_for(old_bytes));
    std::memcpy(block, static_cast<void*>(&first), sizeof first);
    first = block;
    return fresh;
  }

 private:
  static std::size_t list_for(std::size_t bytes) {
    return std::bit_width(std::max(bytes, alignof(std::max_align_t)) - 1);
  }

  void* take(std::size_t list) {
    if (void* block = free_.at(list)) {
      std::memcpy(static_cast<void*>(&free_.at(list)), block, sizeof block);
      return block;
    }
    const std::size_t bytes = std::size_t{1} << list;
    if (bytes > memory_.size() - used_) return nullptr;
    used_ += bytes;
    return &memory_[used_ - bytes];
  }

  std::vector<std::byte> memory_ = std::vector<std::byte>(512 << 10);
  std::size_t used_ = 0;
  std::array<void*, 65> free_{};
};

}  // namespace mitibench::app
