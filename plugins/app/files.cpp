// app.files: a checkout or an installation, and its removal.
#include <array>

#include "prose.h"
#include "system.h"
#include "workloads.h"

namespace mitibench::app {
namespace {

class Files {
 public:
  explicit Files(const sdk::Host& host) : top_(work_folder(host) / "project") {
    for (const auto& [name, bytes] : kTree)
      files_.emplace_back(top_ / name, std::string_view(text_).substr(0, bytes));
  }

  static void plan(const sdk::Host& /*host*/, sdk::Plan& plan) {
    // The files take five pages, and each folder takes one.
    plan.work_folder_bytes = plan.bytes_written_per_op = 7 * 4096;
  }

  void run(std::uint64_t n) {
    for (; n > 0; --n) {
      make_folder(top_);
      make_folder(inner_);
      for (const auto& [file, content] : files_) write_file(file, content);
      for (const auto& [file, content] : files_) {
        if (size_of(file) != content.size() || read_file(file, buffer_) != content)
          throw std::runtime_error("a file does not hold what was written to it");
      }
      for (const auto& [file, content] : files_) remove_file(file);
      remove_folder(inner_);
      remove_folder(top_);
    }
  }

 private:
  static constexpr std::array<std::pair<const char*, std::size_t>, 4> kTree{
      {{"Makefile", 600}, {"README", 2000}, {"src/main.h", 1200}, {"src/main.c", 7000}}};

  std::string text_ = prose(8192);
  std::string buffer_ = std::string(8192, '\0');
  Path top_;
  Path inner_ = top_ / "src";
  std::vector<std::pair<Path, std::string_view>> files_;
};

}  // namespace

sdk::Workload files_workload() {
  return sdk::workload<Files>("app.files", 1, "one tree of four files created, read and deleted",
                              {sdk::param::target()});
}

}  // namespace mitibench::app
