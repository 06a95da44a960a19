// app.build: make, as it looks at a target's inputs and starts a short process for it.
#include "prose.h"
#include "system.h"
#include "workloads.h"

namespace mitibench::app {
namespace {

class Build {
 public:
  explicit Build(const sdk::Host& host) {
    enter_work_folder(host);
    for (std::size_t i = 0; i < kInputs; ++i) {
      write_file(inputs_.emplace_back(std::to_string(i)),
                 std::string_view(expected_).substr(i * kInputBytes, kInputBytes));
    }
    for (char& letter : expected_) {
      if (letter >= 'a') letter = static_cast<char>(letter - 'a' + 'A');
    }
  }

  static void plan(const sdk::Host& /*host*/, sdk::Plan& plan) {
    plan.flags = MITIBENCH_PLAN_OTHER_PROCESSES | MITIBENCH_PLAN_SAME_CPU;
    plan.work_folder_bytes = (kInputs + 2) * 4096;
    plan.bytes_written_per_op = 4096;
  }

  void run(std::uint64_t n) {
    for (; n > 0; --n) {
      for (const Path& input : inputs_) size_of(input);
      step_.run();
      if (read_file(output_, buffer_) != expected_)
        throw std::runtime_error("a step's output is not what its inputs should give");
      remove_file(output_);
    }
  }

 private:
  // step/main.c has the same two numbers.
  static constexpr std::size_t kInputs = 4;
  static constexpr std::size_t kInputBytes = 1000;

  Path output_ = "output";
  BuildStep step_;
  std::vector<Path> inputs_;
  std::string expected_ = prose(kInputs * kInputBytes);
  std::string buffer_ = std::string(4096, '\0');
};

}  // namespace

sdk::Workload build_workload() {
  return sdk::workload<Build>("app.build", 1, "one short process that reads files and writes one",
                              {sdk::param::target()});
}

}  // namespace mitibench::app
