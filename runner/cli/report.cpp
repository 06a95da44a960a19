// The command `report`.
#include "cli/report.h"

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/judging.h"
#include "cli/output.h"
#include "history/history.h"
#include "report/html/comparison_page.h"
#include "report/html/run_page.h"
#include "report/words/caveats.h"
#include "store/chart_folder.h"
#include "store/selection.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::cli {
namespace {

void refuse_picture(const std::string& output) {
  const auto file = text::to_path(output);
  const std::string extension = text::lower(text::to_utf8(file.extension()));
  if (extension.empty() ||
      !text::contains(".png .jpg .jpeg .gif .webp .bmp .svg .pdf ", extension + ' '))
    return;
  const std::string stem = text::to_utf8(file.stem());
  throw text::InputError(
      fmt::format("-o {0} names a picture or a PDF, but report writes a web page. Use -o {1}.html: "
                  "each chart on "
                  "that page has buttons to save it as PNG or SVG, the SVG files are also put in "
                  "{1}-charts, and "
                  "a browser can print the page as a PDF",
                  output, stem));
}

}  // namespace

void save_report(const report::HtmlPage& page, const std::string& output, bool json,
                 const std::string& junit) {
  const store::SavedReport saved = store::save_page_and_charts(
      text::to_path(output), page.html(), page.chart_files(), text::to_path(junit));
  std::vector files{output};
  files.insert(files.end(), saved.charts.begin(), saved.charts.end());
  std::vector notes{saved.folder.empty() ? fmt::format("Wrote {}.", output)
                                         : fmt::format("Wrote {}, and its {} singly in {}.", output,
                                                       text::counted(saved.charts.size(), "chart"),
                                                       text::to_utf8(saved.folder))};
  for (const std::string& file : saved.edited) {
    notes.push_back(fmt::format(
        "Left {} as it is, since it may have been edited. The new chart's name ends in .new.svg.",
        file));
  }
  print_written(files, notes, json);
}

int report_command(const ReportOptions& options) {
  refuse_picture(options.output);
  const store::SideRequest request =
      options.history ? history_request(options.sides) : options.sides;
  const compare::Judging judging =
      judging_from(options.judging, !request.baseline.empty(), options.history);
  if (request.names.empty() && request.by.empty())
    throw text::InputError("report needs a result, or sides as 'compare' takes them");
  store::Library library(options.commands());
  std::vector<model::Warning> warnings;
  std::vector<compare::Side> sides = store::sides_from(request, library, warnings);
  require_outputs(options.output, options.judging, library.files());
  print_warnings(warnings);
  if (sides.size() == 1 && !options.history) {
    if (options.judging.any_given())
      throw text::InputError("--margin, --fail-on and the other flags that judge need two sides");
    save_report(report::runs_page(sides.front(), warnings, options.title), options.output,
                options.json);
    return kDone;
  }
  const compare::Comparison comparison =
      report::explained((options.history ? history::history_of : compare::compare_sides)(
          std::move(sides), judging, warnings));
  save_report(report::comparison_page(comparison, options.title), options.output, options.json,
              options.judging.junit);
  return apply_gate(comparison, options.judging, GateRows::on_stderr);
}

}  // namespace mitibench::cli
