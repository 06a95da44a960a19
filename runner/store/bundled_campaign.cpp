#include "store/bundled_campaign.h"

#include <fmt/format.h>

#include "store/installation.h"
#include "store/output_files.h"
#include "text/error.h"
#include "text/files.h"
#include "text/json.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::store {

std::string write_bundled_campaign(const std::string& name, const std::filesystem::path& folder,
                                   const model::State& state) {
  require_installation();
  std::string file = text::to_utf8(folder / text::to_path(name + ".yaml"));
  const auto campaigns = bundled("campaigns");
  if (!campaigns.contains(name)) {
    std::vector<std::string> names;
    names.reserve(campaigns.size());
    for (const auto& [known, path] : campaigns) names.push_back(known);
    throw text::InputError(
        fmt::format("no bundled campaign is named '{}'; {}", name, text::suggest(name, names)));
  }
  std::error_code ignored;
  if (std::filesystem::exists(text::to_path(file), ignored))
    throw text::InputError(file + " exists already; edit it, or move it away first");

  std::string text = text::decode_text(text::read_file(campaigns.at(name), text::kMiB));
  text = text::replace_all(text, "THIS_TAG", text::to_line(state.tag));
  text = text::replace_all(text, "THIS_BIOS_VERSION",
                           text::to_line(model::to_text(state.fact("firmware.bios_version"))));
  write_output(text::to_path(file), text);
  return file;
}

}  // namespace mitibench::store
