#include "os/process/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <thread>

#include "os/files.h"
#include "os/native_windows.h"
#include "os/process/interrupt.h"
#include "os/process/process_lines.h"
#include "os/refusals.h"
#include "os/system.h"
#include "text/unicode.h"

namespace mitibench::os {
namespace {

struct Pipe {
  Handle read;
  Handle write;
};

Pipe make_pipe() {
  HANDLE read = nullptr;
  HANDLE write = nullptr;
  if (!CreatePipe(&read, &write, nullptr, 65536)) throw_last_error("cannot create a pipe");
  return {own(read), own(write)};
}

HANDLE copy_into(HANDLE process, HANDLE handle, bool inheritable) {
  HANDLE copy = nullptr;
  if (!DuplicateHandle(GetCurrentProcess(), handle, process, &copy, 0, inheritable,
                       DUPLICATE_SAME_ACCESS)) {
    throw_last_error("cannot share a handle with a worker");
  }
  return copy;
}

Handle copy(HANDLE handle, bool inheritable) {
  return own(copy_into(GetCurrentProcess(), handle, inheritable));
}

/// Waits for bytes from the pipe. Returns nothing once it has ended.
std::optional<std::string> read_some(const Handle& pipe) {
  std::array<char, 16384> buffer;  // NOLINT(*-member-init)
  DWORD size = 0;
  if (!ReadFile(native(pipe), buffer.data(), buffer.size(), &size, nullptr)) return std::nullopt;
  return std::string(buffer.data(), size);
}

/// Returns whether `object` was signalled before the deadline.
bool wait_for(const Handle& object, Deadline deadline) {
  const std::array objects{interrupt_event(), native(object)};
  for (;;) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - Deadline::clock::now());
    const DWORD woken = WaitForMultipleObjects(
        objects.size(), objects.data(), FALSE,
        static_cast<DWORD>(std::clamp<std::int64_t>(left.count(), 0, INFINITE - 1)));
    if (woken == WAIT_OBJECT_0) throw Interrupted();
    if (woken == WAIT_FAILED) throw_last_error("cannot wait for a worker");
    // A timeout can come up to a tick early.
    if (woken != WAIT_TIMEOUT || Deadline::clock::now() >= deadline) return woken != WAIT_TIMEOUT;
  }
}

Handle make_job() {
  Handle job = own(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (!job || !SetInformationJobObject(native(job), JobObjectExtendedLimitInformation, &limits,
                                       sizeof limits)) {
    throw_last_error("cannot create a job object");
  }
  return job;
}

/// An environment block. Its last terminator is the string's own.
std::wstring environment_with(const Renaming& renaming) {
  const std::wstring prefix = text::widen(renaming.prefix);
  std::wstring block;
  wchar_t* ours = GetEnvironmentStringsW();
  for (const wchar_t* entry = ours; *entry != L'\0'; entry += wcslen(entry) + 1) {
    const bool renamed = _wcsnicmp(entry, prefix.c_str(), prefix.size()) == 0;
    block += renamed ? text::widen(renaming.new_prefix) + (entry + prefix.size()) : entry;
    block += L'\0';
  }
  FreeEnvironmentStringsW(ours);
  return block;
}

/// Starts this program with these standard streams, and no other handle of ours. It is in the job
/// from its first moment, so it cannot be left behind half started.
Handle start(HANDLE job, HANDLE input, HANDLE output, HANDLE error, std::wstring environment) {
  const std::array owned{copy(input, true), copy(output, true), copy(error, true)};
  std::array streams{native(owned[0]), native(owned[1]), native(owned[2])};
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
  std::vector<std::byte> storage(size);
  STARTUPINFOEXW startup{};
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = streams[0];
  startup.StartupInfo.hStdOutput = streams[1];
  startup.StartupInfo.hStdError = streams[2];
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
  InitializeProcThreadAttributeList(startup.lpAttributeList, 2, 0, &size);
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            streams.data(), sizeof streams, nullptr, nullptr);
  constexpr DWORD_PTR kJobList = 0x2000D;  // PROC_THREAD_ATTRIBUTE_JOB_LIST, from Windows 10
  if (!UpdateProcThreadAttribute(startup.lpAttributeList, 0, kJobList, &job, sizeof job, nullptr,
                                 nullptr)) {
    throw_last_error("cannot put a worker in a job object");
  }

  std::wstring command = L"mitibench " + text::widen(kChildArgument);
  PROCESS_INFORMATION process{};
  BOOL started = FALSE;
  // Without its preloader, Wine now and then fails to start a process, before our code runs.
  for (int attempt = 0; attempt < 3; ++attempt) {
    // In its own process group the child gets no Ctrl-C, so the parent alone handles that.
    started = CreateProcessW(
        executable().c_str(), command.data(), nullptr, nullptr, TRUE,
        EXTENDED_STARTUPINFO_PRESENT | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT,
        environment.data(), nullptr, &startup.StartupInfo, &process);
    if (started || GetLastError() != ERROR_INTERNAL_ERROR) break;
  }
  const DWORD failure = GetLastError();
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  SetLastError(failure);
  if (!started && failure == kBlockedByPolicy)
    throw_last_error(std::string("cannot start a worker: ") + kBlockedReason);
  if (!started) throw_last_error("cannot start a worker");
  CloseHandle(process.hThread);
  return own(process.hProcess);
}

