#include "os/process/descendants.h"

namespace mitibench::os {

void guard_descendants() {
  // A worker is in a job object that no process can leave, so there is nothing more to do.
}

}  // namespace mitibench::os
