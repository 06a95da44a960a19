#include "report/terminal/overviews.h"

#include <fmt/format.h>

#include <array>

namespace mitibench::report {
namespace {

std::string default_note(const model::Param& param) {
  if (!param.default_value) return "required";
  return param.default_value->empty() ? "optional" : "default " + *param.default_value;
}

}  // namespace
namespace {

void write_bundled(Page& page, const char* heading, const model::Strings& descriptions) {
  if (descriptions.empty()) return;
  page.heading(heading);
  Table table{{{"Name"}, {"What it measures"}}};
  for (const auto& [name, description] : descriptions) table.rows.push_back({name, description});
  page.table(table);
}

}  // namespace

void write_listing(Page& page, const model::Listing& listing) {
  for (const auto& [name, workload] : listing.workloads) {
    page.heading(name);
    page.field("operation", workload.operation);
    for (const model::Param& param : workload.params) {
      page.field(param.name, fmt::format("{} [{}; {}]", param.help, model::accepted_values(param),
                                         default_note(param)));
    }
  }
  write_bundled(page, "Profiles, for 'mitibench run NAME'", listing.profiles);
  write_bundled(page, "Profiles that start a server of your Linux distribution's", listing.servers);
  write_bundled(page, "Campaigns, for 'mitibench campaign init NAME'", listing.campaigns);
}

}  // namespace mitibench::report
