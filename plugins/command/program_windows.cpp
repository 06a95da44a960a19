#include "common/native_windows.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "common/policy.h"
#include "common/startup_windows.h"
#include "program.h"

namespace mitibench::command {
namespace {

std::wstring wide(const std::string& text) {
  return std::filesystem::path(std::u8string(text.begin(), text.end())).wstring();
}

/// The word as CommandLineToArgvW will read it back: backslashes count only before a quote.
std::wstring quoted(const std::wstring& word) {
  if (!word.empty() && word.find_first_of(L" \t\n\v\"") == std::wstring::npos) return word;
  std::wstring text = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t c : word) {
    if (c == L'"') text.append(backslashes + 1, L'\\');
    backslashes = c == L'\\' ? backslashes + 1 : 0;
    text += c;
  }
  return text.append(backslashes, L'\\') + L'"';
}

std::wstring locate(const std::wstring& name, const char* parameter) {
  std::wstring path(32768, L'\0');
  const auto capacity = static_cast<DWORD>(path.size());
  std::wstring folders(path.size(), L'\0');
  folders.resize(GetEnvironmentVariableW(L"PATH", folders.data(), capacity));
  path.resize(SearchPathW((L".;" + folders).c_str(), name.c_str(), L".exe", capacity, path.data(),
                          nullptr));
  if (path.empty()) fail_as_missing(parameter);
  DWORD kind = 0;
  if (!GetBinaryTypeW(path.c_str(), &kind)) {
    // Windows would hand a batch file to cmd.exe, which reads the arguments as commands.
    const std::wstring extension = std::filesystem::path(path).extension();
    if (_wcsicmp(extension.c_str(), L".exe") != 0) {
      throw std::runtime_error(title_of(parameter) +
                               " is not a program; for a batch file use [cmd, /c, FILE]");
    }
  }
  return path;
}

double in_ns(const FILETIME& time) {
  return 100 * (static_cast<double>(time.dwHighDateTime) * 0x1p32 + time.dwLowDateTime);
}

/// The usage of a process and of all that it started, which share its job.
Usage usage_of(HANDLE process, HANDLE job) {
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION all{};
  FILETIME created{};
  FILETIME ended{};
  FILETIME system{};
  FILETIME user{};
  if (!QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &all, sizeof all,
                                 nullptr) ||
      !GetProcessTimes(process, &created, &ended, &system, &user))
    common::fail("read the command's CPU time");
  // Wine keeps no totals for a job.
  Usage usage{std::max(100 * static_cast<double>(all.TotalUserTime.QuadPart), in_ns(user)),
              std::max(100 * static_cast<double>(all.TotalKernelTime.QuadPart), in_ns(system))};
  // Every real process has faults, so 0 means that they were not counted.
  if (all.TotalPageFaultCount > 0) usage.page_faults = all.TotalPageFaultCount;
  return usage;
}

Exit exit_of(HANDLE process, HANDLE job) {
  DWORD status = 0;
  if (!GetExitCodeProcess(process, &status)) common::fail("wait for the command");
  return {status == 0 ? "" : "exited with status " + std::to_string(status),
          usage_of(process, job)};
}

/// A pipe from one of the program's streams. This process keeps both ends, so it never ends.
class CapturedStream {
 public:
  explicit CapturedStream(std::string& text) : text_(text) {
    HANDLE read = nullptr;
    HANDLE write = nullptr;
    if (!CreatePipe(&read, &write, nullptr, kPipeBytes)) common::fail("create a pipe");
    read_ = common::own(read, "create a pipe");
    write_ = common::own(write, "create a pipe");
  }

  [[nodiscard]] HANDLE writing_end() const { return common::native(write_); }

  /// Reads what is waiting.
  void collect() {
    DWORD size = 0;
    if (!PeekNamedPipe(common::native(read_), nullptr, 0, nullptr, &size, nullptr) || size == 0)
      return;
    std::string buffer(size, '\0');
    if (!ReadFile(common::native(read_), buffer.data(), size, &size, nullptr))
      common::fail("read the command's output");
    if (text_.size() <= Output::kMostBytes) text_.append(buffer.data(), size);
  }

 private:
  static constexpr DWORD kPipeBytes = 1 << 20;

  std::string& text_;
  common::OwnedHandle read_;
  common::OwnedHandle write_;
};

/// A new process is given the switches as it is created, and they are read back before it runs.
class Created final : public Program {
 public:
  Created(const sdk::Host& host, const char* name)
      : action_("start " + title_of(name)), file_(locate(wide(host.text(name)), name)) {
    for (const std::string& word : host.words(name))
      line_ += (line_.empty() ? L"" : L" ") + quoted(wide(word));
    startup_.info().dwFlags = STARTF_USESTDHANDLES;
    if (startup_.switches() == 0) return;
    host.warn(
        "own_process_only",
        "Windows may not pass per-process mitigations on to programs that the command starts.",
        "Name the program that does the work, not one that starts it.");
    if ((startup_.switches() & common::kOwnSecurityDomain) == 0) return;
    host.warn(
        "stibp_only",
        "Windows lets a new program be given only half of indirect_branch: isolation from the "
        "other thread of its core (STIBP).",
        "Its figure may lack the cost of the other half, which switch.process shows.");
  }
  Created(const Created&) = delete;
  Created& operator=(const Created&) = delete;
  ~Created() override { kill_now(); }

