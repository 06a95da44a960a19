// The two ways to start the kernel once with other arguments, and the systemd calls that they
// share.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace mitibench::os {

/// Each function returns what is wrong or what went wrong, or else nothing.
struct OneBootMethod {
  std::string (*why_not)();
  /// Makes the next restart use these arguments.
  std::string (*prepare)(const std::vector<std::string>& arguments);
  std::string (*cancel)();
  const char* systemctl_verb;
};

extern const OneBootMethod kThroughLoader;
extern const OneBootMethod kThroughKexec;

std::string run_or_explain(const std::vector<std::string>& argv);
std::string systemctl(std::vector<std::string> arguments);
std::filesystem::path unit_file(const std::string& name);
/// The first of these that is a file; empty if none is.
std::string first_existing(const std::vector<std::string>& files);

}  // namespace mitibench::os
