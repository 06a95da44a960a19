// Exports what the terminal shows, as Markdown.
#include "report/export/formats.h"
#include "report/terminal/comparison.h"
#include "report/terminal/markdown_page.h"
#include "report/terminal/run.h"

namespace mitibench::report {

std::string export_markdown(const compare::Runs& runs, std::vector<model::Warning>& /*warnings*/) {
  MarkdownPage page;
  for (const model::Run* run : runs) write_run(page, *run);
  return page.text();
}

std::string export_markdown_comparison(const compare::Comparison& comparison, Detail detail) {
  MarkdownPage page;
  write_comparison(page, comparison, detail);
  return page.text();
}

}  // namespace mitibench::report
