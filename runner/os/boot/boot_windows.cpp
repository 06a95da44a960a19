#include "os/boot/boot.h"

#include "os/capture/answers.h"
#include "os/native_windows.h"

namespace mitibench::os {
namespace {

constexpr const char* kNoResume = "on Windows a campaign cannot resume by itself";

}  // namespace

std::optional<double> signed_in_ns() {
  return ask_signed_in_ns(live_calls());
}

double uptime_ns() {
  return static_cast<double>(GetTickCount64()) * 1e6;
}

std::optional<std::vector<std::string>> kernel_arguments() {
  return std::nullopt;
}

std::string why_no_restart() {
  return kNoResume;
}

std::string why_no_restart(BootMethod /*method*/) {
  return kNoResume;
}

std::string try_boot_method(BootMethod /*method*/) {
  return kNoResume;
}

std::string why_loader_failed() {
  return kNoResume;
}

bool has_encrypted_volume() {
  return false;
}

std::string try_service() {
  return "";
}

std::string resume_service() {
  return "";
}

std::string install_resume_service(const std::string& /*text*/) {
  return kNoResume;
}

std::string remove_resume_service() {
  return "";
}

void wait_for_inhibitors() {}

std::string restart(BootMethod /*method*/, const std::vector<std::string>& /*arguments*/) {
  return kNoResume;
}

}  // namespace mitibench::os
