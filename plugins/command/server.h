#pragma once

#include <memory>
#include <mitibench/plugin.hpp>

#include "program.h"

namespace mitibench::command {

/// The parameter `server`, which runs for as long as this object lives.
class Server {
 public:
  /// Starts it, and returns once `ready` succeeds. Throws if that takes longer than the timeout,
  /// or if `ready` succeeds without it.
  explicit Server(const sdk::Host& host);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// Throws if it has ended, or does so within that time.
  void require_running(Clock::duration patience = {});
  /// What it has used so far. Throws if it has ended.
  Totals totals();

 private:
  void start(const sdk::Host& host);

  std::unique_ptr<Program> program_;
  std::optional<Exit> exit_;
};

}  // namespace mitibench::command
