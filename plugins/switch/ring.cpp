#include "ring.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

namespace mitibench::ring {
namespace {

/// If the token has this bit, each follower adds its count of context switches. Otherwise it
/// adds 1.
constexpr Token kCensus = Token{1} << 63;

constexpr std::size_t kWordsPerCacheLine = 8;

}  // namespace

// Filled with ones, so that each task has real pages of its own.
Task::Task(Shape shape) : working_set_((shape.working_set_bytes + 7) / 8, 1) {
  // Two tasks take strict turns even if one preempts the other, so they keep the default policy.
  if (shape.tasks > 2) forgo_preemption();
}

void Task::work() const {
  const volatile std::uint64_t* words = working_set_.data();
  for (std::size_t i = 0; i < working_set_.size(); i += kWordsPerCacheLine) {
    [[maybe_unused]] const std::uint64_t word = words[i];
  }
}

std::uint64_t Task::take_switches() {
  const std::uint64_t before = std::exchange(switches_, std::max(switches_, switches_so_far()));
  return switches_ - before;
}

[[gnu::flatten]] void follow(sdk::Handle reader, sdk::Handle writer, Shape shape) {
  Task task(shape);
  Token token = 0;
  while (receive(reader, token)) {
    task.work();
    token += (token & kCensus) != 0 ? task.take_switches() : 1;
    if (!send(writer, token)) return;
  }
}

Leader::Leader(Shape shape, const Start& start) : tasks_(shape.tasks), task_(shape) {
  if (!is_pinned()) {
    throw sdk::Unsupported("the thread is not pinned to one CPU, so its tasks would not switch");
  }
  Pipe first = make_pipe();
  writer_ = std::move(first.writer);
  reader_ = std::move(first.reader);
  for (std::uint64_t i = 1; i < tasks_; ++i) {
    Pipe next = make_pipe();
    start(std::exchange(reader_, std::move(next.reader)), std::move(next.writer));
  }
  census();  // waits until every task is ready, and starts the counts afresh
}

[[gnu::flatten]] void Leader::run(std::uint64_t n) {
  const std::uint64_t laps = std::max<std::uint64_t>(1, (n + tasks_ / 2) / tasks_);
  Token token = 0;
  for (std::uint64_t i = 0; i < laps; ++i) {
    task_.work();
    token = lap(token + 1);
  }
  if (token != laps * tasks_) throw std::runtime_error("the token did not visit every task");
  hops_ += token;
}

void Leader::report(const sdk::Host& host) {
  const std::uint64_t hops = std::exchange(hops_, 0);
  const std::uint64_t switches = census();
  if (switches == 0) return;  // this OS does not count them
  if (switches < hops) {
    throw std::runtime_error("the OS counted " + std::to_string(switches) + " switches for " +
                             std::to_string(hops) + " hops, so the tasks did not share one CPU");
  }
  // The census is a lap too, and no part of the work.
  host.count("switches", static_cast<double>(std::max(hops + tasks_, switches) - tasks_));
}

Token Leader::lap(Token token) const {
  if (!send(writer_.get(), token) || !receive(reader_.get(), token)) {
    throw std::runtime_error("a task in the ring ended early");
  }
  return token;
}

/// The switches of all tasks since the last census, by the OS's count.
std::uint64_t Leader::census() {
  const std::uint64_t followers = lap(kCensus) - kCensus;
  return followers + task_.take_switches();
}

}  // namespace mitibench::ring
