#include "os/secrets.h"

#include "os/console.h"
#include "os/native_windows.h"
#include "text/unicode.h"

#include <cstdlib>

namespace mitibench::os {

std::string environment_variable(const std::string& name) {
  const wchar_t* value = _wgetenv(text::widen(name).c_str());
  return value != nullptr ? text::narrow(value) : "";
}

std::string ask_unseen(const std::string& prompt) {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  DWORD mode = 0;
  if (GetConsoleMode(input, &mode) == 0) return "";
  SetConsoleMode(input, mode & ~DWORD{ENABLE_ECHO_INPUT});
  print(Stream::err, prompt);
  std::wstring answer(8192, L'\0');
  DWORD size = 0;
  ReadConsoleW(input, answer.data(), static_cast<DWORD>(answer.size()), &size, nullptr);
  SetConsoleMode(input, mode);
  print(Stream::err, "\n");
  answer.resize(size);
  return text::narrow(answer.substr(0, answer.find_first_of(L"\r\n")));
}

}  // namespace mitibench::os
