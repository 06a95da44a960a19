#include "report/json/documents.h"

#include <array>

#include "model/json.h"
#include "text/unicode.h"

namespace mitibench::report {

namespace {

text::Json default_json(const model::Param& param) {
  if (!param.default_value) return nullptr;
  const text::Json value = model::as_json(model::parse_value(param, *param.default_value));
  // An empty list is given as "", since programs expect a default to be a number or a string.
  return value.is_array() && value.empty() ? text::Json("") : value;
}

text::Json param_json(const model::Param& param) {
  constexpr std::array kTypes{"integer", "bytes",  "threads", "choice",  "text",
                              "argv",    "target", "list",    "duration"};
  const bool numeric = param.is_number();
  text::Json json;
  json["name"] = param.name;
  json["type"] = kTypes.at(static_cast<std::size_t>(param.type) - 1);
  json["help"] = param.help;
  json["default"] = default_json(param);
  json["minimum"] = numeric ? text::Json(model::bounds(param).first) : text::Json();
  json["maximum"] = numeric ? text::Json(model::bounds(param).second) : text::Json();
  json["choices"] =
      param.type == model::ParamType::choice ? text::Json(param.choices) : text::Json();
  return json;
}

text::Json bundled_json(const model::Strings& descriptions) {
  text::Json list = text::Json::array();
  for (const auto& [name, description] : descriptions) {
    text::Json& entry = list.emplace_back();
    entry["name"] = name;
    entry["description"] = description;
  }
  return list;
}

}  // namespace

text::Json listing_json(const model::Listing& listing) {
  text::Json json;
  json["format"] = "mitibench-list/1";
  text::Json& workloads = json["workloads"] = text::Json::array();
  for (const auto& [name, workload] : listing.workloads) {
    text::Json& entry = workloads.emplace_back();
    entry["name"] = name;
    entry["revision"] = workload.revision;
    entry["operation"] = workload.operation;
    entry["plugin"] = text::to_utf8(workload.plugin.filename());
    text::Json& params = entry["params"] = text::Json::array();
    for (const model::Param& param : workload.params) params.push_back(param_json(param));
  }
  json["profiles"] = bundled_json(listing.profiles);
  json["campaigns"] = bundled_json(listing.campaigns);
  json["servers"] = bundled_json(listing.servers);
  json["warnings"] = model::as_json(listing.warnings);
  return json;
}

}  // namespace mitibench::report