  void start(Output* output) override {
    streams_.clear();
    if (output != nullptr) {
      streams_.emplace_back(output->standard);
      streams_.emplace_back(output->errors);
    }
    STARTUPINFOW& info = startup_.info();
    info.hStdInput = inheritable(GetStdHandle(STD_INPUT_HANDLE));
    info.hStdOutput =
        inheritable(streams_.empty() ? GetStdHandle(STD_OUTPUT_HANDLE) : streams_[0].writing_end());
    info.hStdError =
        inheritable(streams_.empty() ? GetStdHandle(STD_ERROR_HANDLE) : streams_[1].writing_end());
    std::wstring line = line_;
    PROCESS_INFORMATION created{};
    if (!CreateProcessW(file_.c_str(), line.data(), nullptr, nullptr, TRUE,
                        CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr, &info,
                        &created)) {
      common::fail(action_.c_str());
    }
    process_ = common::own(created.hProcess, action_.c_str());
    const auto thread = common::own(created.hThread, action_.c_str());
    if (!startup_.was_given_to(created.hProcess)) {
      kill_now();
      throw sdk::Unsupported("Windows did not give the command this variant's mitigations");
    }
    job_ = common::own(CreateJobObjectW(nullptr, nullptr), action_.c_str());
    if (!AssignProcessToJobObject(common::native(job_), created.hProcess))
      common::fail(action_.c_str());
    common::decline_throttling(created.hProcess);
    ResumeThread(created.hThread);
  }

  std::optional<Exit> wait(Clock::time_point deadline) override {
    // An anonymous pipe cannot be waited for, so it is emptied at short intervals.
    const std::int64_t longest_ms = streams_.empty() ? 3'600'000 : 20;
    HANDLE process = common::native(process_.value());
    for (;;) {
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
      const auto wait_ms =
          static_cast<DWORD>(std::clamp<std::int64_t>(left.count(), 0, longest_ms));
      const bool ended = WaitForSingleObject(process, wait_ms) != WAIT_TIMEOUT;
      for (CapturedStream& stream : streams_) stream.collect();
      if (ended) {
        Exit exit = exit_of(process, common::native(job_));
        process_.reset();
        return exit;
      }
      if (wait_ms == 0) return std::nullopt;
    }
  }

  Totals totals() override {
    const Usage usage = usage_of(common::native(process_.value()), common::native(job_));
    return {usage.user_ns + usage.system_ns};
  }

  /// Windows has no way to ask a console program to end without asking this process too.
  void stop(Clock::duration /*grace*/) override { kill_now(); }

 private:
  static HANDLE inheritable(HANDLE handle) {
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
  }

  void kill_now() {
    if (process_ && TerminateProcess(common::native(*process_), 1))
      WaitForSingleObject(common::native(*process_), INFINITE);
    process_.reset();
  }

  std::string action_;
  std::wstring file_;
  std::wstring line_;
  common::Startup startup_;
  std::vector<CapturedStream> streams_;
  common::OwnedHandle job_;
  std::optional<common::OwnedHandle> process_;  ///< while it has not been waited for
};

}  // namespace

std::unique_ptr<Program> find_program(const sdk::Host& host, const char* name) {
  return std::make_unique<Created>(host, name);
}

void set_variable(const std::string& name, const std::string& value) {
  if (!SetEnvironmentVariableW(wide(name).c_str(), wide(value).c_str()))
    common::fail("set a variable of env");
}

bool has_variable(const std::string& name) {
  return GetEnvironmentVariableW(wide(name).c_str(), nullptr, 0) > 0;
}

/// A process's mask covers one processor group.
bool can_keep_programs_on(const std::vector<int>& /*cpus*/) {
  return GetActiveProcessorGroupCount() == 1;
}

void keep_programs_on(const std::vector<int>& cpus) {
  DWORD_PTR mask = 0;
  for (const int cpu : cpus) mask |= DWORD_PTR{1} << cpu;
  if (!SetProcessAffinityMask(GetCurrentProcess(), mask))
    common::fail("choose the CPUs of a command");
}

std::optional<double> machine_busy_ns() {
  FILETIME idle{};
  FILETIME kernel{};
  FILETIME user{};
  if (!GetSystemTimes(&idle, &kernel, &user)) return std::nullopt;
  return in_ns(kernel) + in_ns(user) - in_ns(idle);
}

}  // namespace mitibench::command
