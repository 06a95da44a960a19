#include "tally.h"

#include <algorithm>
#include <cmath>

namespace mitibench::command {
namespace {

/// The OS splits a program's CPU time by where its timer's ticks fell, which takes many ticks.
constexpr double kLongEnoughToSplitNs = 100e6;

/// The CPU time of the processes that are neither the command's nor the server's.
std::optional<double> others_ns(const std::vector<Execution>& executions) {
  double sum = 0;
  for (const Execution& one : executions) {
    if (!one.machine_ns) return std::nullopt;
    sum += *one.machine_ns - one.usage.user_ns - one.usage.system_ns -
           one.server.value_or(Totals()).cpu_ns;
  }
  return std::max(sum, 0.0);
}

void count_program(const sdk::Host& host, const std::vector<Execution>& executions) {
  const auto cpu_ns = [](const Execution& one) { return one.usage.user_ns + one.usage.system_ns; };
  const bool split = std::ranges::all_of(
      executions, [&](const Execution& one) { return cpu_ns(one) >= kLongEnoughToSplitNs; });
  for (const Execution& one : executions) {
    const Usage& usage = one.usage;
    host.count("program_cpu_ns", cpu_ns(one));
    if (split) host.count("program_user_ns", usage.user_ns);
    if (split) host.count("program_system_ns", usage.system_ns);
    if (usage.page_faults) host.count("page_faults", *usage.page_faults);
    if (usage.context_switches) host.count("context_switches", *usage.context_switches);
  }
  if (const auto others = others_ns(executions)) host.count("others_cpu_ns", *others);
}

void count_server(const sdk::Host& host, const std::vector<Execution>& executions) {
  Totals all;
  for (const Execution& one : executions) {
    if (!one.server) return;
    all.cpu_ns += one.server->cpu_ns;
    all.live_cpu_ns += one.server->live_cpu_ns;
    all.live_switches += one.server->live_switches;
    all.forgets_children = all.forgets_children || one.server->forgets_children;
  }
  constexpr double kSeveralTicksNs = 30e6;
  if (all.forgets_children &&
      others_ns(executions).value_or(0) > std::max(0.1 * all.cpu_ns, kSeveralTicksNs)) {
    if (!measures_server(host)) return;
    throw std::runtime_error(
        "the server ignores SIGCHLD, so the CPU time of its children is lost when they end; let it "
        "keep its workers, or measure a figure that the load generator prints");
  }
  if (all.cpu_ns <= 0 && measures_server(host)) {
    throw std::runtime_error(
        "no CPU time was counted for the server; check that argv sends its requests to it, and "
        "sends enough of them");
  }
  const auto operations = static_cast<double>(host.number("operations"));
  host.count("server_cpu_ns", std::max(all.cpu_ns, 0.0) / operations);
  if (all.cpu_ns > 0 && std::abs(all.live_cpu_ns / all.cpu_ns - 1) < 0.02)
    host.count("server_context_switches", all.live_switches / operations);
  if (measures_server(host))
    host.set_figure(all.cpu_ns / operations / static_cast<double>(executions.size()));
}

}  // namespace

void report_executions(const sdk::Host& host, const std::vector<Execution>& executions) {
  double wall_ns = 0;
  std::vector<double> figures;
  for (const Execution& one : executions) {
    wall_ns += one.wall_ns;
    if (one.figure) figures.push_back(*one.figure);
  }
  host.set_elapsed(wall_ns);
  count_program(host, executions);
  count_server(host, executions);
  if (figures.empty()) return;
  std::ranges::sort(figures);
  host.set_figure((figures[(figures.size() - 1) / 2] + figures[figures.size() / 2]) / 2);
}

}  // namespace mitibench::command
