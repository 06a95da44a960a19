#include "os/process/interrupt.h"

#include "os/native_windows.h"

namespace mitibench::os {
namespace {

BOOL WINAPI on_interrupt(DWORD kind) {
  SetEvent(interrupt_event());
  // When the console closes, returning ends the process. So the main thread is left to end it, once
  // it has saved the result. Windows allows five seconds for that.
  if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT) Sleep(5000);
  return TRUE;
}

}  // namespace

HANDLE interrupt_event() {
  static const Handle event = own(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  return native(event);
}

void catch_interrupts() {
  interrupt_event();
  SetConsoleCtrlHandler(on_interrupt, TRUE);
}

void sleep_for(std::chrono::milliseconds duration) {
  const DWORD woken = WaitForSingleObject(interrupt_event(), static_cast<DWORD>(duration.count()));
  if (woken == WAIT_OBJECT_0) throw Interrupted();
}

}  // namespace mitibench::os
