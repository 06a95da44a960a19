#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <sstream>

#include "common/native_linux.h"
#include "process_tree_linux.h"
#include "program.h"

namespace mitibench::command {
namespace {

bool is_program(const std::string& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0;
}

/// Searches as a shell would, but once, so that the search is not timed.
std::optional<std::string> locate(const std::string& name) {
  if (name.find('/') != std::string::npos)
    return is_program(name) ? std::optional(name) : std::nullopt;
  const char* path = std::getenv("PATH");
  std::istringstream folders(std::string(path != nullptr ? path : "/bin:/usr/bin") + ':');
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::string file = (folder.empty() ? "." : folder) + '/' + name;
    if (is_program(file)) return file;
  }
  return std::nullopt;
}

sigset_t signal_set(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

/// A descriptor that becomes readable when any child ends, so that a wait can have a deadline.
common::OwnedHandle watch_children() {
  const sigset_t child = signal_set({SIGCHLD});
  pthread_sigmask(SIG_BLOCK, &child, nullptr);
  return {signalfd(-1, &child, SFD_NONBLOCK | SFD_CLOEXEC), "watch the command"};
}

double in_ns(const timeval& time) {
  return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_usec) * 1e3;
}

Exit exit_from(int status, const rusage& used) {
  Exit exit{.usage = {in_ns(used.ru_utime), in_ns(used.ru_stime),
                      static_cast<double>(used.ru_minflt + used.ru_majflt),
                      static_cast<double>(used.ru_nvcsw + used.ru_nivcsw)}};
  if (WIFSIGNALED(status)) {
    exit.failure = std::string("died: ") + strsignal(WTERMSIG(status));
  } else if (WEXITSTATUS(status) != 0) {
    exit.failure = "exited with status " + std::to_string(WEXITSTATUS(status));
  }
  return exit;
}

/// A pipe from one of the program's streams. This process keeps both ends, so it never ends.
class CapturedStream {
 public:
  explicit CapturedStream(std::string& text) : text_(text) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) common::fail("create a pipe");
    read_ = {ends[0], "create a pipe"};
    write_ = {ends[1], "create a pipe"};
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
  }

  [[nodiscard]] int reading_end() const { return common::native(read_); }
  [[nodiscard]] int writing_end() const { return common::native(write_); }

  /// Reads what is waiting, up to the most that a pipe holds.
  void collect() {
    std::array<char, 65536> buffer;  // NOLINT(*-member-init)
    for (int i = 0; i < 16; ++i) {
      const ssize_t size = read(reading_end(), buffer.data(), buffer.size());
      if (size <= 0) return;
      if (text_.size() <= Output::kMostBytes) text_.append(buffer.data(), size);
    }
  }

 private:
  std::string& text_;
  common::OwnedHandle read_;
  common::OwnedHandle write_;
};

/// Per-task mitigations pass through fork and exec, so there is nothing to apply.
class Spawned final : public Program {
 public:
  Spawned(const sdk::Host& host, const char* name)
      : action_("start " + title_of(name)), words_(host.words(name)) {
    const auto file = locate(words_.at(0));
    if (!file) fail_as_missing(name);
    file_ = *file;
    for (std::string& word : words_) argv_.push_back(word.data());
    argv_.push_back(nullptr);
    // This process ignores or blocks some signals, which a program started from a shell would not.
    const sigset_t ordinary = signal_set({SIGPIPE, SIGXFSZ});
    const sigset_t none = signal_set({});
    posix_spawnattr_init(&attributes_);
    posix_spawnattr_setsigdefault(&attributes_, &ordinary);
    posix_spawnattr_setsigmask(&attributes_, &none);
    // The server's processes are told from the others' by their process group.
    const bool is_server = std::string_view(name) == "server";
    if (is_server) prctl(PR_SET_CHILD_SUBREAPER, 1);
    posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                               (is_server ? POSIX_SPAWN_SETPGROUP : 0));
  }
  Spawned(const Spawned&) = delete;
  Spawned& operator=(const Spawned&) = delete;
  ~Spawned() override {
    kill_now();
    posix_spawnattr_destroy(&attributes_);
  }

  void start(Output* output) override {
    streams_.clear();
    if (output != nullptr) {
      streams_.emplace_back(output->standard);
      streams_.emplace_back(output->errors);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int stream_number = STDOUT_FILENO;
    for (const CapturedStream& stream : streams_)
      posix_spawn_file_actions_adddup2(&actions, stream.writing_end(), stream_number++);
    pid_t child = 0;
    const int error =
        posix_spawn(&child, file_.c_str(), &actions, &attributes_, argv_.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) common::fail(action_.c_str(), error);
    child_ = child;
  }

  std::optional<Exit> wait(Clock::time_point deadline) override {
    std::vector<pollfd> watched{{common::native(ended_), POLLIN, 0}};
    for (const CapturedStream& stream : streams_)
      watched.push_back({stream.reading_end(), POLLIN, 0});
    for (;;) {
      int status = 0;
      rusage used{};
      const pid_t found = wait4(child_, &status, WNOHANG, &used);
      if (found < 0) common::fail("wait for the command");
      for (CapturedStream& stream : streams_) stream.collect();
      if (found != 0) {
        child_ = 0;
        return exit_from(status, used);
      }
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
      if (left.count() <= 0) return std::nullopt;
      poll(watched.data(), watched.size(), static_cast<int>(std::min(left.count(), 3'600'000L)));
      signalfd_siginfo signal{};
      [[maybe_unused]] const ssize_t ignored = read(common::native(ended_), &signal, sizeof signal);
    }
  }

  Totals totals() override { return totals_outside_own_group(); }

  void stop(Clock::duration grace) override {
    if (child_ == 0) return;
    kill(child_, SIGTERM);
    wait(Clock::now() + grace);
    kill_now();
  }

 private:
  void kill_now() {
    if (child_ != 0 && kill(child_, SIGKILL) == 0) waitpid(child_, nullptr, 0);
    child_ = 0;
  }

  std::string action_;
  std::string file_;
  std::vector<std::string> words_;
  std::vector<char*> argv_;
  posix_spawnattr_t attributes_{};
  common::OwnedHandle ended_ = watch_children();
  std::vector<CapturedStream> streams_;
  pid_t child_ = 0;  ///< 0 unless it has been started and not yet waited for
};

}  // namespace

std::unique_ptr<Program> find_program(const sdk::Host& host, const char* name) {
  return std::make_unique<Spawned>(host, name);
}

void set_variable(const std::string& name, const std::string& value) {
  if (setenv(name.c_str(), value.c_str(), 1) != 0) common::fail("set a variable of env");
}

bool has_variable(const std::string& name) {
  return std::getenv(name.c_str()) != nullptr;
}

bool can_keep_programs_on(const std::vector<int>& cpus) {
  return std::ranges::max(cpus) < CPU_SETSIZE;
}

void keep_programs_on(const std::vector<int>& cpus) {
  cpu_set_t set;
  CPU_ZERO(&set);
  for (const int cpu : cpus) CPU_SET(cpu, &set);
  if (sched_setaffinity(0, sizeof set, &set) != 0) common::fail("choose the CPUs of a command");
}

}  // namespace mitibench::command
