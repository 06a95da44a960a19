#pragma once

#include "program.h"

namespace mitibench::command {

/// The totals of every process below this one that has left its process group, as a server has.
/// This process must be a subreaper, so that the server's orphans stay below it.
Totals totals_outside_own_group();

}  // namespace mitibench::command
