// The command workload: the user's own program.
#include <mitibench/plugin.hpp>

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "deadline.h"
#include "figure.h"
#include "program.h"
#include "server.h"

namespace mitibench::command {
namespace {

bool is_given(const sdk::Host& host, const char* name) {
  return !host.words(name).empty();
}

/// Applies `cwd` and `env` to this process. It serves one case only, and its programs inherit both.
void enter_surroundings(const sdk::Host& host) {
  const std::string folder = host.text("cwd");
  std::error_code error;
  if (!folder.empty())
    std::filesystem::current_path(std::u8string(folder.begin(), folder.end()), error);
  if (error) throw std::runtime_error("cannot enter the folder cwd: " + error.message());
  for (const std::string& entry : host.words("env")) {
    const auto equals = entry.find('=');
    if (equals == 0 || entry.empty())
      throw std::invalid_argument("each entry of env must be NAME=value or NAME");
    if (equals != std::string::npos) {
      set_variable(entry.substr(0, equals), entry.substr(equals + 1));
    } else if (!has_variable(entry)) {
      throw std::runtime_error("env passes on " + entry +
                               ", which is not set; set it and run again");
    }
  }
}

/// A program that runs to its end, such as the command or its set-up.
class Step {
 public:
  Step(const sdk::Host& host, const char* name) : host_(host), name_(name) {}

  /// Finds the program, if that has not been done. A set-up may be what builds it.
  void prepare() {
    if (!program_) program_ = find_program(host_, name_);
  }

  /// Throws unless it exits with status 0 in time.
  Usage execute(Output* output = nullptr) {
    prepare();
    program_->start(output);
    const auto exit = program_->wait(deadline_from_now(host_));
    if (!exit) {
      program_->stop(std::chrono::seconds(1));
      throw sdk::TimedOut(title_of(name_) + " did not end");
    }
    if (!exit->failure.empty()) throw std::runtime_error(title_of(name_) + ' ' + exit->failure);
    return exit->usage;
  }

 private:
  sdk::Host host_;
  const char* name_;
  std::unique_ptr<Program> program_;
};

class Command {
 public:
  explicit Command(const sdk::Host& host) : reader_(host), command_(host, "argv") {
    enter_surroundings(host);
    if (is_given(host, "setup")) setup_.emplace(host, "setup");
    if (is_given(host, "teardown")) teardown_.emplace(host, "teardown");
    if (is_given(host, "server")) server_.emplace(host);
  }

  static void plan(const sdk::Host& host, sdk::Plan& plan) {
    // A build or a database may want every CPU.
    plan.flags =
        MITIBENCH_PLAN_UNPINNED | MITIBENCH_PLAN_OTHER_PROCESSES | MITIBENCH_PLAN_OWN_TIMEOUT;
    if (host.text("argv").empty()) throw std::invalid_argument("argv must start with a program");
    if (is_given(host, "ready") && !is_given(host, "server"))
      throw std::invalid_argument("ready needs a server to wait for");
    if (FigureReader(host).is_wanted()) host.declare_unit(host.text("unit"));
    enter_surroundings(host);
    // A dry run should show a missing program, unless the set-up may yet make it.
    for (const char* name : {"server", "ready", "setup", "argv", "teardown"}) {
      if (!is_given(host, name)) continue;
      find_program(host, name);
      if (std::string_view(name) == "setup") break;
    }
  }

  void run(std::uint64_t n) {
    for (; n > 0; --n) {
      // A set-up that failed is not torn down, since it may have made nothing.
      if (setup_) setup_->execute();
      try {
        execute();
      } catch (const std::exception&) {
        clean_up_after_failure();
        throw;
      }
      if (teardown_) teardown_->execute();
    }
  }

  void report(const sdk::Host& host) {
    host.set_elapsed(std::chrono::duration<double, std::nano>(std::exchange(elapsed_, {})).count());
    for (const Usage& usage : std::exchange(usages_, {})) {
      host.count("program_user_ns", usage.user_ns);
      host.count("program_system_ns", usage.system_ns);
      if (usage.page_faults) host.count("page_faults", *usage.page_faults);
      if (usage.context_switches) host.count("context_switches", *usage.context_switches);
    }
    if (figures_.empty()) return;
    std::ranges::sort(figures_);
    host.set_figure((figures_[(figures_.size() - 1) / 2] + figures_[figures_.size() / 2]) / 2);
    figures_.clear();
  }

 private:
  void execute() {
    command_.prepare();
    output_ = {};
    const Clock::time_point start = Clock::now();
    const Usage usage = command_.execute(reader_.is_wanted() ? &output_ : nullptr);
    elapsed_ += Clock::now() - start;
    usages_.push_back(usage);
    if (server_) server_->require_running();
    if (reader_.is_wanted()) figures_.push_back(reader_.read(output_));
  }

  /// Tears down, and leaves the command's output last, where the host will show it.
  void clean_up_after_failure() {
    try {
      if (teardown_) teardown_->execute();
    } catch (const std::exception& error) {
      std::cerr << error.what() << '\n';  // The first failure stays the trial's reason.
    }
    std::cerr << output_.standard << output_.errors;
  }

  FigureReader reader_;
  Output output_;
  std::optional<Server> server_;
  std::optional<Step> setup_;
  Step command_;
  std::optional<Step> teardown_;

  // These are for the executions since the last report.
  Clock::duration elapsed_{};
  std::vector<Usage> usages_;
  std::vector<double> figures_;
};

/// Results from before a parameter existed were measured as if it were empty.
sdk::Param optional(sdk::Param param) {
  param.default_value = "";
  return sdk::param::added_later(param, "");
}

std::vector<sdk::Param> parameters() {
  using sdk::param::argv;
  using sdk::param::text;
  return {argv("argv", "the program and its arguments; no shell reads them"),
          optional(text("match", "a regular expression whose first group is its figure", "")),
          optional(text("json", "a JSON Pointer to its figure, in what it prints", "")),
          optional(text("unit", "that figure's unit, such as IOPS, MB/s or ms", "")),
          optional(argv("setup", "an untimed command before each execution")),
          optional(argv("teardown", "an untimed command after each execution")),
          optional(argv("server", "a command that is kept running through each trial")),
          optional(argv("ready", "a command that succeeds once the server answers")),
          optional(sdk::param::list("env", "NAME=value, or NAME to pass yours on unstored")),
          optional(text("cwd", "the folder that all the commands run in", "")),
          optional(text("pick", "first or last: which figure counts, if it prints several", "")),
          optional(text("decimal_mark", "point or comma: how it writes that figure", ""))};
}

}  // namespace
}  // namespace mitibench::command

MITIBENCH_PLUGIN(mitibench::sdk::workload<mitibench::command::Command>(
    "command", 1, "one execution of your own program", mitibench::command::parameters()))
