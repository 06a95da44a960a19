#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "report/html/site.h"
#include "store/selection.h"
#include "store/site_runs.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::cli {

int publish_command(const PublishOptions& options) {
  if (options.names.empty() && options.remove.empty())
    throw text::InputError("publish needs results: files, folders or labels");
  store::Library library;
  store::SiteRequest request{.names = options.names,
                             .remove = options.remove,
                             .commands = options.commands(),
                             .data_path = report::data_path};
  if (!options.names.empty())
    request.sources = store::all_runs(options.names, options.results, library);
  print_warnings(library.warnings());
  store::SiteFolder site(options.output, text::to_path(options.results) / "unpublished");
  const store::SiteRuns chosen(site, std::move(request));
  print_warnings(chosen.warnings());
  report::write_site(chosen.runs(), [&](const std::string& path, const std::string& html) {
    site.write(path, html);
  });
  const store::SiteFolder::Finished finished = site.finish();

  std::vector<std::string> notes = chosen.notes();
  notes.insert(
      notes.begin(),
      fmt::format(
          "Wrote a site of {} in {}. Nothing was uploaded: copy the folder to any web host.",
          text::counted(chosen.runs().size(), "run"), options.output));
  for (const std::string& copy : finished.archived)
    notes.push_back(fmt::format("Kept a copy that was on the site as {}.", copy));
  for (const std::string& disclosure : report::disclosures(chosen.runs()))
    notes.push_back(disclosure);
  print_written(finished.files, notes, options.json);
  return kDone;
}

}  // namespace mitibench::cli
