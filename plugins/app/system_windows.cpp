#include "common/native_windows.h"

#include <array>
#include <cerrno>

#include "common/startup_windows.h"
#include "system.h"

namespace mitibench::app {
namespace {

using common::native;

[[noreturn]] void fail_in_folder(const char* action, int code = common::last_error()) {
  constexpr int kOverQuota = 1295;  // MinGW lacks ERROR_DISK_QUOTA_EXCEEDED.
  if (code != ERROR_DISK_FULL && code != ERROR_HANDLE_DISK_FULL && code != kOverQuota &&
      code != ERROR_WRITE_PROTECT)
    common::fail(action, code);
  throw sdk::Unsupported("the scratch folder cannot be written: " + common::describe_error(code));
}

/// A name whose last file a virus scanner still holds is refused until the scanner lets go.
common::OwnedHandle open_file(const Path& file, DWORD access, DWORD creation) {
  constexpr int kMostTries = 200;
  for (int tries = 1;; ++tries) {
    HANDLE handle = CreateFileW(file.c_str(), access, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                                creation, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle != INVALID_HANDLE_VALUE) return common::own(handle, "open a file");
    const DWORD error = GetLastError();
    if ((error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) || tries == kMostTries)
      fail_in_folder("open a file");
    Sleep(1);
  }
}

Path plugin_file() {
  static const wchar_t kInThisPlugin = 0;
  HMODULE plugin = nullptr;
  GetModuleHandleExW(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      &kInThisPlugin, &plugin);
  std::wstring name(32768, L'\0');
  name.resize(GetModuleFileNameW(plugin, name.data(), static_cast<DWORD>(name.size())));
  return name;
}

}  // namespace

void make_folder(const Path& folder) {
  if (!CreateDirectoryW(folder.c_str(), nullptr)) fail_in_folder("make a folder");
}

void write_file(const Path& file, std::string_view bytes) {
  const common::OwnedHandle handle = open_file(file, GENERIC_WRITE, CREATE_NEW);
  DWORD written = 0;
  if (!WriteFile(native(handle), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr))
    fail_in_folder("write a file");
}

std::uint64_t size_of(const Path& file) {
  WIN32_FILE_ATTRIBUTE_DATA facts{};
  if (!GetFileAttributesExW(file.c_str(), GetFileExInfoStandard, &facts))
    fail_in_folder("look at a file");
  return facts.nFileSizeLow;
}

std::string_view read_file(const Path& file, std::string& buffer) {
  const common::OwnedHandle handle = open_file(file, GENERIC_READ, OPEN_EXISTING);
  DWORD size = 0;
  if (!ReadFile(native(handle), buffer.data(), static_cast<DWORD>(buffer.size()), &size, nullptr))
    fail_in_folder("read a file");
  return {buffer.data(), size};
}

void remove_file(const Path& file) {
  if (!DeleteFileW(file.c_str())) fail_in_folder("remove a file");
}

struct BuildStep::Native {
  Path program = plugin_file().replace_filename(L"app-step.exe");
  GROUP_AFFINITY affinity = common::current_affinity();
  common::Startup startup;
};

BuildStep::BuildStep() : native_(new Native) {}

BuildStep::~BuildStep() = default;

void BuildStep::run() {
  constexpr const char* kAction = "start app-step.exe, which belongs beside the plugin";
  std::array<wchar_t, 2> environment{};
  PROCESS_INFORMATION created{};
  if (!CreateProcessW(native_->program.c_str(), nullptr, nullptr, nullptr, FALSE,
                      CREATE_SUSPENDED | DETACHED_PROCESS | CREATE_UNICODE_ENVIRONMENT |
                          EXTENDED_STARTUPINFO_PRESENT,
                      environment.data(), nullptr, &native_->startup.info(), &created))
    common::fail(kAction);
  const common::OwnedHandle process = common::own(created.hProcess, kAction);
  const common::OwnedHandle thread = common::own(created.hThread, kAction);
  // After a failure, the worker's job object ends the process.
  if (!native_->startup.was_given_to(created.hProcess))
    throw sdk::Unsupported("Windows did not give a new process this variant's mitigations");
  if (!SetThreadGroupAffinity(created.hThread, &native_->affinity, nullptr))
    common::fail("keep app-step.exe on one CPU");
  common::decline_throttling(created.hProcess);
  ResumeThread(created.hThread);
  WaitForSingleObject(created.hProcess, INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(created.hProcess, &status);
  if (status == ENOSPC) fail_in_folder("run app-step.exe", ERROR_DISK_FULL);
  if (status != 0) throw std::runtime_error("app-step.exe exited with " + std::to_string(status));
}

common::OwnedHandle pipe_holding(std::uint16_t port) {
  HANDLE reading = nullptr;
  HANDLE writing = nullptr;
  if (!CreatePipe(&reading, &writing, nullptr, 0)) common::fail("create a pipe");
  common::OwnedHandle reader = common::own(reading, "create a pipe");
  const common::OwnedHandle writer = common::own(writing, "create a pipe");
  DWORD written = 0;
  if (!WriteFile(writing, &port, sizeof port, &written, nullptr)) common::fail("write to a pipe");
  return reader;
}

std::uint16_t port_in(sdk::Handle pipe) {
  std::uint16_t port = 0;
  DWORD size = 0;
  if (!ReadFile(native(pipe), &port, sizeof port, &size, nullptr)) common::fail("read from a pipe");
  return port;
}

}  // namespace mitibench::app
