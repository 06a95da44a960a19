#include "cli/runs_output.h"

#include "cli/options.h"
#include "cli/output.h"
#include "figures/validity.h"
#include "os/process/shell.h"
#include "report/json/run.h"
#include "report/terminal/baseline.h"
#include "report/terminal/first_screen.h"
#include "report/terminal/run.h"
#include "text/strings.h"

namespace mitibench::cli {
namespace {

/// The runs' labels as they must be typed. It is empty unless there are several.
std::string several_labels(const std::vector<model::Run>& runs) {
  std::vector<std::string> labels;
  for (const model::Run& run : runs) {
    const std::string word = os::shell_word(run.label);
    if (!run.label.empty() && std::ranges::count(labels, word) == 0) labels.push_back(word);
  }
  return labels.size() > 1 ? text::join(labels, " ") : "";
}

std::vector<report::NextStep> next_steps(const model::Run& run, const std::string& labels,
                                         const std::string& results) {
  const std::string program = os::program_word();
  const auto folder_flag = [&](const std::string& flag) {
    return results == kDefaultResults ? "" : ' ' + flag + ' ' + os::shell_word(results);
  };
  if (run.imported && !labels.empty()) {
    return {{"Compare",
             "Compare the sides:",
             {program + " compare " + labels + folder_flag("--results")}}};
  }
  if (run.imported) {
    return {{"Compare",
             "Import the other side too, then compare them:",
             {program + " compare " + os::shell_word(run.label.empty() ? run.file : run.label) +
              " OTHER" + folder_flag("--results")}}};
  }
  std::vector<report::NextStep> steps;
  if (run.priced && !run.state.actions.empty())
    steps.push_back({"Protect", text::join(run.state.actions, " "), {}});
  const bool has_command = std::ranges::count(run.cases, "command", &model::Case::workload) > 0;
  if (run.priced && !has_command)
    steps.push_back(
        {"Your program", "Measure it in the same way:", {program + " run -- PROGRAM ARGS"}});
  const auto command_failed = [&](const model::Series& series) {
    return run.case_of(series).workload == "command" && series.status() == model::Status::failed;
  };
  if (std::ranges::any_of(run.series, command_failed)) {
    steps.push_back({"Your program", "Mend what made it fail, then run it again.", {}});
    return steps;
  }
  const std::string profile = has_command && !run.file.empty()
                                  ? os::shell_word(run.file) + " --allow-commands"
                                  : "firmware";
  steps.push_back(
      {"An update",
       "Before a firmware update, make two runs in each of three boots (three runs at the least): "
       "you cannot go back for more. Do the same after it, then compare.",
       {program + " run " + profile + " --repeat 2 --label before" + folder_flag("--out"),
        program + " compare before after" + folder_flag("--results")}});
  return steps;
}

report::NextStep one_next_step(const model::Run& run, const std::string& results) {
  const std::string program = os::program_word();
  if (run.has_failure() || figures::is_spoiled(&run)) {
    return {"",
            "put right what went wrong, and measure again. For the details:",
            {program + " show --all " + os::shell_word(run.file)}};
  }
  if (run.label.empty())
    return {
        "", "before you install a BIOS update, measure what it will cost:", {program + " guide"}};
  return {"",
          "measure the other side under another label, then:",
          {program + " compare " + os::shell_word(run.label) + " OTHER" +
           (results == kDefaultResults ? "" : " --results " + os::shell_word(results))}};
}

}  // namespace

void print_runs(const std::vector<model::Run>& runs, bool json, bool all_tables,
                const std::string& results, const std::vector<const model::Run*>& earlier) {
  compare::Runs all;
  all.reserve(runs.size());
  for (const model::Run& run : runs) all.push_back(&run);
  const compare::Runs& baseline = earlier.size() > all.size() ? earlier : all;
  if (json) {
    std::vector<model::Warning> warnings;
    for (const model::Run& run : runs) {
      for (const model::Warning& warning : run.warnings) model::add_once(warnings, warning);
    }
    print_warnings(warnings);
    print(report::runs_json(all, baseline));
    return;
  }
  if (!all_tables && !runs.empty() && !runs.back().imported) {
    report::TextPage page = new_page(report::kScreenColumns);
    report::write_first_screen(page, all, baseline, one_next_step(runs.back(), results));
    print(page);
    return;
  }
  report::TextPage page = new_page();
  const std::string labels = several_labels(runs);
  for (const model::Run& run : runs) report::write_run(page, run, next_steps(run, labels, results));
  report::write_baseline(page, baseline);
  print(page);
}

}  // namespace mitibench::cli
