#include "cli/commands.h"
#include "cli/measuring.h"
#include "cli/output.h"
#include "report/json/documents.h"
#include "report/terminal/overviews.h"
#include "store/installation.h"
#include "text/files.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::cli {
namespace {

model::Strings descriptions(const std::string& kind) {
  model::Strings found;
  for (const auto& [name, file] : store::bundled(kind)) {
    const profile::Node root =
        profile::parse_yaml(text::read_file(file, profile::kMaxYamlBytes), text::to_utf8(file));
    const profile::Node* description = root.find("description");
    found[name] = description == nullptr ? "" : text::trim(description->text());
  }
  return found;
}

}  // namespace

int list_command(const ListOptions& options) {
  const run::Plugins plugins = load_plugins(options.plugins);
  const model::Listing listing{plugins.workloads, descriptions("profiles"),
                               descriptions("campaigns"), descriptions("servers"),
                               plugins.failures};
  if (options.json) {
    print(report::listing_json(listing));
  } else {
    report::TextPage page = new_page();
    report::write_listing(page, listing);
    print(page);
  }
  print_warnings(plugins.failures);
  return plugins.failures.empty() ? kDone : kFailed;
}

}  // namespace mitibench::cli
