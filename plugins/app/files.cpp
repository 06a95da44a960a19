// app.files: a checkout or an installation, and its removal.
#include "prose.h"
#include "system.h"
#include "workloads.h"

namespace mitibench::app {
namespace {

class Files {
 public:
  /// The folders stay, because some filesystems wait for the drive to remove one.
  explicit Files(const sdk::Host& host) {
    enter_work_folder(host);
    for (const char* folder : {"docs", "src", "src/app"}) {
      make_folder(folder);
      for (int i = 0; i < 4; ++i) {
        const std::size_t bytes = 300 * (files_.size() + 1);
        files_.emplace_back(Path(folder) / ("file" + std::to_string(i)),
                            std::string_view(text_).substr(0, bytes));
      }
    }
  }

  static void plan(const sdk::Host& /*host*/, sdk::Plan& plan) {
    // Each file takes a page, and so does each folder.
    plan.bytes_written_per_op = 12 * 4096;
    plan.work_folder_bytes = 16 * 4096;
  }

  void run(std::uint64_t n) {
    for (; n > 0; --n) {
      for (const auto& [file, content] : files_) write_file(file, content);
      for (const auto& [file, content] : files_) {
        if (size_of(file) != content.size() || read_file(file, buffer_) != content)
          throw std::runtime_error("a file does not hold what was written to it");
      }
      for (const auto& [file, content] : files_) remove_file(file);
    }
  }

 private:
  std::string text_ = prose(4096);
  std::string buffer_ = std::string(4096, '\0');
  std::vector<std::pair<Path, std::string_view>> files_;
};

}  // namespace

sdk::Workload files_workload() {
  return sdk::workload<Files>("app.files", 1, "one tree of twelve files created, read and deleted",
                              {sdk::param::target()});
}

}  // namespace mitibench::app
