#include "model/result_lines.h"

#include <algorithm>

#include "model/json.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::model {
namespace {

std::string line(const char* type, const text::Json& fields) {
  text::Json json;
  json["type"] = type;
  for (const auto& [key, value] : fields.items()) json[key] = value;
  return text::to_line(json) + '\n';
}

text::Json case_json(const Case& item) {
  text::Json json;
  json["case"] = item.name;
  if (item.title_is_given) json["title"] = item.title;
  json["workload"] = item.workload;
  json["revision"] = item.revision;
  if (item.bundled) json["bundled"] = true;
  json["params"] = as_json(item.params);
  if (!item.older.empty()) json["older"] = as_json(item.older);
  json["variants"] = item.variants;
  json["unit"] = item.unit;
  json["higher_is_better"] = item.higher_is_better;
  json["control"] = item.control;
  json["device_bound"] = item.device_bound;
  if (item.sustained) json["sustained"] = true;
  json["threads"] = item.threads;
  if (!item.core_kind.empty()) json["core_kind"] = item.core_kind;
  if (!item.drive.empty()) json["drive"] = item.drive;
  if (!item.details.empty()) json["details"] = item.details;
  return json;
}

Case case_from(const text::Json& json) {
  Case item;
  item.name = json.at("case").get<std::string>();
  item.title = text::text_at(json, "title").value_or("");
  item.title_is_given = !item.title.empty();
  item.workload = json.at("workload").get<std::string>();
  item.revision = static_cast<int>(count_from(json.at("revision"), INT32_MAX));
  item.bundled = text::member(json, "bundled") == true;
  item.params = params_from(json.at("params"));
  item.older = params_from(text::member(json, "older"));
  item.variants = json.at("variants").get<std::vector<std::string>>();
  item.unit = json.at("unit").get<std::string>();
  item.higher_is_better = json.at("higher_is_better").get<bool>();
  item.control = json.at("control").get<bool>();
  item.device_bound = json.at("device_bound").get<bool>();
  item.sustained = text::member(json, "sustained") == true;
  item.threads = static_cast<int>(count_from(json.at("threads"), INT32_MAX));
  item.core_kind = text::text_at(json, "core_kind").value_or("");
  item.drive = strings_from(text::member(json, "drive"));
  item.details = strings_from(text::member(json, "details"));
  return item;
}

}  // namespace

std::string opening_lines(const Run& run) {
  text::Json json;
  json["format"] = kResultFormat;
  json["id"] = run.id;
  json["started"] = text::null_if_empty(run.started);
  json["created_us"] = run.created_us;
  json["tool"] = run.tool;
  json["imported"] = run.imported;
  if (!run.figures.empty()) json["figures"] = run.figures;
  json["machine"] = text::null_if_empty(run.machine);
  json["boot"] = text::null_if_empty(run.boot);
  json["label"] = text::null_if_empty(run.label);
  if (!run.meta.empty()) json["meta"] = run.meta;
  text::Json& campaign = json["campaign"];
  if (const CampaignPlace& place = run.campaign; !place.id.empty()) {
    campaign["name"] = place.name;
    campaign["id"] = place.id;
    campaign["stage"] = place.stage;
    campaign["stages"] = place.stages;
    campaign["runs_per_stage"] = place.runs_per_stage;
    campaign["attribute"] = place.attribute;
  }
  json["build"] = run.build;
  json["plugins"] = run.plugins;
  json["profile"] = run.profile_json.empty() ? text::Json() : text::parse_json(run.profile_json);
  json["rounds"] = run.rounds;
  if (!run.stopping_rule().is_fixed()) {
    text::Json& stopping = json["stopping"];
    stopping["rule"] = "t-interval/1";
    stopping["max_time_ns"] = text::or_null(run.max_time_ns);
    if (run.max_rounds) stopping["max_rounds"] = *run.max_rounds;
    text::Json& precisions = stopping["precisions"] = text::Json::array();
    for (const auto& precision : run.precisions) precisions.push_back(text::or_null(precision));
  }
  json["seed"] = run.seed;
  text::Json& variants = json["variants"] = text::Json::array();
  for (const Variant& variant : run.variants) {
    text::Json& entry = variants.emplace_back();
    entry["name"] = variant.name;
    entry["mitigate"] = variant.mitigate;
  }
  text::Json& cases = json["cases"] = text::Json::array();
  for (const Case& item : run.cases) cases.push_back(case_json(item));
  return line("header", json) + line("evidence", as_json(run.evidence));
}

std::string trial_line(const Trial& trial) {
  return line("trial", as_json(trial));
}

std::string warning_line(const Warning& warning, const std::string& case_name) {
  text::Json json = as_json(warning);
  if (!case_name.empty()) json["case"] = case_name;
  return line("warning", json);
}

std::string price_line(const PriceTrial& trial) {
  text::Json json;
  json["workload"] = trial.workload;
  if (!trial.core_kind.empty()) json["core_kind"] = trial.core_kind;
  if (trial.reason.empty()) {
    json["mitigated_cycles"] = trial.mitigated_cycles;
    json["plain_cycles"] = trial.plain_cycles;
    json["cycle_ns"] = trial.cycle_ns;
    json["level"] = trial.level;
  } else {
    json["reason"] = trial.reason;
  }
  return line("price", json);
}

