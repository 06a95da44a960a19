// Starts copies of this program as child processes, and exchanges lines of text with them.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "os/handle.h"

namespace mitibench::os {

using Deadline = std::chrono::steady_clock::time_point;

/// The argument that makes this program a child.
inline constexpr const char* kChildArgument = "--internal-worker";

/// Environment variables whose names start with `prefix` get `new_prefix` in its place.
struct Renaming {
  std::string prefix;
  std::string new_prefix;
};

/// The parent's side. Neither the child nor anything that it starts outlives this object or this
/// process, however that ends. Throws std::system_error if the child cannot be started.
class Child {
 public:
  enum class Role : std::uint8_t {
    worker,  ///< The parent collects its output.
    partner  ///< A worker starts it, and its output joins that worker's.
  };

  /// `renaming` applies to the child's environment alone.
  Child(Role role, const std::vector<RawHandle>& shared, const Renaming& renaming);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// The values that the `shared` handles have in the child.
  [[nodiscard]] const std::vector<RawHandle>& handles() const;

  /// Sends the request. Call it at most once.
  void send(const std::string& line);
  /// The child's next line; nothing if it ends first or the deadline passes.
  std::optional<std::string> receive(Deadline deadline);
  /// Waits for the child to end. Returns "" if it exited with status 0, and otherwise words such as
  /// "crashed (Segmentation fault)". Returns nothing if it is still running at the deadline.
  std::optional<std::string> wait(Deadline deadline);
  /// The end of what the child and its descendants have printed.
  [[nodiscard]] std::string output() const;

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

/// The child's side. It takes over the standard streams, so that a plugin cannot disturb the
/// exchange: afterwards input is empty and all output goes to Child::output().
class Parent {
 public:
  Parent();
  /// The line that the parent sent. It is empty if the parent has ended.
  [[nodiscard]] const std::string& request() const { return request_; }
  void reply(const std::string& line);

 private:
  Handle from_;
  Handle to_;
  std::string request_;
};

}  // namespace mitibench::os
