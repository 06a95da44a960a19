#include "report/json/documents.h"

#include "model/json.h"
#include "report/json/run.h"

namespace mitibench::report {

text::Json checkup_json(const model::Conditions& conditions,
                        const std::vector<model::Warning>& warnings) {
  text::Json json;
  json["format"] = "mitibench-doctor/1";
  json["warnings"] = model::as_json(warnings);
  json["busy_cpus"] = text::or_null(conditions.busy_cpus);
  json["noise"] = text::or_null(conditions.noise);
  text::Json& drives = json["drives"] = text::Json::array();
  for (const model::Strings& drive : conditions.drives) drives.push_back(drive_json(drive));
  json["state"] = state_json(conditions.state);
  return json;
}

}  // namespace mitibench::report
