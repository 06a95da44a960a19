// A worker ends with its process group, which a daemon leaves by calling setsid(). So the worker
// forks twice, and the work goes on in the last of these:
//
//   the process that the runner started     leads the group, and passes the exit status on
//     a guard, outside the group            adopts every orphan, and kills them all at the end
//       the worker, back inside the group
#include "os/process/descendants.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fmt/ranges.h>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "os/files.h"
#include "os/native_linux.h"
#include "text/strings.h"

namespace mitibench::os {
namespace {

std::vector<pid_t> own_children() {
  std::vector<pid_t> children;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    const auto pid = text::parse_integer(entry.path().filename().string());
    if (!pid) continue;
    // The line is "PID (NAME) STATE PARENT ...", and a name may hold any character.
    std::string line;
    std::getline(std::ifstream(entry.path() / "stat"), line, '\0');
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    char state = 0;
    pid_t parent = 0;
    if (fields >> state >> parent && parent == getpid())
      children.push_back(static_cast<pid_t>(*pid));
  }
  return children;
}

/// Killing a child makes its own children ours, so this repeats. Returns false, and names them, if
/// some cannot be killed.
bool end_all_children() {
  for (;;) {
    const pid_t ended = waitpid(-1, nullptr, WNOHANG);
    if (ended < 0) return true;
    if (ended > 0) continue;
    const std::vector<pid_t> children = own_children();
    bool any_killed = false;
    for (const pid_t child : children) any_killed = kill(child, SIGKILL) == 0 || any_killed;
    if (!any_killed) {
      const std::string message = fmt::format(
          "These processes were left running, and cannot be ended: {}\n", fmt::join(children, " "));
      write_all(STDERR_FILENO, message);
      return false;
    }
    waitpid(-1, nullptr, 0);
  }
}

/// Waits for that child, and reaps any other that ends meanwhile.
int status_of(pid_t child) {
  int status = 0;
  for (pid_t ended = 0; ended != child && (ended >= 0 || errno == EINTR);) ended = wait(&status);
  return status;
}

[[noreturn]] void end_with(int status) {
  if (WIFSIGNALED(status)) {
    std::signal(WTERMSIG(status), SIG_DFL);
    std::raise(WTERMSIG(status));
  }
  _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 1);
}

pid_t fork_or_throw() {
  const pid_t child = fork();
  if (child < 0) throw_last_error("cannot start a process");
  return child;
}

/// A background group is stopped when one of its processes reads the terminal, as for a password.
/// That would stop the worker and its timeout too. Without a terminal, the read fails at once.
void leave_terminal() {
  const int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC);
  if (terminal < 0) return;
  ioctl(terminal, TIOCNOTTY);
  close(terminal);
}

}  // namespace

void guard_descendants() {
  leave_terminal();
  const pid_t group = getpgrp();
  std::signal(SIGCHLD, SIG_DFL);  // If it were ignored, no exit status could be read.
  if (const pid_t guard = fork_or_throw()) end_with(status_of(guard));

  setpgid(0, 0);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  if (const pid_t worker = fork_or_throw()) {
    const int status = status_of(worker);
    if (!end_all_children()) _exit(1);
    end_with(status);
  }

  // This fails if the group was killed while this process was outside it.
  if (setpgid(0, group) != 0) _exit(1);
}

}  // namespace mitibench::os
