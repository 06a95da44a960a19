#include "report/json/documents.h"

#include "model/json.h"

namespace mitibench::report {

text::Json schedule_json(const model::Schedule& schedule, int runs) {
  text::Json json;
  json["format"] = "mitibench-plan/1";
  json["profile"] = schedule.profile.name;
  json["repeat"] = runs;
  json["rounds"] = schedule.profile.rounds;
  json["trials"] = schedule.trials() * runs;
  json["estimated_ns"] = schedule.estimated_ns() * runs;
  json["estimate_is_a_minimum"] = !schedule.is_time_known();
  json["skipped_variants"] = schedule.skipped_variants;
  const model::StoppingRule rule = schedule.stopping_rule();
  json["max_time_ns"] = rule.max_time_ns ? text::Json(*rule.max_time_ns * runs) : text::Json();
  json["write_budget_bytes"] = schedule.profile.write_budget_bytes;
  json["max_written_bytes"] = schedule.write_limit_bytes * runs;
  json["memory_bytes"] = schedule.memory_bytes();
  for (const model::PlannedCase& job : schedule.jobs) {
    const model::Case& item = job.item.spec;
    text::Json& entry = json["cases"].emplace_back();
    entry["case"] = item.name;
    entry["workload"] = item.workload;
    entry["params"] = model::as_json(item.params);
    entry["variants"] = item.variants;
    entry["threads"] = item.threads;
    entry["trial_time_ns"] = job.trial_time_ns();
    entry["memory_bytes"] = job.needs.memory_bytes;
    const auto index = static_cast<std::size_t>(&job - schedule.jobs.data());
    entry["precision"] =
        rule.precisions.empty() ? text::Json() : text::or_null(rule.precisions[index]);
    entry["status"] = model::to_text(job.refusal ? job.refusal->status : model::Status::ok);
    entry["reason"] = job.refusal ? text::Json(job.refusal->reason) : text::Json();
  }
  return json;
}

}  // namespace mitibench::report
