#include "trial/client.h"

#include <fmt/format.h>

#include <system_error>

#include "os/process/interrupt.h"
#include "os/process/process.h"
#include "os/system.h"
#include "text/unicode.h"
#include "text/units.h"

namespace mitibench::trial {
namespace {

os::Deadline after(double duration_ns) {
  return os::Deadline::clock::now() +
         std::chrono::nanoseconds(static_cast<std::int64_t>(duration_ns));
}

Reply await_reply(os::Child& worker, double timeout_ns) {
  constexpr double kTimeToExitNs = 10e9;
  const os::Deadline deadline = after(timeout_ns);
  const auto line = worker.receive(deadline);
  const bool late = !line && os::Deadline::clock::now() >= deadline;
  const auto end = worker.wait(after(late ? 0 : kTimeToExitNs));
  if (!end) {
    Reply reply =
        refused({model::Status::failed,
                 late ? fmt::format("timed out after {}", text::format_duration(timeout_ns))
                      : "the worker hung as it ended"});
    reply.hung = true;
    return reply;
  }
  Reply reply =
      line ? decode_reply(*line) : refused({model::Status::failed, "the worker exited early"});
  // A crash on the way out casts doubt on the figure too.
  if (!end->empty() && (!line || reply.ok()))
    return refused({model::Status::failed, "the worker " + *end});
  return reply;
}

Reply ask_new_worker(Request& request, double timeout_ns) {
  try {
    os::Child worker(os::Child::Role::worker, request.handles, {kBenchmarkSettings, kHeldSettings});
    request.handles = worker.handles();
    worker.send(encode(request));
    Reply reply = await_reply(worker, timeout_ns);
    reply.output = worker.output();
    return reply;
  } catch (const std::system_error& error) {
    return refused({model::Status::failed, error.what()});
  }
}

}  // namespace

Reply ask_worker(Request request, double timeout_ns) {
  os::throw_if_interrupted();
  if (request.work_folder.empty()) return ask_new_worker(request, timeout_ns);
  static std::uint64_t folders_made = 0;
  // The name is new, because Windows may take a while to remove the last one.
  const auto folder = text::to_path(request.work_folder) / std::to_string(++folders_made);
  std::error_code error;
  std::filesystem::create_directory(folder, error);
  if (error)
    return refused(
        {model::Status::skipped, "the scratch folder cannot be written: " + error.message()});
  request.work_folder = text::to_utf8(folder);
  Reply reply = ask_new_worker(request, timeout_ns);
  std::filesystem::remove_all(folder, error);
  return reply;
}

}  // namespace mitibench::trial
