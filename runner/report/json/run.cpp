#include "report/json/run.h"

#include "figures/effects.h"
#include "figures/metrics.h"
#include "figures/sustained.h"
#include "model/json.h"
#include "report/terminal/prices.h"
#include "text/strings.h"

namespace mitibench::report {
namespace {

text::Json mitigation_json(const model::Mitigation& mitigation) {
  text::Json json;
  json["status"] = model::to_text(mitigation.status);
  json["active"] = text::or_null(mitigation.active);
  json["raw"] = text::null_if_empty(mitigation.raw);
  json["mechanisms"] = mitigation.mechanisms;
  json["reason"] = text::null_if_empty(mitigation.reason);
  json["title"] = mitigation.title;
  json["cves"] = mitigation.cves;
  return json;
}

text::Json sustained_json(const model::Series& series) {
  text::Json json;
  const auto found = figures::sustained_of(series);
  if (!found || !series.timeline) return json;
  json["burst"] = found->burst_ns;
  json["plateau"] = found->plateau_ns;
  json["drop_after_ns"] = text::or_null(found->drop_after_ns);
  json["step_ns"] = series.timeline->step_ns;
  for (const double ops : series.timeline->ops)
    json["values"].push_back(series.timeline->step_ns / ops);
  return json;
}

text::Json figure_json(const std::optional<figures::Figure>& figure) {
  if (!figure) return nullptr;
  return {{"value", figure->value},
          {"low", figure->low},
          {"high", figure->high},
          {"trials", figure->trials}};
}

text::Json case_json(const model::Run& run, const model::Series& series) {
  const model::Case& item = run.case_of(series);
  text::Json json;
  json["case"] = item.name;
  json["title"] = item.title_or_name();
  json["workload"] = item.workload;
  json["revision"] = item.revision;
  json["params"] = model::as_json(item.params);
  json["variant"] = run.variant_of(series).name;
  json["tag"] = series.tag;
  json["status"] = model::to_text(series.status());
  json["reason"] = text::null_if_empty(series.reason());
  json["trials"] = series.samples.size();
  json["value"] = text::or_null(figures::value_of(series));
  json["unit"] = item.unit;
  json["higher_is_better"] = item.higher_is_better;
  json["cycles"] = figure_json(figures::cycles_of({&run, &series}));
  json["undisturbed"] = figure_json(figures::undisturbed_of({&run, &series}));
  json["metrics"] = figures::metrics_of(series);
  json["threads"] = item.threads;
  json["control"] = item.control;
  json["core_kind"] = text::null_if_empty(item.core_kind);
  json["drive"] = item.drive.empty() ? text::Json() : drive_json(item.drive);
  json["marks"] = item.marks;
  json["details"] = item.details;
  json["sustained"] = sustained_json(series);
  return json;
}

text::Json price_json(const figures::Price& price, const model::Run& run) {
  text::Json json;
  json["mechanism"] = price.mechanism.name;
  json["core_kind"] = text::null_if_empty(price.core_kind);
  json["mitigations"] = price.mechanism.mitigations;
  json["event"] = text::null_if_empty(std::string(price.mechanism.row().event));
  const figures::PriceFigures figures = price.figures.value_or(figures::PriceFigures{});
  const auto known = [&](double figure) {
    return price.figures ? text::Json(figure) : text::Json();
  };
  json["ns"] = known(figures.ns);
  json["cycles"] = known(figures.cycles);
  json["low_ns"] = known(figures.low_ns);
  json["high_ns"] = known(figures.high_ns);
  json["share_of_syscall"] = text::or_null(figures.share_of_system_call);
  json["calls_per_s_for_1_percent"] = text::or_null(figures.calls_per_s_for_one_percent);
  json["reason"] = price.figures ? text::Json() : text::Json(why_no_price(price, run));
  return json;
}

text::Json run_json(const model::Run& run) {
  text::Json json;
  json["id"] = run.id;
  json["started"] = text::null_if_empty(run.started);
  json["tool"] = run.tool;
  json["machine"] = text::null_if_empty(run.machine);
  json["boot"] = text::null_if_empty(run.boot);
  json["stage"] = text::null_if_empty(run.campaign.stage);
  json["file"] = run.file;
  json["label"] = text::null_if_empty(run.label);
  json["meta"] = run.meta;
  json["complete"] = run.complete;
  json["imported"] = run.imported;
  json["profile"] = text::null_if_empty(run.profile_name);
  json["rounds"] = run.rounds_made();
  json["stopped_on"] = run.stop ? text::Json(model::to_text(run.stop->reason)) : text::Json();
  json["state"] = state_json(run.state);
  json["validity"] = validity_json(figures::validity_of(run));
  json["sensors"] = model::as_json(run.sensors);
  json["warnings"] = model::as_json(run.warnings);
  for (const model::Variant& variant : run.variants) {
    json["variants"][variant.name]["mitigate"] = variant.mitigate;
  }
  text::Json& cases = json["cases"] = text::Json::array();
  for (const model::Series& series : run.series) cases.push_back(case_json(run, series));
  text::Json& effects = json["effects"] = text::Json::array();
  for (const figures::Effect& effect : figures::effects_of(run)) {
    text::Json& row = effects.emplace_back();
    row["case"] = run.case_of(*effect.series).name;
    row["variant"] = run.variant_of(*effect.series).name;
    add_judgement(row, effect.judgement);
  }
  text::Json& prices = json["prices"] = text::Json::array();
  for (const figures::Price& price : figures::prices_of(run))
    prices.push_back(price_json(price, run));
  return json;
}

}  // namespace

text::Json validity_json(const figures::Validity& validity) {
  return {{"grade", to_text(validity.grade)}, {"reasons", validity.reasons}};
}

text::Json drive_json(const model::Strings& drive) {
  const model::Evidence known{"", drive};
  text::Json json;
  for (const char* key :
       {"model", "firmware", "bus", "driver", "filesystem", "layers", "encryption", "synced_by"}) {
    json[key] = text::or_null(known.get(key));
  }
  json["sector_bytes"] = text::or_null(text::parse_integer(known.get("sector_bytes").value_or("")));
  return json;
}

void add_change(text::Json& json, const stats::Change& change) {
  json["change"] = change.change;
  json["low"] = change.interval ? text::Json(change.interval->low) : text::Json();
  json["high"] = change.interval ? text::Json(change.interval->high) : text::Json();
  json["verdict"] = to_text(change.verdict);
}

void add_judgement(text::Json& json, const figures::Judgement& judgement) {
  add_change(json, {judgement.observed.change, judgement.observed.interval, judgement.verdict});
  json["verdict_from"] = to_text(judgement.verdict_from);
  add_change(json["lead"], judgement.lead());
  text::Json& undisturbed = json["undisturbed"];
  if (judgement.undisturbed) add_change(undisturbed, *judgement.undisturbed);
  text::Json& per_cycle = json["per_cycle"];
  if (judgement.per_cycle) add_change(per_cycle, *judgement.per_cycle);
  text::Json& stalls = json["stalls"];
  if (judgement.stalls) add_change(stalls, judgement.stalls->change);
}

text::Json baseline_json(const std::optional<compare::Sensitivity>& sensitivity) {
  text::Json json;
  if (!sensitivity) return json;
  json["runs"] = sensitivity->runs;
  json["boots"] = sensitivity->boots;
  for (const auto& [name, loss] : sensitivity->cases) {
    text::Json& entry = json["cases"].emplace_back();
    entry["case"] = name;
    entry["smallest_loss"] = text::or_null(loss);
  }
  return json;
}

text::Json state_json(const model::State& state) {
  text::Json json;
  json["format"] = "mitibench-state/1";
  json["os"] = text::null_if_empty(state.os);
  json["tag"] = state.tag;
  text::Json unknown = text::Json::object();
  for (const model::Fact& fact : state.facts) {
    const auto dot = fact.key.find('.');
    json[fact.key.substr(0, dot)][fact.key.substr(dot + 1)] = model::as_json(fact.value);
    if (!model::is_known(fact.value)) unknown[fact.key] = fact.why_unknown;
  }
  json["unknown"] = std::move(unknown);
  text::Json& mitigations = json["mitigations"] = text::Json::object();
  for (const auto& [name, mitigation] : state.mitigations) {
    mitigations[name] = mitigation_json(mitigation);
  }
  text::Json& windows = json["windows"];
  for (const auto& [name, value] : state.windows) windows[name] = model::as_json(value);
  json["actions"] = state.actions;
  return json;
}

text::Json runs_json(const compare::Runs& runs, const compare::Runs& baseline) {
  text::Json json;
  json["format"] = "mitibench-runs/1";
  text::Json& list = json["runs"] = text::Json::array();
  for (const model::Run* run : runs) list.push_back(run_json(*run));
  json["baseline"] = baseline_json(compare::sensitivity_of(baseline.empty() ? runs : baseline));
  return json;
}

}  // namespace mitibench::report
