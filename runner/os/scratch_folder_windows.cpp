#include "os/scratch_folder.h"

#include <fmt/format.h>

#include "os/native_windows.h"
#include "os/system.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::os {

// It has no console, so it outlives Ctrl-C and the closing of the window.
Janitor::Janitor(const std::filesystem::path& folder) {
  std::wstring command = text::widen(fmt::format(R"(mitibench {} {} "{}")", kJanitorArgument,
                                                 GetCurrentProcessId(), text::to_utf8(folder)));
  STARTUPINFOW startup{.cb = sizeof startup};
  PROCESS_INFORMATION created{};
  if (!CreateProcessW(executable().c_str(), command.data(), nullptr, nullptr, FALSE,
                      DETACHED_PROCESS, nullptr, folder.root_path().c_str(), &startup, &created))
    throw_last_error("cannot start a process");
  CloseHandle(created.hThread);
  process_ = reinterpret_cast<RawHandle>(created.hProcess);
}

Janitor::~Janitor() {
  if (TerminateProcess(native(process_), 0)) WaitForSingleObject(native(process_), INFINITE);
  close_handle(process_);
}

int janitor_main(const std::string& parent_id, const std::string& folder) {
  const auto id = text::parse_integer(parent_id);
  if (!id || !ScratchFolder::is_named_so(text::to_path(folder))) return 1;
  if (const Handle parent = own(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(*id))))
    WaitForSingleObject(native(parent), INFINITE);
  // A worker that has yet to die, or a virus scanner, may still hold a file.
  for (int tries = 0; tries < 50; ++tries) {
    std::error_code error;
    std::filesystem::remove_all(text::to_path(folder), error);
    if (!error) return 0;
    Sleep(200);
  }
  return 1;
}

Handle try_lock_file(const std::filesystem::path& file) {
  return own(CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                         FILE_ATTRIBUTE_NORMAL, nullptr));
}

}  // namespace mitibench::os
