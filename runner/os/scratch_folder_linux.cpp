#include "os/scratch_folder.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "os/native_linux.h"

namespace mitibench::os {

// It is a shell in a session of its own, so it outlives Ctrl-C and `pkill mitibench`. Its input
// ends when this process does. A worker that has yet to die may still add a file, so it tries
// again.
Janitor::Janitor(const std::filesystem::path& folder) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_last_error("cannot create a pipe");
  const Handle far_end(ends[0]);
  lifeline_ = Handle(ends[1]);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, native(far_end), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  std::vector<std::string> argv{
      "sh", "-c",
      R"(cd /; read -r _; for _ in 1 2 3; do rm -rf -- "$FOLDER" && exit; sleep 1; done)"};
  std::vector<std::string> environment{"FOLDER=" + folder.string(), "PATH=/usr/bin:/bin"};
  pid_t id = 0;
  const int error = posix_spawn(&id, "/bin/sh", &actions, &attributes, c_strings(argv).data(),
                                c_strings(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start /bin/sh");
  process_ = id;
}

Janitor::~Janitor() {
  kill(static_cast<pid_t>(process_), SIGKILL);
  while (waitpid(static_cast<pid_t>(process_), nullptr, 0) < 0 && errno == EINTR) {
  }
}

int janitor_main(const std::string& /*parent_id*/, const std::string& /*folder*/) {
  return 1;
}

Handle try_lock_file(const std::filesystem::path& file) {
  Handle handle(open(file.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
  if (handle && flock(native(handle), LOCK_EX | LOCK_NB) != 0) handle.reset();
  return handle;
}

}  // namespace mitibench::os
