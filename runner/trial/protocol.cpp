#include "trial/protocol.h"

#include <boost/algorithm/hex.hpp>

#include "model/json.h"
#include "model/result_lines.h"
#include "model/trial_json.h"

// nlohmann/json finds these by the namespace of their type.
namespace mitibench::model {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Requirements, invalid, device_bound, unpinned,
                                                other_processes, scratch_bytes, scratch_key,
                                                bytes_written_per_op, minimum_ops, settled,
                                                own_timeout, unit, memory_bytes, sustained_ns,
                                                details, same_cpu, work_folder_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Timeline, step_ns, ops)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Param, name, type, help, minimum, maximum, choices)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Workload, name, revision, operation, params)

}  // namespace mitibench::model

namespace mitibench::trial {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Request, step, workload, mitigate, seed, cpus,
                                                handles, ops, warm_up_ops, slice_ops, minimum_ops,
                                                trial_time_ns, timeout_ns, other_processes, unit,
                                                allowed_cpus, check_ops)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Reply, workloads, needs, spent_ops, slices_agree,
                                                before, after, wall_ns, hung, timeline)

namespace {

/// The macros cannot hold std::optional, so a parameter's two optional texts travel beside them.
void add_defaults(text::Json& json, const std::vector<model::Workload>& workloads) {
  for (const model::Workload& workload : workloads) {
    for (const model::Param& param : workload.params) {
      text::Json& entry = json[workload.name][param.name];
      entry["default"] = text::or_null(param.default_value);
      entry["older"] = text::or_null(param.older_value);
    }
  }
}

void read_defaults(const text::Json& json, std::vector<model::Workload>& workloads) {
  for (model::Workload& workload : workloads) {
    for (model::Param& param : workload.params) {
      const text::Json& entry = json.at(workload.name).at(param.name);
      param.default_value = text::text_at(entry, "default");
      param.older_value = text::text_at(entry, "older");
    }
  }
}

}  // namespace

Reply refused(const model::Refusal& refusal) {
  Reply reply;
  reply.trial.status = refusal.status;
  reply.trial.reason = refusal.reason;
  reply.hung = refusal.timed_out;
  return reply;
}

std::string encode(const Request& request) {
  text::Json json = nlohmann::json(request);
  json["params"] = model::as_json(request.params);
  // A path need not be UTF-8, so it travels in hexadecimal.
  json["plugin"] = boost::algorithm::hex(request.plugin);
  json["folder"] = boost::algorithm::hex(request.scratch_folder);
  json["work_folder"] = boost::algorithm::hex(request.work_folder);
  return text::to_line(json);
}

Request decode_request(const std::string& line) {
  const text::Json json = text::parse_json(line);
  auto request = nlohmann::json(json).get<Request>();
  request.params = model::params_from(json.at("params"));
  request.plugin = boost::algorithm::unhex(json.at("plugin").get<std::string>());
  request.scratch_folder = boost::algorithm::unhex(json.at("folder").get<std::string>());
  request.work_folder = boost::algorithm::unhex(json.at("work_folder").get<std::string>());
  return request;
}

std::string encode(const Reply& reply) {
  text::Json json = nlohmann::json(reply);
  json["trial"] = model::trial_line(reply.trial);
  json["warnings"] = model::as_json(reply.warnings);
  add_defaults(json["defaults"], reply.workloads);
  return text::to_line(json);
}

Reply decode_reply(const std::string& line) {
  try {
    const text::Json json = text::parse_json(line);
    auto reply = nlohmann::json(json).get<Reply>();
    reply.trial = model::TrialParser().parse(json.at("trial").get<std::string>()).value();
    for (const text::Json& item : json.at("warnings"))
      reply.warnings.push_back(model::warning_from(item));
    read_defaults(json.at("defaults"), reply.workloads);
    return reply;
  } catch (const std::exception&) {
    return refused({model::Status::failed, "the worker's answer was garbled"});
  }
}

}  // namespace mitibench::trial
