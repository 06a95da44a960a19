#include "os/files.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstdlib>

#include "os/native_linux.h"

namespace mitibench::os {
namespace {

bool is_own_descriptor(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::equivalent(path.parent_path(), "/proc/self/fd", ignored) &&
         std::filesystem::is_symlink(path, ignored);
}

}  // namespace

void close_handle(RawHandle handle) {
  close(static_cast<int>(handle));
}

bool write_all(RawHandle handle, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(static_cast<int>(handle), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

std::error_code last_error() {
  return {errno, std::generic_category()};
}

Handle create_new(const std::filesystem::path& file) {
  Handle handle(open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!handle) throw_last_error("cannot create " + file.string());
  return handle;
}

Handle try_create_holding(const std::filesystem::path& file, std::string_view start) {
  Handle handle(open(file.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  if (!handle || !write_all(handle.get(), start)) return {};
  const std::string nameless = "/proc/self/fd/" + std::to_string(native(handle));
  if (linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, file.c_str(), AT_SYMLINK_FOLLOW) != 0) return {};
  return handle;
}

void sync(const Handle& file) {
  if (fsync(native(file)) != 0 && errno != EINVAL) throw_last_error("cannot flush a file to disk");
}

void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (rename(from.c_str(), to.c_str()) != 0) throw_last_error("cannot write " + to.string());
  const Handle folder(
      open(std::filesystem::absolute(to).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  if (folder) sync(folder);
}

std::filesystem::path final_path(const std::filesystem::path& name) {
  // The standard library does not follow a link to a file that has yet to be made.
  constexpr int kMostLinks = 40;
  std::filesystem::path path = std::filesystem::absolute(name);
  for (int links = 0; links < kMostLinks; ++links) {
    path = (std::filesystem::weakly_canonical(path.parent_path()) / path.filename())
               .lexically_normal();
    if (!std::filesystem::is_symlink(path) || is_own_descriptor(path)) return path;
    path = path.parent_path() / std::filesystem::read_symlink(path);
  }
  throw std::system_error(ELOOP, std::generic_category(), "cannot write " + name.string());
}

bool is_same_path(const std::filesystem::path& a, const std::filesystem::path& b) {
  return a == b;
}

bool is_stream(const std::filesystem::path& name) {
  return std::filesystem::is_other(name) || is_own_descriptor(final_path(name));
}

Handle open_stream(const std::filesystem::path& name) {
  // A descriptor that was opened afresh would write over what else the program prints there.
  const auto path = final_path(name);
  Handle handle(is_own_descriptor(path) ? fcntl(std::stoi(path.filename()), F_DUPFD_CLOEXEC, 0)
                                        : open(name.c_str(), O_WRONLY | O_CLOEXEC));
  if (!handle) throw_last_error("cannot write " + name.string());
  return handle;
}

Handle create_scratch(const std::filesystem::path& folder) {
  Handle nameless(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600));
  if (nameless) return nameless;
  // Some filesystems lack O_TMPFILE.
  std::string name = folder / ".mitibench-scratch-XXXXXX";
  Handle named(mkostemp(name.data(), O_CLOEXEC));
  if (!named) throw_last_error("cannot create a file in " + folder.string());
  unlink(name.c_str());
  return named;
}

Handle try_lock_machine() {
  // A name in the abstract socket namespace is seen by every user and leaves no file behind.
  // Nothing listens on it.
  constexpr std::string_view kName = "mitibench-measuring";
  sockaddr_un address{AF_UNIX, {}};
  kName.copy(&address.sun_path[1], kName.size());
  Handle lock(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (!lock) throw_last_error("cannot check for another run");
  if (bind(native(lock), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
    if (errno != EADDRINUSE) throw_last_error("cannot check for another run");
    lock.reset();
  }
  return lock;
}

}  // namespace mitibench::os
