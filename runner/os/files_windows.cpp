#include "os/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "os/native_windows.h"
#include "os/refusals.h"
#include "text/files.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::os {
namespace {

constexpr const char* kScratchPrefix = "mitibench-scratch-";

/// A power cut leaves scratch files behind. One that is in use cannot be opened without sharing.
void remove_abandoned_scratch(const std::filesystem::path& folder) {
  const std::string pattern = std::string(kScratchPrefix) + "????????.tmp";
  for (const auto& file : text::files_in(folder, ".tmp")) {
    if (!text::matches_glob(text::to_utf8(file.filename()), pattern)) continue;
    own(CreateFileW(file.c_str(), GENERIC_READ | DELETE, 0, nullptr, OPEN_EXISTING,
                    FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  }
}

}  // namespace

void close_handle(RawHandle handle) {
  CloseHandle(native(handle));
}

bool write_all(RawHandle handle, std::string_view bytes) {
  while (!bytes.empty()) {
    DWORD written = 0;
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 20));
    if (!WriteFile(native(handle), bytes.data(), size, &written, nullptr)) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

Handle create_new(const std::filesystem::path& file) {
  Handle handle = own(CreateFileW(file.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr, CREATE_NEW,
                                  FILE_ATTRIBUTE_NORMAL, nullptr));
  if (!handle) throw_last_error("cannot create " + text::to_utf8(file));
  return handle;
}

Handle try_create_holding(const std::filesystem::path& /*file*/, std::string_view /*start*/) {
  return {};
}

void sync(const Handle& file) {
  if (!FlushFileBuffers(native(file))) throw_last_error("cannot flush a file to disk");
}

void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to) {
  const auto move = [&]() -> std::uint32_t {
    constexpr DWORD kFlags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    return MoveFileExW(from.c_str(), to.c_str(), kFlags) ? 0 : GetLastError();
  };
  if (const std::uint32_t error = retry_while_held(move, [] { Sleep(50); }); error != 0) {
    SetLastError(error);
    throw_last_error("cannot write " + text::to_utf8(to));
  }
}

std::filesystem::path final_path(const std::filesystem::path& name) {
  const auto path = std::filesystem::absolute(name);
  const Handle handle =
      own(CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                      nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  std::wstring found(32768, L'\0');
  found.resize(handle ? GetFinalPathNameByHandleW(native(handle), found.data(),
                                                  static_cast<DWORD>(found.size()), 0)
                      : 0);
  // The standard library does not understand the prefixes that Windows puts on these paths.
  if (found.starts_with(LR"(\\?\UNC\)")) return L'\\' + found.substr(7);
  if (!found.empty()) return found.substr(4);
  return path.has_relative_path() ? final_path(path.parent_path()) / path.filename() : path;
}

bool is_same_path(const std::filesystem::path& a, const std::filesystem::path& b) {
  return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_EQUAL;
}

bool is_stream(const std::filesystem::path& name) {
  // Windows gives NUL, CON and pipes a full name in the namespace of devices.
  std::wstring full(32768, L'\0');
  GetFullPathNameW(name.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr);
  return full.starts_with(LR"(\\.\)") && full.find(L':') == std::wstring::npos;
}

Handle open_stream(const std::filesystem::path& name) {
  Handle handle = own(CreateFileW(name.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                  nullptr, OPEN_EXISTING, 0, nullptr));
  if (!handle) throw_last_error("cannot write " + text::to_utf8(name));
  return handle;
}

Handle create_scratch(const std::filesystem::path& folder) {
  remove_abandoned_scratch(folder);
  const auto file = folder / fmt::format("{}{:08x}.tmp", kScratchPrefix, std::random_device()());
  // One cached handle would make Windows keep its cache coherent on every unbuffered I/O.
  Handle handle = own(CreateFileW(
      file.c_str(), GENERIC_READ | GENERIC_WRITE,
      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, CREATE_NEW,
      FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_NO_BUFFERING | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED,
      nullptr));
  if (!handle) throw_last_error("cannot create a file in " + text::to_utf8(folder));
  return handle;
}

Handle try_lock_machine() {
  // The object's existence is the lock. Another user's shows as a denial of access.
  HANDLE mutex = CreateMutexW(nullptr, FALSE, L"Global\\mitibench-measuring");
  const DWORD error = GetLastError();
  Handle lock = own(mutex);
  if (error == ERROR_ALREADY_EXISTS || error == ERROR_ACCESS_DENIED) return {};
  if (!lock) throw_last_error("cannot check for another run");
  return lock;
}

}  // namespace mitibench::os
