#include "run/machine_lock.h"

#include "os/console.h"
#include "os/files.h"
#include "os/process/interrupt.h"
#include "os/system.h"
#include "run/progress.h"

namespace mitibench::run {

MachineLock::MachineLock() : lock_(os::try_lock_machine()) {
  if (!lock_) tell("Another mitibench is measuring on this machine. Waiting for it to finish.");
  while (!lock_) {
    os::sleep_for(std::chrono::milliseconds(500));
    lock_ = os::try_lock_machine();
  }
  os::ignore_clicks(true);
  if (!os::keep_awake(true))
    tell("The system would not promise to stay awake. Turn automatic sleep off for a long run.");
}

MachineLock::~MachineLock() {
  os::keep_awake(false);
  os::ignore_clicks(false);
}

}  // namespace mitibench::run
