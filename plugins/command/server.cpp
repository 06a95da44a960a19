#include "server.h"

#include <iostream>
#include <thread>

#include "deadline.h"

namespace mitibench::command {
namespace {

using namespace std::chrono_literals;

/// How long `ready` has to find another server. One that waits for its server takes all of this.
constexpr auto kPatience = 3s;

enum class Answer { yes, no, none_in_time };

/// Runs `ready` once. Only the output of the last try is worth showing, so it goes to `output`.
Answer ask(Program& ready, Clock::time_point deadline, Output& output) {
  output = {};
  ready.start(&output);
  const auto exit = ready.wait(deadline);
  ready.stop(0s);
  if (!exit) return Answer::none_in_time;
  return exit->failure.empty() ? Answer::yes : Answer::no;
}

/// Every second CPU. The host lists one thread of each core and then their siblings, so with an
/// even number of cores this keeps whole cores together.
std::vector<int> every_second_cpu(const sdk::Host& host, std::size_t first) {
  const std::vector<int> all = host.cpus();
  std::vector<int> cpus;
  for (std::size_t i = first; i < all.size(); i += 2) cpus.push_back(all[i]);
  return cpus;
}

}  // namespace

void Server::start(const sdk::Host& host) {
  const bool apart = host.text("cpus") == "apart";
  if (apart) keep_programs_on(every_second_cpu(host, 0));
  program_->start(nullptr);
  if (apart) keep_programs_on(every_second_cpu(host, 1));
}

Server::Server(const sdk::Host& host) : program_(find_program(host, "server")) {
  if (host.words("ready").empty()) {
    start(host);
    return;
  }
  Output output;
  const auto ready = find_program(host, "ready");
  const Answer before_start = ask(*ready, Clock::now() + kPatience, output);
  if (before_start == Answer::yes) {
    throw std::runtime_error(
        "the ready command succeeded before the server was started, so another server would be "
        "measured; stop that one or choose another port, or make ready ask the server itself");
  }
  start(host);
  const Clock::time_point deadline = deadline_from_now(host);
  while (ask(*ready, deadline, output) != Answer::yes) {
    require_running();
    if (Clock::now() >= deadline) {
      std::cerr << output.standard << output.errors;
      throw sdk::TimedOut("the server did not become ready");
    }
    std::this_thread::sleep_for(20ms);
  }
  // Silence showed that there was no other server only if a server does get an answer in that time.
  if (before_start == Answer::none_in_time &&
      ask(*ready, Clock::now() + kPatience, output) == Answer::none_in_time) {
    throw std::runtime_error("the ready command takes over " + std::to_string(kPatience.count()) +
                             " s with or without the server, so it cannot show that no other "
                             "server answers; use a quicker one that asks the server itself");
  }
}

Server::~Server() {
  try {
    program_->stop(5s);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';  // The program's own destructor kills it.
  }
}

void Server::require_running(Clock::duration patience) {
  if (!exit_) exit_ = program_->wait(Clock::now() + patience);
  if (!exit_) return;
  throw std::runtime_error(
      exit_->failure.empty()
          ? "the server ended; it must stay in the foreground, as nginx does with 'daemon off;'"
          : "the server " + exit_->failure + "; its output may say why, such as a port in use");
}

Totals Server::totals() {
  require_running();
  return program_->totals();
}

}  // namespace mitibench::command
