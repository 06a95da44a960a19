// Exports the same JSON that `mitibench show --json` prints, but without the folders of the files,
// which may hold the user's name.
#include "report/export/formats.h"
#include "report/json/run.h"
#include "text/unicode.h"

namespace mitibench::report {

std::string export_json(const compare::Runs& runs, std::vector<model::Warning>& /*warnings*/) {
  text::Json json = runs_json(runs);
  for (text::Json& run : json["runs"])
    run["file"] = text::to_utf8(text::to_path(run["file"].get<std::string>()).filename());
  return text::to_pretty(json);
}

}  // namespace mitibench::report