LONG WINAPI end_without_dialog(EXCEPTION_POINTERS* crash) {
  TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
  return EXCEPTION_EXECUTE_HANDLER;
}

/// Ctrl-Break reaches every process of the console, but only the parent is to act on it.
BOOL WINAPI ignore_break(DWORD kind) {
  return kind == CTRL_BREAK_EVENT;
}

/// Windows slows a process whose window is in the background, unless the process declines.
void decline_power_throttling() {
  // PROCESS_POWER_THROTTLING_STATE: version 1, control the execution speed, throttling off.
  std::array<ULONG, 3> state{1, 1, 0};
  constexpr int kProcessPowerThrottling = 4;
  SetProcessInformation(GetCurrentProcess(),
                        static_cast<PROCESS_INFORMATION_CLASS>(kProcessPowerThrottling),
                        state.data(), sizeof state);
}

}  // namespace

struct Child::Native {
  Handle job = make_job();
  Handle process;
  std::vector<RawHandle> handles;
  Handle requests;

  // Anonymous pipes cannot be waited for, so a thread reads each.
  std::mutex mutex;
  Received received;
  std::atomic<bool> replies_ended = false;
  Handle reply_arrived = own(CreateEventW(nullptr, FALSE, FALSE, nullptr));
  std::vector<std::jthread> readers;

  void read_replies(const Handle& pipe) {
    while (const auto text = read_some(pipe)) {
      const std::scoped_lock lock(mutex);
      received.replies += *text;
      SetEvent(native(reply_arrived));
    }
    replies_ended = true;
    SetEvent(native(reply_arrived));
  }

  void read_output(const Handle& pipe) {
    while (const auto text = read_some(pipe)) {
      const std::scoped_lock lock(mutex);
      received.add_output(*text);
    }
  }

  /// Ends the child and all that it started, which lets the readers finish.
  void stop() {
    TerminateJobObject(native(job), 1);
    WaitForSingleObject(native(process), INFINITE);
    readers.clear();
  }
};

Child::Child(Role role, const std::vector<RawHandle>& shared, const Renaming& renaming)
    : native_(new Native) {
  Pipe requests = make_pipe();
  Pipe replies = make_pipe();
  Pipe output = role == Role::worker ? make_pipe() : Pipe();
  Native* self = native_.get();
  self->process = start(native(self->job), native(requests.read), native(replies.write),
                        output.write ? native(output.write) : GetStdHandle(STD_ERROR_HANDLE),
                        environment_with(renaming));
  self->requests = std::move(requests.write);
  for (const RawHandle handle : shared) {
    self->handles.push_back(
        reinterpret_cast<RawHandle>(copy_into(native(self->process), native(handle), false)));
  }
  self->readers.emplace_back([self, pipe = std::move(replies.read)] { self->read_replies(pipe); });
  if (output.read) {
    self->readers.emplace_back([self, pipe = std::move(output.read)] { self->read_output(pipe); });
  }
}

Child::~Child() {
  native_->stop();
  count_as_own(native(native_->job));
}

const std::vector<RawHandle>& Child::handles() const {
  return native_->handles;
}

void Child::send(const std::string& line) {
  write_all(native_->requests.get(), line + '\n');  // a child that has gone is found by receive()
}

std::optional<std::string> Child::receive(Deadline deadline) {
  for (bool waiting = true;; waiting = wait_for(native_->reply_arrived, deadline)) {
    const bool ended = native_->replies_ended;
    const std::scoped_lock lock(native_->mutex);
    auto line = native_->received.take_line();
    if (line || ended || !waiting) return line;
  }
}

std::optional<std::string> Child::wait(Deadline deadline) {
  if (!wait_for(native_->process, deadline)) return std::nullopt;
  native_->stop();
  DWORD status = 0;
  GetExitCodeProcess(native(native_->process), &status);
  if (status >= 0x80000000) return fmt::format("crashed (exception 0x{:08X})", status);
  return status == 0 ? "" : fmt::format("exited with status {}", status);
}

std::string Child::output() const {
  const std::scoped_lock lock(native_->mutex);
  return native_->received.output;
}

Parent::Parent()
    : from_(copy(GetStdHandle(STD_INPUT_HANDLE), false)),
      to_(copy(GetStdHandle(STD_OUTPUT_HANDLE), false)) {
  // The C runtime closes the old handles and makes the new ones the process's standard handles.
  const int empty = _open("NUL", _O_RDONLY);
  _dup2(empty, 0);
  _close(empty);
  _dup2(2, 1);
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  SetUnhandledExceptionFilter(end_without_dialog);
  SetConsoleCtrlHandler(ignore_break, TRUE);
  decline_power_throttling();

  while (const auto text = read_some(from_)) {
    request_ += *text;
    if (request_.ends_with('\n')) return;
  }
  request_.clear();
}

void Parent::reply(const std::string& line) {
  write_all(to_.get(), line + '\n');
}

}  // namespace mitibench::os
