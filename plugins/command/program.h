// Starts the user's programs, without a shell and under this process's mitigations.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <mitibench/plugin.hpp>
#include <optional>
#include <string>
#include <vector>

namespace mitibench::command {

using Clock = std::chrono::steady_clock;

/// What the OS counted for a program and the processes that it started.
struct Usage {
  double user_ns = 0;
  double system_ns = 0;
  std::optional<double> page_faults;
  std::optional<double> context_switches;  ///< Windows does not count them for a process.
};

/// Running totals for a program that has not ended, with all the processes that it started.
struct Totals {
  double cpu_ns = 0;
  /// Only threads that still exist tell their context switches. This is the CPU time of those.
  double live_cpu_ns = 0;
  double live_switches = 0;
  /// Whether a process ignores SIGCHLD, so that the time of its children is lost when they end.
  bool forgets_children = false;
};

struct Exit {
  /// Empty for status 0. Otherwise words such as "exited with status 3".
  std::string failure;
  Usage usage;
};

/// What a program printed.
struct Output {
  /// Of each stream. The rest is read and dropped.
  static constexpr std::size_t kMostBytes = std::size_t{16} << 20;

  std::string standard;
  std::string errors;
};

class Program {
 public:
  /// Kills the program if it still runs.
  virtual ~Program() = default;

  /// Starts it once more. With `output`, which must outlive the execution, wait() collects what it
  /// prints there. Without, it shares this process's streams, so the host can show their end.
  virtual void start(Output* output) = 0;
  /// Waits for its end. Gives nothing if it is still running at the deadline.
  virtual std::optional<Exit> wait(Clock::time_point deadline) = 0;
  /// Only the parameter `server` has these.
  virtual Totals totals() = 0;
  /// Asks it to end, where the OS has a way to, and kills it if it has not ended after `grace`.
  virtual void stop(Clock::duration grace) = 0;
};

/// The program that a profile gives as the parameter `name`. Starts nothing. Throws if there is no
/// such program, with a reason that has no path in it.
std::unique_ptr<Program> find_program(const sdk::Host& host, const char* name);

/// "the command" for argv, and otherwise such as "the setup command".
inline std::string title_of(const std::string& name) {
  return name == "argv" ? "the command" : "the " + name + " command";
}

[[noreturn]] inline void fail_as_missing(const std::string& name) {
  throw std::runtime_error("cannot start " + title_of(name) +
                           ": its program was not found; check the name, or give its path");
}

/// Sets a variable in this process, whose environment the programs inherit.
void set_variable(const std::string& name, const std::string& value);
bool has_variable(const std::string& name);

/// Whether keep_programs_on() can tell these CPUs apart.
bool can_keep_programs_on(const std::vector<int>& cpus);
/// Keeps the programs that are started from now on to these CPUs.
void keep_programs_on(const std::vector<int>& cpus);

/// The time for which all the machine's CPUs have been busy, if the OS says.
std::optional<double> machine_busy_ns();

}  // namespace mitibench::command
