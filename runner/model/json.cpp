#include "model/json.h"

#include <fmt/format.h>

#include <cmath>

#include "text/error.h"

namespace mitibench::model {
namespace {

Value value_from(const text::Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_integer()) return json.get<std::int64_t>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_array()) return json.get<std::vector<std::string>>();
  if (json.is_null()) return {};
  return text::to_line(json);
}

/// Histograms are stored as one flat list: duration, count, duration, count.
text::Json histogram_json(const Histogram& histogram) {
  text::Json list = text::Json::array();
  for (const auto& [duration_ns, samples] : histogram.buckets()) {
    list.push_back(duration_ns);
    list.push_back(samples);
  }
  return list;
}

}  // namespace

text::Json as_json(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (const auto* number = std::get_if<std::int64_t>(&value)) return *number;
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* list = std::get_if<std::vector<std::string>>(&value)) return *list;
  return nullptr;
}

text::Json as_json(const Params& params) {
  text::Json json = text::Json::object();
  for (const auto& [name, value] : params) json[name] = as_json(value);
  return json;
}

text::Json as_json(const Evidence& evidence) {
  text::Json json;
  json["format"] = "mitibench-evidence/1";
  json["os"] = text::null_if_empty(evidence.os);
  json["evidence"] = evidence.values;
  return json;
}

text::Json as_json(const Warning& warning) {
  text::Json json;
  json["code"] = warning.code;
  json["message"] = warning.message;
  json["remedy"] = warning.remedy;
  return json;
}

text::Json as_json(const std::vector<Warning>& warnings) {
  text::Json list = text::Json::array();
  for (const Warning& warning : warnings) list.push_back(as_json(warning));
  return list;
}

text::Json as_json(const Trial& trial) {
  text::Json json;
  json["round"] = text::or_null(trial.round);
  json["case"] = trial.case_name;
  json["variant"] = trial.variant;
  json["status"] = to_text(trial.status);
  if (!trial.reason.empty()) json["reason"] = trial.reason;
  if (!trial.tag.empty()) json["tag"] = trial.tag;
  if (!trial.task.empty()) json["task"] = trial.task;
  if (trial.status != Status::ok) return json;
  if (trial.given_value) {
    json["value"] = *trial.given_value;
    if (!trial.boot.empty()) json["boot"] = trial.boot;
    if (!trial.given_metrics.empty()) json["metrics"] = trial.given_metrics;
    if (!trial.has_own_figure()) return json;
  }
  json["ops"] = trial.ops;
  json["elapsed_ns"] = std::llround(trial.elapsed_ns);
  json["counters"] = trial.counters;
  for (const auto& [name, histogram] : trial.histograms) {
    json["histograms"][name] = histogram_json(histogram);
  }
  if (const auto& cycles = trial.cycles) {
    json["cycles"] = {{"slices", cycles->slices},
                      {"level", cycles->level},
                      {"cycle_ns", cycles->cycle_ns},
                      {"relative_time", cycles->relative_time},
                      {"stall_factor", cycles->stall_factor}};
  }
  return json;
}

Params params_from(const text::Json& json) {
  Params params;
  for (const auto& [name, value] : json.items()) params.emplace(name, value_from(value));
  return params;
}

Strings strings_from(const text::Json& json) {
  Strings strings;
  for (const auto& [key, value] : json.items()) {
    if (value.is_null()) continue;
    strings.emplace(key, value.is_string() ? value.get<std::string>() : text::to_line(value));
  }
  return strings;
}

Evidence evidence_from(const text::Json& json) {
  require_format(json, "mitibench-evidence/1");
  if (!text::member(json, "evidence").is_object())
    throw text::InputError("it has no \"evidence\" object");
  return {text::text_at(json, "os").value_or(""), strings_from(text::member(json, "evidence"))};
}

Warning warning_from(const text::Json& json) {
  return {json.at("code").get<std::string>(), json.at("message").get<std::string>(),
          text::text_at(json, "remedy").value_or("")};
}

std::uint64_t count_from(const text::Json& json, std::uint64_t maximum) {
  const double number = json.get<double>();
  if (number < 0 || number > static_cast<double>(maximum) || number != std::floor(number)) {
    throw text::InputError(
        fmt::format("{} is not a count from 0 to {}", text::to_line(json), maximum));
  }
  return json.get<std::uint64_t>();
}

void require_format(const text::Json& json, std::string_view expected) {
  const std::string found = text::text_at(json, "format").value_or("");
  if (found == expected) return;
  if (found.starts_with(expected.substr(0, expected.find('/') + 1))) {
    throw text::InputError(
        fmt::format("its format is {}, and this release reads only {}; use a newer mitibench",
                    found, expected));
  }
  throw text::InputError(found.empty() ? fmt::format("it is not a {} file", expected)
                                       : fmt::format("it is a {} file, not {}", found, expected));
}

}  // namespace mitibench::model
