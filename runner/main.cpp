#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "cli/options.h"
#include "cli/output.h"
#include "os/console.h"
#include "os/process/interrupt.h"
#include "os/process/process.h"
#include "os/process/shell.h"
#include "os/scratch_folder.h"
#include "os/system.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "trial/worker_main.h"

namespace mitibench {
namespace {

constexpr const char* kOutOfMemory =
    "out of memory; name fewer results, close other programs, or raise this program's limit";

/// Memory can also run out where no exception may pass, as in the destructor of a JSON value.
[[noreturn]] void terminate_with_cause() {
  try {
    if (const std::exception_ptr error = std::current_exception()) std::rethrow_exception(error);
  } catch (const std::bad_alloc&) {
    std::fprintf(stderr, "mitibench: %s\n", kOutOfMemory);
    std::_Exit(cli::kFailed);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "mitibench: internal error: %s\n", error.what());
  }
  std::abort();
}

int give_up(const std::exception& error, cli::ExitStatus status, bool as_json) {
  std::string text;
  for (const std::string& line : text::split(error.what(), '\n'))
    text += text::printable(line) + '\n';
  os::print(os::Stream::err, "mitibench: " + os::with_program_word(text));
  if (!as_json) return status;
  text::Json json;
  json["format"] = "mitibench-error/1";
  json["error"] = error.what();
  try {
    cli::print(json);
  } catch (const std::system_error&) {
    return status;  // stdout may be the very thing that failed
  }
  return status;
}

int run_arguments(const std::vector<std::string>& arguments) {
  std::set_terminate(terminate_with_cause);
  // What follows "--" belongs to the user's program.
  const bool json = std::count(arguments.begin(), std::ranges::find(arguments, "--"), "--json") > 0;
  try {
    const cli::Command command = cli::parse_arguments(arguments);
    if (!command) return cli::kDone;
    os::require_enough_files();
    return command();
  } catch (const text::InputError& error) {
    return give_up(error, cli::kBadInput, json);
  } catch (const os::Interrupted& error) {
    return give_up(error, cli::kInterrupted, json);
  } catch (const std::bad_alloc&) {
    return give_up(std::runtime_error(kOutOfMemory), cli::kFailed, json);
  } catch (const std::exception& error) {
    return give_up(error, cli::kFailed, json);
  }
}

int program_main(const std::vector<std::string>& arguments) {
  if (arguments.size() == 1 && arguments[0] == os::kChildArgument) return trial::worker_main();
  if (arguments.size() == 3 && arguments[0] == os::kJanitorArgument)
    return os::janitor_main(arguments[1], arguments[2]);
  if (!arguments.empty() || !os::owns_console()) return run_arguments(arguments);
  const int status = run_arguments({"guide"});
  if (status == cli::kInterrupted) return status;
  os::print(os::Stream::err, "\nPress a key to close this window.\n");
  os::wait_for_key();
  return status;
}

}  // namespace
}  // namespace mitibench

int main(int argc, char** argv) {
  return mitibench::program_main(mitibench::os::start_program(argc, argv));
}
