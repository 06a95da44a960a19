// Shared by this folder's Windows files.
#pragma once

#include <windows.h>

#include <string>
#include <system_error>

#include "os/handle.h"

namespace mitibench::os {

inline HANDLE native(RawHandle handle) {
  return reinterpret_cast<HANDLE>(handle);  // NOLINT(performance-no-int-to-ptr)
}

inline HANDLE native(const Handle& handle) {
  return native(handle.get());
}

/// Takes ownership. Both NULL and INVALID_HANDLE_VALUE give an empty Handle.
inline Handle own(HANDLE handle) {
  return handle == nullptr ? Handle() : Handle(reinterpret_cast<RawHandle>(handle));
}

[[noreturn]] inline void throw_last_error(const std::string& action) {
  throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), action);
}

/// A function of one of Windows' own libraries, or nullptr if this version lacks it. A library that
/// is loaded only here adds nothing to the start of each worker.
template <typename Function>
Function* exported(const wchar_t* library, const char* name) {
  const HMODULE module = LoadLibraryExW(library, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  if (module == nullptr) return nullptr;
  // Casting through void(*)() avoids the warning about incompatible function types.
  return reinterpret_cast<Function*>(reinterpret_cast<void (*)()>(GetProcAddress(module, name)));
}

/// Adds what a job's processes used to the own part of read_activity().
void count_as_own(HANDLE ended_job);

/// Set once the program is interrupted.
HANDLE interrupt_event();

}  // namespace mitibench::os
