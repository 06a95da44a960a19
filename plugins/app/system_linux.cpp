#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "common/native_linux.h"
#include "system.h"

namespace mitibench::app {
namespace {

using common::native;

[[noreturn]] void fail_in_folder(const char* action, int code = errno) {
  if (code != ENOSPC && code != EDQUOT && code != EROFS) common::fail(action, code);
  throw sdk::Unsupported("the scratch folder cannot be written: " + common::describe_error(code));
}

}  // namespace

void make_folder(const Path& folder) {
  if (mkdir(folder.c_str(), 0700) != 0) fail_in_folder("make a folder");
}

void write_file(const Path& file, std::string_view bytes) {
  const int opened = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (opened < 0) fail_in_folder("create a file");
  const common::OwnedHandle handle(opened, "create a file");
  const ssize_t written = write(opened, bytes.data(), bytes.size());
  if (written != std::ssize(bytes)) fail_in_folder("write a file", written < 0 ? errno : ENOSPC);
}

std::uint64_t size_of(const Path& file) {
  struct stat facts {};
  if (stat(file.c_str(), &facts) != 0) fail_in_folder("look at a file");
  return facts.st_size;
}

std::string_view read_file(const Path& file, std::string& buffer) {
  const common::OwnedHandle handle(open(file.c_str(), O_RDONLY | O_CLOEXEC), "open a file");
  const ssize_t size = read(native(handle), buffer.data(), buffer.size());
  if (size < 0) fail_in_folder("read a file");
  return {buffer.data(), static_cast<std::size_t>(size)};
}

void remove_file(const Path& file) {
  if (unlink(file.c_str()) != 0) fail_in_folder("remove a file");
}

struct BuildStep::Native {
  std::string program;
};

BuildStep::BuildStep() : native_(new Native) {
  static const char kInThisPlugin = 0;
  Dl_info plugin{};
  dladdr(&kInThisPlugin, &plugin);
  native_->program = Path(plugin.dli_fname).replace_filename("app-step");
}

BuildStep::~BuildStep() = default;

// A child inherits the CPU and the mitigations.
void BuildStep::run() {
  const std::array<char*, 2> argv{native_->program.data(), nullptr};
  const std::array<char*, 1> environment{};
  pid_t child = 0;
  if (const int error =
          posix_spawn(&child, argv[0], nullptr, nullptr, argv.data(), environment.data()))
    common::fail("start app-step, which belongs beside the plugin", error);
  int status = 0;
  if (waitpid(child, &status, 0) < 0) common::fail("wait for app-step");
  if (!WIFEXITED(status)) throw std::runtime_error("app-step crashed");
  if (WEXITSTATUS(status) != 0) fail_in_folder("run app-step", WEXITSTATUS(status));
}

common::OwnedHandle pipe_holding(std::uint16_t port) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) common::fail("create a pipe");
  common::OwnedHandle reader(ends[0], "create a pipe");
  const common::OwnedHandle writer(ends[1], "create a pipe");
  if (write(ends[1], &port, sizeof port) < 0) common::fail("write to a pipe");
  return reader;
}

std::uint16_t port_in(sdk::Handle pipe) {
  std::uint16_t port = 0;
  if (read(native(pipe), &port, sizeof port) < 0) common::fail("read from a pipe");
  return port;
}

}  // namespace mitibench::app
