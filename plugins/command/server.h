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

  /// Throws if it has ended.
  void require_running();

 private:
  std::unique_ptr<Program> program_;
};

}  // namespace mitibench::command
