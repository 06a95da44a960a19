// The command workload: the user's own program.
#include <mitibench/plugin.hpp>

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "deadline.h"
#include "figure.h"
#include "program.h"
#include "server.h"
#include "tally.h"

namespace mitibench::command {
namespace {

bool is_given(const sdk::Host& host, const char* name) {
  return !host.words(name).empty();
}

/// Applies `cwd` and `env` to this process. It serves one case only, and its programs inherit both.
void enter_surroundings(const sdk::Host& host, const std::string& folder) {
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

/// Throws std::invalid_argument unless the parameters about the server go together.
void plan_server(const sdk::Host& host) {
  const bool counts_requests = host.number("operations") > 1 || measures_server(host);
  for (const auto& [name, given] : {std::pair("ready", is_given(host, "ready")),
                                    {"operations", host.number("operations") > 1},
                                    {"measure: server_cpu", measures_server(host)},
                                    {"cpus: apart", host.text("cpus") == "apart"}}) {
    if (given && !is_given(host, "server"))
      throw std::invalid_argument(std::string(name) +
                                  " needs a server; give its command as server");
  }
  const bool has_room = host.cpus().size() > 1 && can_keep_programs_on(host.cpus());
  if (host.text("cpus") == "apart" && !has_room)
    throw sdk::Unsupported("the server cannot have CPUs of its own here; use cpus: shared");
  // A case without `operations` or `measure` may have a baseline from before `cpus` existed.
  if (host.text("cpus") == "auto")
    host.settle("cpus", counts_requests && has_room ? "apart" : "shared");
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
    enter_surroundings(host,
                       host.number("temporary_folder") > 0 ? host.work_folder() : host.text("cwd"));
    if (is_given(host, "setup")) setup_.emplace(host, "setup");
    if (is_given(host, "teardown")) teardown_.emplace(host, "teardown");
    if (is_given(host, "server")) server_.emplace(host);
  }

  static void plan(const sdk::Host& host, sdk::Plan& plan) {
    // A build or a database may want every CPU.
    plan.flags =
        MITIBENCH_PLAN_UNPINNED | MITIBENCH_PLAN_OTHER_PROCESSES | MITIBENCH_PLAN_OWN_TIMEOUT;
    if (host.text("argv").empty()) throw std::invalid_argument("argv must start with a program");
    const bool prints_figure = FigureReader(host).is_wanted();
    if (prints_figure && measures_server(host))
      throw std::invalid_argument(
          "a case has one figure; leave out either measure, or match and json");
    if (prints_figure) host.declare_unit(host.text("unit"));
    if (measures_server(host)) host.declare_unit("ns");
    plan_server(host);
    plan.work_folder_bytes = host.number("temporary_folder");
    if (plan.work_folder_bytes > 0 && !host.text("cwd").empty())
      throw std::invalid_argument("the commands run in one folder; give cwd or temporary_folder");
    enter_surroundings(host, host.text("cwd"));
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
        // If the server has died, that is why the command failed.
        if (server_) server_->require_running(std::chrono::milliseconds(200));
        throw;
      }
      if (teardown_) teardown_->execute();
    }
  }

  void report(const sdk::Host& host) { report_executions(host, std::exchange(executions_, {})); }

 private:
  void execute() {
    command_.prepare();
    output_ = {};
    const Totals server_before = server_ ? server_->totals() : Totals();
    const auto machine_before = machine_busy_ns();
    const Clock::time_point start = Clock::now();
    Execution done{.usage = command_.execute(reader_.is_wanted() ? &output_ : nullptr)};
    done.wall_ns = std::chrono::duration<double, std::nano>(Clock::now() - start).count();
    if (machine_before) done.machine_ns = machine_busy_ns().value_or(0) - *machine_before;
    if (server_) {
      const Totals now = server_->totals();
      done.server = {now.cpu_ns - server_before.cpu_ns, now.live_cpu_ns - server_before.live_cpu_ns,
                     now.live_switches - server_before.live_switches, now.forgets_children};
    }
    if (reader_.is_wanted()) done.figure = reader_.read(output_);
    executions_.push_back(done);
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
  std::vector<Execution> executions_;  ///< since the last report
};

/// Results from before a parameter existed were measured as if it were empty.
sdk::Param optional(sdk::Param param) {
  param.default_value = "";
  return sdk::param::added_later(param, "");
}

std::vector<sdk::Param> parameters() {
  using sdk::param::added_later;
  using sdk::param::argv;
  using sdk::param::choice;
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
          optional(text("decimal_mark", "point or comma: how it writes that figure", "")),
          added_later(sdk::param::integer("operations",
                                          "how many requests one execution makes of the server",
                                          "1", 1, 1'000'000'000'000),
                      "1"),
          added_later(
              choice("measure", "server_cpu makes the figure the server's CPU time for one request",
                     "program", "program|server_cpu"),
              "program"),
          added_later(choice("cpus", "apart keeps the server and its load on different CPUs",
                             "auto", "auto|apart|shared"),
                      "shared"),
          added_later(sdk::param::bytes(
                          "temporary_folder",
                          "if above 0, the commands run in a new folder that may hold this much",
                          "0", 0, std::int64_t{1} << 40),
                      "0")};
}

}  // namespace
}  // namespace mitibench::command

MITIBENCH_PLUGIN(mitibench::sdk::workload<mitibench::command::Command>(
    "command", 1, "one execution of your own program", mitibench::command::parameters()))
