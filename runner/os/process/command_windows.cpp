#include "os/process/command.h"

#include <fmt/format.h>

#include "os/files.h"
#include "os/native_windows.h"
#include "os/refusals.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::os {
namespace {

/// The word as CommandLineToArgvW will read it back.
std::string as_argument(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string::npos) return word;
  std::string text;
  const auto double_backslashes = [&] {
    text.append(text.size() - (text.find_last_not_of('\\') + 1), '\\');
  };
  for (const char c : word) {
    if (c == '"') double_backslashes();
    text += c == '"' ? "\\\"" : std::string(1, c);
  }
  double_backslashes();
  return '"' + text + '"';
}

/// When Windows ends a process, the exit code is an NTSTATUS: 0xC0000005 for a bad access,
/// 0xE06D7363 for an uncaught C++ exception, 0x40010004 at shutdown. Programs choose small numbers,
/// negative ones included. Any other code counts as a death, which is the safer mistake.
CommandResult result_from(DWORD code) {
  using Kind = CommandResult::Kind;
  if (code == STATUS_CONTROL_C_EXIT) return {.kind = Kind::died, .reason = "Interrupt"};
  if (code >= 0x40000000 && code < 0xFFFF0000)
    return {.kind = Kind::died, .reason = fmt::format("exception 0x{:08X}", code)};
  return {.status = static_cast<int>(code)};
}

}  // namespace

CommandResult run_program(const std::vector<std::string>& argv,
                          const std::filesystem::path& folder) {
  if (const std::string reason = why_unsafe_batch(argv); !reason.empty())
    return {.kind = CommandResult::Kind::not_started, .reason = reason};
  std::vector<std::string> arguments;
  arguments.reserve(argv.size());
  for (const std::string& word : argv) arguments.push_back(as_argument(word));
  // Windows looks for the program from our own working folder, not from the child's.
  std::error_code ignored;
  if (const auto beside = folder / text::to_path(argv.at(0));
      std::filesystem::is_regular_file(beside, ignored)) {
    arguments[0] = as_argument(text::to_utf8(beside));
  }
  std::wstring line = text::widen(text::join(arguments, " "));
  STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
  startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  startup.hStdOutput = startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  PROCESS_INFORMATION created{};
  if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, folder.c_str(),
                      &startup, &created)) {
    const std::error_code error = last_error();
    return {.kind = CommandResult::Kind::not_started,
            .reason = why_not_started(error.value(), error.message())};
  }
  const Handle process = own(created.hProcess);
  CloseHandle(created.hThread);
  WaitForSingleObject(created.hProcess, INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(created.hProcess, &status);
  return result_from(status);
}

}  // namespace mitibench::os
