#include "os/process/interrupt.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <csignal>

#include "os/native_linux.h"

namespace mitibench::os {
namespace {

int descriptor = -1;

void on_interrupt(int /*signal*/) {
  const int saved = errno;
  eventfd_write(descriptor, 1);
  errno = saved;
}

}  // namespace

int interrupt_descriptor() {
  return descriptor;
}

void catch_interrupts() {
  if (descriptor >= 0) return;
  descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  if (descriptor < 0) throw_last_error("cannot prepare for Ctrl-C");
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // nohup
}

void sleep_for(std::chrono::milliseconds duration) {
  pollfd interrupt{descriptor, POLLIN, 0};
  while (poll(&interrupt, 1, static_cast<int>(duration.count())) < 0 && errno == EINTR) {
  }
  if (interrupt.revents != 0) throw Interrupted();
}

}  // namespace mitibench::os
