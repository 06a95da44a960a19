// app.files: a checkout or an installation, and its removal.
#include "prose.h"
#include "system.h"
#include "workloads.h"

namespace mitibench::app {
namespace {

class Files {
 public:
  explicit Files(const sdk::Host& host) : folder_(work_folder(host) / "src") {
    for (std::size_t i = 1; i <= kFiles; ++i) {
      const Path place = i % 4 == 0 ? folder_.parent_path() : folder_;
      files_.emplace_back(place / ("file" + std::to_string(i)),
                          std::string_view(text_).substr(0, i * 300));
    }
  }

  static void plan(const sdk::Host& /*host*/, sdk::Plan& plan) {
    // Each file takes a page, and so does the folder.
    plan.work_folder_bytes = plan.bytes_written_per_op = (kFiles + 1) * 4096;
  }

  void run(std::uint64_t n) {
    for (; n > 0; --n) {
      make_folder(folder_);
      for (const auto& [file, content] : files_) write_file(file, content);
      for (const auto& [file, content] : files_) {
        if (size_of(file) != content.size() || read_file(file, buffer_) != content)
          throw std::runtime_error("a file does not hold what was written to it");
      }
      for (const auto& [file, content] : files_) remove_file(file);
      remove_folder(folder_);
    }
  }

 private:
  /// There is only one folder for them, since some filesystems wait for the drive to remove one.
  static constexpr std::size_t kFiles = 12;

  std::string text_ = prose(4096);
  std::string buffer_ = std::string(4096, '\0');
  Path folder_;
  std::vector<std::pair<Path, std::string_view>> files_;
};

}  // namespace

sdk::Workload files_workload() {
  return sdk::workload<Files>("app.files", 1, "one tree of twelve files created, read and deleted",
                              {sdk::param::target()});
}

}  // namespace mitibench::app
