#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/judging.h"
#include "cli/output.h"
#include "report/export/formats.h"
#include "report/words/caveats.h"
#include "store/selection.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::cli {
namespace {

/// Three or more paths may be a wildcard that the shell expanded. They count as sides only if a
/// flag asks for a comparison.
bool is_comparison(const ExportOptions& options, const report::ExportFormat& format) {
  const bool flagged = options.judging.any_given() || !options.sides.baseline.empty();
  return format.comparison != nullptr &&
         (format.runs == nullptr || !options.sides.by.empty() || options.sides.names.size() == 2 ||
          (options.sides.names.size() > 2 && flagged));
}

/// Throws InputError unless the flags go together.
const report::ExportFormat& chosen_format(const ExportOptions& options) {
  const report::ExportFormat& format =
      report::export_format(options.format.empty() && options.json ? "json" : options.format);
  if (options.sides.names.empty())
    throw text::InputError("export needs results: files, folders or labels");
  if (options.json && options.output.empty() && format.name != "json")
    throw text::InputError("with --json, stdout is for JSON; add -o FILE");
  const bool judged =
      !options.sides.by.empty() || !options.sides.baseline.empty() || options.judging.any_given();
  if (judged && !is_comparison(options, format)) {
    throw text::InputError(
        "only --format changes, and Markdown of several paths or with --by, is a comparison; for "
        "one as JSON use "
        "'compare --json'");
  }
  return format;
}

}  // namespace

int export_command(const ExportOptions& options) {
  const report::ExportFormat& format = chosen_format(options);
  store::Library library(format.is_passed_on ? options.commands() : store::Commands::shown);
  std::vector<model::Warning> warnings;
  std::string text;
  int status = kDone;
  if (is_comparison(options, format)) {
    store::SideRequest request = options.sides;
    request.may_be_one_side = !options.judging.candidate.empty();
    std::vector<compare::Side> sides = store::sides_from(request, library, warnings);
    if (sides.size() < 2 && request.by.empty())
      throw text::InputError("this format holds a comparison; name two sides, or give --by");
    require_outputs(options.output, options.judging, library.files());
    const compare::Judging judging = judging_from(options.judging, !options.sides.baseline.empty());
    const compare::Comparison comparison =
        report::explained(compare::compare_sides(std::move(sides), judging, warnings));
    text = format.comparison(comparison, options.judging.detail());
    status = apply_gate(comparison, options.judging,
                        options.output.empty() && format.runs != nullptr ? GateRows::on_stdout
                                                                         : GateRows::on_stderr);
  } else {
    const compare::Runs runs = store::all_runs(options.sides.names, options.sides.results, library);
    require_outputs(options.output, options.judging, library.files());
    warnings = library.warnings();
    text = format.runs(runs, warnings);
  }
  print_warnings(warnings);
  if (options.output.empty()) {
    print_data(text);
  } else {
    write_data(options.output, text);
    print_written({options.output}, {fmt::format("Wrote {}.", options.output)}, options.json);
  }
  return status;
}

}  // namespace mitibench::cli
