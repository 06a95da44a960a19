// The switch.* workloads: the same ring, made of threads or of processes, and a wake-up.
#include <mitibench/plugin.hpp>

#include <cstdio>
#include <exception>
#include <thread>
#include <utility>
#include <vector>

#include "ring.h"
#include "wake.h"

namespace mitibench::ring {
namespace {

using common::OwnedHandle;

std::vector<sdk::Param> params() {
  return {sdk::param::integer("tasks", "tasks in the ring", "2", 2, 64),
          sdk::param::bytes("working_set", "memory that each task reads on its turn", "0", 0,
                            16 << 20)};
}

Shape shape_of(const sdk::Host& host) {
  return {.tasks = static_cast<std::uint64_t>(host.number("tasks")),
          .working_set_bytes = static_cast<std::size_t>(host.number("working_set"))};
}

/// Starts the followers as threads.
class Threads {
 public:
  void start(const sdk::Host& host, OwnedHandle reader, OwnedHandle writer) {
    threads_.emplace_back(body, affinity_for_new_thread(), std::move(reader), std::move(writer),
                          shape_of(host));
  }

 private:
  static void body(const std::function<void()>& pin, const OwnedHandle& reader,
                   const OwnedHandle& writer, Shape shape) {
    try {
      pin();
      follow(reader.get(), writer.get(), shape);
    } catch (const std::exception& error) {
      // When this thread ends its pipes close, so the trial fails and the host shows this text.
      static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    }
  }

  std::vector<std::jthread> threads_;
};

/// Starts the followers as the host's partner processes.
struct Processes {
  static void start(const sdk::Host& host, const OwnedHandle& reader, const OwnedHandle& writer) {
    host.start_partner({reader.get(), writer.get()});
  }
};

template <class Followers>
class Switch {
 public:
  explicit Switch(const sdk::Host& host)
      : leader_(shape_of(host), [&](OwnedHandle reader, OwnedHandle writer) {
          followers_.start(host, std::move(reader), std::move(writer));
        }) {}

  /// A run makes whole laps of the ring, and the host asks for multiples of the minimum. Fewer
  /// laps would let the first one after a pause, which is slower, move the figure.
  static void plan(const sdk::Host& host, sdk::Plan& plan) {
    plan.minimum_ops = 64 * host.number("tasks");
    plan.memory_bytes = host.number("tasks") * host.number("working_set");
  }
  void run(std::uint64_t n) { leader_.run(n); }
  void report(const sdk::Host& host) { leader_.report(host); }

 private:
  Followers followers_;  // destroyed last: the leader's closing pipe is what ends them
  Leader leader_;
};

using ThreadSwitch = Switch<Threads>;

struct ProcessSwitch : Switch<Processes> {
  using Switch::Switch;

  static void partner(const sdk::Host& host, const std::vector<sdk::Handle>& ends) {
    follow(ends.at(0), ends.at(1), shape_of(host));
  }
};

}  // namespace
}  // namespace mitibench::ring

namespace ring = mitibench::ring;
namespace sdk = mitibench::sdk;

MITIBENCH_PLUGIN(sdk::workload<ring::ThreadSwitch>("switch.thread", 1,
                                                   "one switch between threads on one CPU",
                                                   ring::params()),
                 sdk::workload<ring::ProcessSwitch>("switch.process", 1,
                                                    "one switch between processes on one CPU",
                                                    ring::params()),
                 sdk::workload<mitibench::wake::Waker>(
                     "switch.wake", 1, "one wake-up of a thread on another, idle CPU",
                     {sdk::param::duration("idle", "how long that CPU idles before each wake-up",
                                           "1ms", 50'000, 100'000'000)}))
