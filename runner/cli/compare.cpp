// The commands `compare` and `history`.
#include "cli/commands.h"
#include "cli/judging.h"
#include "cli/output.h"
#include "history/history.h"
#include "report/json/documents.h"
#include "report/terminal/comparison.h"
#include "report/terminal/first_screen.h"
#include "report/words/caveats.h"
#include "store/selection.h"
#include "text/error.h"

namespace mitibench::cli {
namespace {

constexpr const char* kNeedsTwoSides =
    "compare needs two sides, as in 'mitibench compare before after', 'mitibench compare --by bios "
    "results', or one table with a column for each";

int print_comparison(const CompareOptions& options, const store::SideRequest& request,
                     bool is_history) {
  const compare::Judging judging =
      judging_from(options.judging, !request.baseline.empty(), is_history);
  store::Library library(
      options.judging.junit.empty() ? store::Commands::shown : options.commands(),
      store::Keeping::figures);
  std::vector<model::Warning> warnings;
  std::vector<compare::Side> sides = store::sides_from(request, library, warnings);
  if (request.by.empty() && sides.size() < 2) throw text::InputError(kNeedsTwoSides);
  const compare::Comparison comparison =
      report::explained((is_history ? history::history_of : compare::compare_sides)(
          std::move(sides), judging, warnings));
  if (options.json) {
    print_warnings(comparison.warnings);
    const int status = apply_gate(comparison, options.judging, GateRows::on_stderr);
    print(report::comparison_json(comparison));
    return status;
  }
  // The gate speaks first, so that the rows that tripped it are the last lines of a log.
  const int status = apply_gate(comparison, options.judging, GateRows::on_stdout);
  const bool brief = !options.judging.all && report::fits_first_screen(comparison);
  report::TextPage page = brief ? new_page(report::kScreenColumns) : new_page();
  brief ? report::write_first_screen(page, comparison)
        : report::write_comparison(page, comparison, options.judging.detail());
  print(page);
  return status;
}

}  // namespace

int compare_command(const CompareOptions& options) {
  if (options.sides.by.empty() && options.sides.names.empty())
    throw text::InputError(kNeedsTwoSides);
  store::SideRequest request = options.sides;
  request.may_be_one_side = !options.judging.candidate.empty();
  return print_comparison(options, request, false);
}

int history_command(const CompareOptions& options) {
  return print_comparison(options, history_request(options.sides), true);
}

}  // namespace mitibench::cli
