#include "os/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

#include "os/files.h"
#include "os/native_linux.h"
#include "os/process/command.h"

namespace mitibench::os {
namespace {

int descriptor_of(Stream stream) {
  return stream == Stream::out ? STDOUT_FILENO : STDERR_FILENO;
}

}  // namespace

void print(Stream stream, std::string_view text) {
  if (!write_all(descriptor_of(stream), text) && stream == Stream::out && errno != EPIPE) {
    throw_last_error("cannot write the output");
  }
}

bool is_terminal(Stream stream) {
  return isatty(descriptor_of(stream)) == 1;
}

int terminal_columns(Stream stream) {
  const char* kind = std::getenv("TERM");
  winsize size{};
  if ((kind != nullptr && std::string_view(kind) == "dumb") ||
      ioctl(descriptor_of(stream), TIOCGWINSZ, &size) != 0) {
    return 0;
  }
  return size.ws_col == 0 ? 80 : size.ws_col;
}

bool owns_console() {
  return false;
}

void wait_for_key() {
  read_line();
}

void ignore_clicks(bool /*on*/) {}

bool open_document(const std::filesystem::path& file) {
  // Without a desktop, xdg-open would start a text browser in this terminal.
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return false;
  return run_program({"setsid", "--fork", "xdg-open", std::filesystem::absolute(file)}, "/").ok();
}

}  // namespace mitibench::os
