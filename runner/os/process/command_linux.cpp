#include "os/process/command.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "os/native_linux.h"

namespace mitibench::os {
namespace {

/// Ignored and blocked signals pass through exec, and programs expect neither. Only SIGHUP stays as
/// it is, so that `nohup` also protects a flash tool.
void use_default_signals(posix_spawnattr_t& attributes) {
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  sigdelset(&signals, SIGHUP);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
}

/// A script whose program was killed by signal N exits with 128 + N, as shells do. A program may
/// choose such a status itself, but taking that for a death is the safer mistake.
CommandResult result_from(int wait_status) {
  using Kind = CommandResult::Kind;
  if (WIFSIGNALED(wait_status))
    return {.kind = Kind::died, .reason = strsignal(WTERMSIG(wait_status))};
  const int status = WEXITSTATUS(wait_status);
  if (const int number = status - 128; number > 0 && number <= SIGSYS) {
    return {
        .kind = Kind::died,
        .reason = fmt::format("status {}, which a shell gives for: {}", status, strsignal(number))};
  }
  return {.status = status};
}

}  // namespace

CommandResult run_program(const std::vector<std::string>& argv,
                          const std::filesystem::path& folder) {
  using Kind = CommandResult::Kind;
  std::vector<std::string> copies = argv;
  const std::vector<char*> pointers = c_strings(copies);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  use_default_signals(attributes);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, argv.at(0).c_str(), &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return {.kind = Kind::not_started, .reason = std::strerror(error)};
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return {.kind = Kind::died, .reason = std::strerror(errno)};
  }
  return result_from(status);
}

}  // namespace mitibench::os
