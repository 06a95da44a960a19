// app.compress: a backup that verifies what it has written.
#include <zstd.h>

#include <memory>
#include <string_view>

#include "prose.h"
#include "workloads.h"

namespace mitibench::app {
namespace {

class Compress {
 public:
  Compress() {
    if (!packer_ || !unpacker_) throw std::bad_alloc();
  }

  void run(std::uint64_t n) {
    for (; n > 0; --n) {
      const auto block =
          std::string_view(text_).substr(next_++ % kBlocks * kBlockBytes, kBlockBytes);
      const std::size_t packed_bytes = ZSTD_compressCCtx(
          packer_.get(), packed_.data(), packed_.size(), block.data(), block.size(), kLevel);
      if (packed_bytes >= kBlockBytes ||
          ZSTD_decompressDCtx(unpacker_.get(), unpacked_.data(), unpacked_.size(), packed_.data(),
                              packed_bytes) != kBlockBytes ||
          unpacked_ != block)
        throw std::runtime_error("a block did not come back as it was");
    }
  }

 private:
  static constexpr std::size_t kBlockBytes = 8192;
  /// There are too many for a branch predictor to learn.
  static constexpr std::size_t kBlocks = 32;
  static constexpr int kLevel = 3;

  std::string text_ = prose(kBlocks * kBlockBytes);
  std::string packed_ = std::string(ZSTD_compressBound(kBlockBytes), '\0');
  std::string unpacked_ = std::string(kBlockBytes, '\0');
  std::size_t next_ = 0;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacker_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace

sdk::Workload compress_workload() {
  return sdk::workload<Compress>("app.compress", 1,
                                 "one block of 8 KiB packed with zstd, and unpacked");
}

}  // namespace mitibench::app
