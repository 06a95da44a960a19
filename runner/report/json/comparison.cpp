#include "report/json/documents.h"

#include <array>

#include "compare/attribution.h"
#include "compare/decision.h"
#include "model/json.h"
#include "report/json/run.h"
#include "report/tables/comparison_tables.h"
#include "report/terminal/gate.h"
#include "report/terminal/history.h"
#include "report/words/caveats.h"
#include "report/words/finding.h"
#include "report/words/gaps.h"
#include "report/words/remarks.h"
#include "report/words/setting_changes.h"
#include "text/version.h"

namespace mitibench::report {
namespace {

text::Json row_json(const compare::Row& row) {
  text::Json json;
  json["case"] = row.item().name;
  json["title"] = titled_item(row).title_or_name();
  json["variant"] = row.variant().name;
  json["side"] = row.side;
  json["against"] = row.against;
  json["machine"] = text::null_if_empty(row.machine);
  json["before"] = row.whole.before;
  json["after"] = row.whole.after;
  json["unit"] = row.item().unit;
  add_judgement(json, row);
  json["margin"] = row.margin;
  json["basis"] = to_text(row.basis);
  text::Json& net = json["net"];
  if (row.net) add_change(net, *row.net);
  json["undisturbed_before"] =
      row.undisturbed_figures ? text::Json(row.undisturbed_figures->before) : text::Json();
  json["undisturbed_after"] =
      row.undisturbed_figures ? text::Json(row.undisturbed_figures->after) : text::Json();
  json["boot_allowance"] = row.boot_allowance;
  json["workload"] = row.item().workload;
  json["params"] = model::as_json(row.item().params);
  json["cost_ns"] = text::or_null(row.cost_ns(row.whole));
  json["control"] = row.control;
  json["fell_with_control"] = row.fell_with_control;
  text::Json& next = json["next"];
  if (row.verdict == stats::Verdict::inconclusive)
    next = row.needs_more_data() ? how_to_narrow(row.basis)
                                 : "Read the findings, which say why its verdict was withheld.";
  json["marks"] = row.marks;
  json["remarks"] = row.remarks();
  json["metrics"]["before"] = row.metrics_before;
  json["metrics"]["after"] = row.metrics_after;
  return json;
}

text::Json attribution_json(const compare::Attribution& attribution) {
  text::Json json;
  json["case"] = attribution.row->item().name;
  json["variant"] = attribution.row->variant().name;
  json["machine"] = text::null_if_empty(attribution.row->machine);
  json["total_ns"] = text::or_null(attribution.total_ns);
  json["remainder_ns"] = text::or_null(attribution.remainder_ns());
  text::Json& costs = json["costs"] = text::Json::array();
  for (const compare::Share& share : attribution.shares) {
    text::Json& entry = costs.emplace_back();
    entry["stage"] = share.stage;
    entry["changed"] = share.changed;
    entry["cost_ns"] = share.exercised ? text::Json(share.cost_ns) : text::Json();
    entry["verdict"] = share.exercised ? to_text(share.verdict) : "not_exercised";
  }
  return json;
}

/// Appends an object that says which side and machine it is about.
text::Json& add_about(text::Json& list, const std::string& side, const std::string& machine) {
  text::Json& entry = list.emplace_back();
  entry["side"] = side;
  entry["machine"] = text::null_if_empty(machine);
  return entry;
}

text::Json& add_difference(text::Json& list, const compare::Difference& difference) {
  text::Json& entry = add_about(list, difference.side, difference.machine);
  entry["key"] = difference.key;
  entry["before"] = text::or_null(difference.before);
  entry["after"] = text::or_null(difference.after);
  return entry;
}

void add_section(text::Json& json, const compare::Comparison& comparison,
                 const compare::Section& section) {
  text::Json& finding = add_about(json["findings"], section.side, section.machine);
  finding["against"] = section.against;
  finding["sentences"] = finding_of(comparison, section).sentences();
  for (const compare::Difference& difference : section.differences) {
    add_difference(json["differences"], difference)["sentence"] =
        text::null_if_empty(setting_sentence(difference));
  }
  for (const compare::Difference& fact : section.unrecorded)
    add_difference(json["not_recorded"], fact);
  if (const auto& boot = section.firmware_boot_ns) {
    text::Json& entry = add_about(json["firmware_boot"], section.side, section.machine);
    entry["before_ns"] = boot->before;
    entry["after_ns"] = boot->after;
  }
  for (const compare::Row& row : section.rows) json["rows"].push_back(row_json(row));
  for (const compare::FamilyMean& mean : section.families()) {
    text::Json& entry = add_about(json["families"], section.side, section.machine);
    entry["family"] = mean.family;
    entry["cases"] = mean.cases;
    add_change(entry, {mean.change, mean.lead.interval, mean.lead.verdict});
    entry["lead_change"] = mean.lead.change;
    entry["net_change"] = text::or_null(mean.net_change);
  }
}

void add_trend(text::Json& list, const compare::Comparison& comparison,
               const compare::Trend& trend) {
  constexpr std::array kKinds{"slide", "gap", "shift"};
  const model::Run& first_after = *trend.section.after.front();
  for (const compare::Row& row : trend.section.rows) {
    text::Json& entry = list.emplace_back();
    entry["kind"] = kKinds.at(static_cast<std::size_t>(trend.kind));
    entry["steps"] = trend.steps;
    entry["first_run"] = first_after.id;
    entry["since"] = text::null_if_empty(first_after.started);
    entry["sentence"] = trend_sentence(comparison, trend, row_name);
    entry.update(row_json(row));
  }
}

text::Json check_json(const compare::Comparison& comparison, const compare::Check& check) {
  text::Json json;
  for (const char* key : {"case", "variant", "side", "against", "machine"}) json[key] = nullptr;
  if (check.row != nullptr) json.update(row_json(*check.row));
  if (check.row == nullptr && check.section != nullptr) {
    json["side"] = check.section->side;
    json["against"] = check.section->against;
    json["machine"] = text::null_if_empty(check.section->machine);
  }
  if (const compare::Unmatched* gap = check.unmatched) {
    json["case"] = gap->case_name;
    json["variant"] = gap->variant;
    json["side"] = gap->side;
    json["against"] = text::null_if_empty(gap->against);
    json["machine"] = text::null_if_empty(gap->machine);
  }
  json["reason"] = check.finding;
  json["message"] = check_reason(comparison, check);
  json["tolerate"] = text::or_null(check.tolerate);
  return json;
}

}  // namespace

text::Json comparison_json(const compare::Comparison& comparison) {
  text::Json json;
  json["format"] = "mitibench-comparison/1";
  json["tool"] = text::tool_name();
  json["summary"] = finding_of(comparison).text();
  json["margin"] = comparison.judging.margin;
  json["control"] = comparison.judging.control;
  json["fail_on"] = comparison.judging.fail_on.value_or(std::set<std::string>());
  json["tolerate"] = text::or_null(comparison.judging.tolerate);
  const compare::Gate gate = compare::gate_of(comparison);
  json["gate"] = gate.outcome ? text::Json(to_text(*gate.outcome)) : text::Json();
  json["gate_message"] = text::null_if_empty(gate_line(comparison));
  json["tripped"] = gate.tripped();
  for (const char* list :
       {"tripped_rows", "undecided_rows", "sides", "findings", "differences", "not_recorded",
        "firmware_boot", "rows", "trends", "families", "attribution", "decision", "unmatched"})
    json[list] = text::Json::array();
  for (const compare::Side& side : comparison.sides) {
    text::Json& entry = json["sides"].emplace_back();
    entry["name"] = side.name;
    entry["runs"] = side.run_count();
    entry["boots"] = side.boots() == 0 ? text::Json() : text::Json(side.boots());
    entry["marks"] = marks_of(figures::runs_that_count(side.runs));
    entry["validity"] = validity_json(figures::validity_of(side.runs));
  }
  for (const compare::Section& section : comparison.sections)
    add_section(json, comparison, section);
  for (const compare::Trend& trend : comparison.trends)
    add_trend(json["trends"], comparison, trend);
  for (const compare::Check& check : gate.checks) {
    if (check.outcome == compare::GateOutcome::passed) continue;
    json[check.outcome == compare::GateOutcome::failed ? "tripped_rows" : "undecided_rows"]
        .push_back(check_json(comparison, check));
  }
  for (const compare::Attribution& found : compare::attribute(comparison))
    json["attribution"].push_back(attribution_json(found));
  for (const compare::Tradeoff& tradeoff : compare::tradeoffs_of(comparison)) {
    text::Json& entry =
        add_about(json["decision"], tradeoff.section->side, tradeoff.section->machine);
    entry["protects_against"] = tradeoff.exposure.lost;
    entry["opens"] = model::names_of(tradeoff.exposure.opens_here);
    entry["cases"] = text::Json::array();
    for (const compare::Row* row : tradeoff.rows) entry["cases"].push_back(row->item().name);
  }
  for (const compare::Unmatched& item : comparison.unmatched) {
    text::Json& entry = add_about(json["unmatched"], item.side, item.machine);
    entry["case"] = item.case_name;
    entry["variant"] = item.variant;
    entry["reason"] = reason_of(comparison, item);
  }
  json["warnings"] = model::as_json(comparison.warnings);
  return json;
}

}  // namespace mitibench::report
