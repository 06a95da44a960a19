#include <algorithm>

#include "cli/commands.h"
#include "cli/measuring.h"
#include "cli/output.h"
#include "os/process/interrupt.h"
#include "run/plugin_check.h"
#include "text/error.h"
#include "text/unicode.h"

namespace mitibench::cli {

int check_plugin_command(const CheckPluginOptions& options) {
  os::catch_interrupts();
  const auto file = text::to_path(options.file);
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) {
    const std::string why = error ? ": " + error.message() : " is not a file";
    throw text::InputError(options.file + why + "; name the plugin's .so or .dll");
  }
  const std::vector<run::Check> checks =
      run::check_plugin(file, load_plugins({}).workloads, std::filesystem::current_path());
  const bool good = std::ranges::count(checks, model::Status::failed, &run::Check::status) == 0;

  text::Json json;
  json["format"] = "mitibench-plugin-check/1";
  report::Table table{{{"Workload"}, {"Status"}, {"Finding"}}};
  for (const run::Check& check : checks) {
    text::Json& entry = json["checks"].emplace_back();
    entry["workload"] = text::null_if_empty(check.workload);
    entry["status"] = model::to_text(check.status);
    entry["finding"] = check.finding;
    table.rows.push_back(
        {check.workload, std::string(model::to_text(check.status)), check.finding});
  }
  report::TextPage page = new_page();
  const bool ran = std::ranges::count(checks, model::Status::ok, &run::Check::status) > 0;
  const char* passed = ran ? ": nothing wrong was found" : " loads, but none of it could be run";
  page.heading(text::to_utf8(file.filename()) + (good ? passed : " has problems"));
  page.table(table);
  options.json ? print(json) : print(page);
  return good ? kDone : kFailed;
}

}  // namespace mitibench::cli
