// Turns Ctrl-C and requests to terminate into an exception, thrown wherever the program waits.
#pragma once

#include <chrono>
#include <exception>

namespace mitibench::os {

class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

/// From now on an interrupt makes the functions below, and waits for a Child, throw Interrupted.
void catch_interrupts();

void sleep_for(std::chrono::milliseconds duration);

inline void throw_if_interrupted() {
  sleep_for(std::chrono::milliseconds(0));
}

}  // namespace mitibench::os
