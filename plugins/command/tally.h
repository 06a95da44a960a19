// Adds up what a trial's executions cost, and reports it.
#pragma once

#include <mitibench/plugin.hpp>

#include "program.h"

namespace mitibench::command {

/// One execution of the command.
struct Execution {
  double wall_ns = 0;
  Usage usage;
  std::optional<double> figure;      ///< that it printed
  std::optional<Totals> server;      ///< what the server's totals grew by meanwhile
  std::optional<double> machine_ns;  ///< what machine_busy_ns() grew by meanwhile
};

/// Whether the case's figure is the server's CPU time.
inline bool measures_server(const sdk::Host& host) {
  return host.text("measure") == "server_cpu";
}

void report_executions(const sdk::Host& host, const std::vector<Execution>& executions);

}  // namespace mitibench::command
