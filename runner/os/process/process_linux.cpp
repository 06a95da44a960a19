#include "os/process/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "os/files.h"
#include "os/native_linux.h"
#include "os/process/interrupt.h"
#include "os/process/process_lines.h"
#include "os/system.h"

namespace mitibench::os {
namespace {

struct Pipe {
  Handle read;
  Handle write;
};

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_last_error("cannot create a pipe");
  return {Handle(ends[0]), Handle(ends[1])};
}

/// Reads what is waiting in the pipe, and closes the pipe once it has ended.
std::string read_some(Handle& pipe) {
  std::array<char, 16384> buffer;  // NOLINT(*-member-init)
  const ssize_t size = read(native(pipe), buffer.data(), buffer.size());
  if (size == 0 || (size < 0 && errno != EINTR)) pipe.reset();
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

int milliseconds_until(Deadline deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Deadline::clock::now());
  return static_cast<int>(std::clamp<std::int64_t>(left.count(), 0, 3'600'000));
}

std::vector<std::string> environment_with(const Renaming& renaming) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    std::string& copy = entries.emplace_back(*entry);
    if (copy.starts_with(renaming.prefix))
      copy.replace(0, renaming.prefix.size(), renaming.new_prefix);
  }
  return entries;
}

std::string describe_end(const siginfo_t& end) {
  if (end.si_code == CLD_EXITED) {
    return end.si_status == 0 ? "" : fmt::format("exited with status {}", end.si_status);
  }
  return fmt::format("{} ({})", end.si_status == SIGKILL ? "was ended" : "crashed",
                     strsignal(end.si_status));
}

}  // namespace

struct Child::Native {
  pid_t pid = 0;
  bool leads_group = false;
  std::vector<RawHandle> handles;
  Handle lifeline;  ///< the child's standard input
  Handle channel;   ///< its standard output, which carries text both ways
  Handle output;
  Received received;

  /// Waits for either pipe and reads what came. Returns whether anything happened.
  bool pump(int timeout_ms) {
    std::array<pollfd, 3> watched{{{native(channel), POLLIN, 0},
                                   {native(output), POLLIN, 0},
                                   {interrupt_descriptor(), POLLIN, 0}}};
    const int ready = poll(watched.data(), watched.size(), timeout_ms);
    if (watched[2].revents != 0) throw Interrupted();
    if (watched[0].revents != 0) received.replies += read_some(channel);
    if (watched[1].revents != 0) received.add_output(read_some(output));
    return ready != 0;
  }
};

Child::Child(Role role, const std::vector<RawHandle>& shared, const Renaming& renaming)
    : native_(new Native) {
  Pipe lifeline = make_pipe();
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_last_error("cannot create a socket pair");
  }
  native_->channel = Handle(ends[0]);
  const Handle far_end(ends[1]);
  Pipe output = role == Role::worker ? make_pipe() : Pipe();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, native(lifeline.read), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, native(far_end), STDOUT_FILENO);
  if (output.write) posix_spawn_file_actions_adddup2(&actions, native(output.write), STDERR_FILENO);
  for (const RawHandle handle : shared) {
    // Duplicating a descriptor onto itself lets it through exec.
    posix_spawn_file_actions_adddup2(&actions, static_cast<int>(handle), static_cast<int>(handle));
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (role == Role::worker) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::string program = executable();
  std::string argument = kChildArgument;
  const std::array<char*, 3> argv{program.data(), argument.data(), nullptr};
  std::vector<std::string> environment = environment_with(renaming);
  const int error = posix_spawn(&native_->pid, program.c_str(), &actions, &attributes, argv.data(),
                                c_strings(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a worker");

  native_->leads_group = role == Role::worker;
  native_->handles = shared;
  native_->lifeline = std::move(lifeline.write);
  native_->output = std::move(output.read);
}

Child::~Child() {
  // The child has not been reaped, so its number cannot have been given to another process.
  kill(native_->leads_group ? -native_->pid : native_->pid, SIGKILL);
  while (waitpid(native_->pid, nullptr, 0) < 0 && errno == EINTR) {
  }
}

const std::vector<RawHandle>& Child::handles() const {
  return native_->handles;
}

void Child::send(const std::string& line) {
  write_all(native_->channel.get(), line + '\n');  // a child that has gone is found by receive()
}

std::optional<std::string> Child::receive(Deadline deadline) {
  for (bool last = false;; last = Deadline::clock::now() >= deadline) {
    // After the deadline, look once more: this process may have been the one that was held up.
    for (int i = 0; last && i < 64 && native_->pump(0); ++i) {
    }
    auto line = native_->received.take_line();
    if (line || last || !native_->channel) return line;
    native_->pump(milliseconds_until(deadline));
  }
}

std::optional<std::string> Child::wait(Deadline deadline) {
  for (;;) {
    siginfo_t end{};
    waitid(P_PID, static_cast<id_t>(native_->pid), &end, WEXITED | WNOHANG | WNOWAIT);
    if (end.si_pid != 0) {
      for (int i = 0; i < 64 && native_->pump(0); ++i) {
      }
      return describe_end(end);
    }
    if (Deadline::clock::now() >= deadline) return std::nullopt;
    native_->pump(1);
  }
}

std::string Child::output() const {
  return native_->received.output;
}

Parent::Parent()
    : from_(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)),
      to_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)) {
  dup2(native(Handle(open("/dev/null", O_RDONLY | O_CLOEXEC))), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  rlimit core{};
  getrlimit(RLIMIT_CORE, &core);
  core.rlim_cur = 0;
  setrlimit(RLIMIT_CORE, &core);

  // Nothing is ever written to the lifeline, so its only event is the parent's death. The kernel
  // then kills this process and its group, even if they hang, and no watching thread is needed.
  fcntl(native(from_), F_SETOWN, getpgrp() == getpid() ? -getpid() : getpid());
  fcntl(native(from_), F_SETSIG, SIGKILL);
  fcntl(native(from_), F_SETFL, O_ASYNC);
  pollfd parent{native(from_), POLLIN, 0};
  if (poll(&parent, 1, 0) > 0) return;

  while (to_ && !request_.ends_with('\n')) request_ += read_some(to_);
  if (!to_) request_.clear();
}

void Parent::reply(const std::string& line) {
  write_all(to_.get(), line + '\n');
}

}  // namespace mitibench::os