PriceTrial price_trial_from(const text::Json& json) {
  PriceTrial trial{.workload = json.at("workload").get<std::string>(),
                   .reason = text::text_at(json, "reason").value_or(""),
                   .core_kind = text::text_at(json, "core_kind").value_or("")};
  if (!trial.reason.empty()) return trial;
  trial.mitigated_cycles = json.at("mitigated_cycles").get<double>();
  trial.plain_cycles = json.at("plain_cycles").get<double>();
  trial.cycle_ns = json.at("cycle_ns").get<double>();
  trial.level = text::number_at(json, "level").value_or(0);
  for (const double figure : {trial.mitigated_cycles, trial.plain_cycles, trial.cycle_ns}) {
    if (!(figure > 0 && figure < 1e30)) throw text::InputError("a price has no positive figure");
  }
  return trial;
}

std::string timeline_line(const Timeline& timeline, const std::string& case_name,
                          const std::string& variant) {
  text::Json json;
  json["case"] = case_name;
  json["variant"] = variant;
  json["step_ns"] = timeline.step_ns;
  json["ops"] = timeline.ops;
  return line("timeline", json);
}

Timeline timeline_from(const text::Json& json) {
  Timeline timeline{json.at("step_ns").get<double>(), json.at("ops").get<std::vector<double>>()};
  const auto is_positive = [](double figure) { return figure > 1e-30 && figure < 1e30; };
  if (timeline.ops.size() != kTimelineSteps || !is_positive(timeline.step_ns) ||
      !std::ranges::all_of(timeline.ops, is_positive))
    throw text::InputError("a timeline lacks a step, or has one without a positive figure");
  return timeline;
}

std::string stop_line(const Stop& stop) {
  text::Json json;
  json["reason"] = to_text(stop.reason);
  json["rounds"] = stop.rounds;
  return line("stop", json);
}

std::optional<Stop> stop_from(const text::Json& json) {
  const auto* reason = std::ranges::find(kStopReasons, json.at("reason").get<std::string>());
  if (reason == kStopReasons.end()) return std::nullopt;
  return Stop{static_cast<StopReason>(reason - kStopReasons.begin()),
              static_cast<int>(count_from(json.at("rounds"), INT32_MAX))};
}

std::string sensors_line(const Sensors& sensors) {
  return line("sensors", as_json(sensors));
}

std::string end_line() {
  return line("end", text::Json::object());
}

bool looks_like_result(std::string_view text) {
  return text::contains(text.substr(0, text.find('\n')), "\"mitibench-result/");
}

Run header_from(const text::Json& json) {
  Run run;
  require_format(json, kResultFormat);
  run.id = json.at("id").get<std::string>();
  run.started = text::text_at(json, "started").value_or("");
  run.created_us =
      static_cast<std::int64_t>(count_from(json.at("created_us"), std::uint64_t{1} << 62));
  run.tool = json.at("tool").get<std::string>();
  run.imported = text::member(json, "imported") == true;
  // The mark repeats the id, so that a run made by editing an example is not taken for one.
  run.example = text::text_at(json, "example") == run.id;
  run.figures = text::text_at(json, "figures").value_or("");
  run.machine = text::text_at(json, "machine").value_or("");
  run.boot = text::text_at(json, "boot").value_or("");
  run.label = text::text_at(json, "label").value_or("");
  run.meta = strings_from(text::member(json, "meta"));
  if (const text::Json& place = text::member(json, "campaign"); place.is_object()) {
    run.campaign = {place.at("name").get<std::string>(),
                    place.at("id").get<std::string>(),
                    place.at("stage").get<std::string>(),
                    place.at("stages").get<std::vector<std::string>>(),
                    static_cast<int>(count_from(place.at("runs_per_stage"), INT32_MAX)),
                    place.at("attribute").get<bool>()};
  }
  run.build = strings_from(text::member(json, "build"));
  run.plugins = strings_from(text::member(json, "plugins"));
  if (const text::Json& profile = text::member(json, "profile"); profile.is_object()) {
    run.profile_name = text::text_at(profile, "name").value_or("");
    run.profile_json = text::to_line(profile);
    run.priced = text::member(profile, "prices") == true;
  }
  run.rounds = static_cast<int>(count_from(json.at("rounds"), INT32_MAX));
  const text::Json& stopping = text::member(json, "stopping");
  run.max_time_ns = text::number_at(stopping, "max_time_ns");
  if (const text::Json& most = text::member(stopping, "max_rounds"); !most.is_null())
    run.max_rounds = static_cast<int>(count_from(most, INT32_MAX));
  for (const text::Json& precision : text::member(stopping, "precisions")) {
    run.precisions.push_back(precision.is_null() ? std::nullopt
                                                 : std::optional(precision.get<double>()));
  }
  run.seed = static_cast<std::uint32_t>(count_from(json.at("seed"), UINT32_MAX));
  for (const text::Json& variant : json.at("variants")) {
    run.variants.push_back({variant.at("name").get<std::string>(),
                            variant.at("mitigate").get<std::set<std::string>>()});
  }
  if (run.variants.empty() || run.variants.size() > 64) {
    throw text::InputError("the header must list from 1 to 64 variants");
  }
  for (const text::Json& item : json.at("cases")) run.cases.push_back(case_from(item));
  return run;
}

}  // namespace mitibench::model
