#include "run/trial_runner.h"

#include <fmt/format.h>

#include "mitigations/decode.h"
#include "model/redaction.h"
#include "model/titles.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::run {
namespace {

/// How long the worker may take. A workload that applies the timeout to each of its operations gets
/// enough for all of them, and for a few untimed steps around each.
double deadline_ns(const Slot& slot) {
  const double timeout_ns = slot.job->item.timeout_ns;
  if (slot.request.step == trial::Step::sustain) return slot.request.trial_time_ns + timeout_ns;
  if (!slot.job->needs.own_timeout) return timeout_ns;
  constexpr double kMostProbes = 20;
  constexpr double kYearNs = 3e16;
  const double ops = slot.request.step == trial::Step::calibrate
                         ? kMostProbes
                         : static_cast<double>(slot.request.ops + slot.request.warm_up_ops);
  return std::min(4 * (ops + 1) * timeout_ns + 10e9, kYearNs);
}

}  // namespace

std::string Slot::name() const {
  return fmt::format("{} ({})", short_name_of(job->item.spec), variant->name);
}

trial::Reply TrialRunner::ask(trial::Request request, double timeout_ns) {
  request.seed = random_();
  return worker_.ask(request, timeout_ns);
}

trial::Reply TrialRunner::measure(const Slot& slot) {
  trial::Reply reply = ask(slot.request, deadline_ns(slot));
  if (reply.hung) reply.trial.reason += "; if it needs longer, raise 'timeout' in the profile";
  record_warnings(slot, reply);
  if (!reply.ok()) return reply;
  const std::string before = tag_of(reply.before);
  const std::string after = tag_of(reply.after);
  const std::string& opening = recorder_.run().state.tag;
  if (before != after || before != opening) {
    return trial::refused({model::Status::failed,
                           fmt::format("the mitigation state changed during the {}, from {} to {}",
                                       before != after ? "trial" : "run",
                                       before != after ? before : opening, after)});
  }
  if (!(reply.trial.value() > 0))
    return trial::refused({model::Status::failed, "the clock did not advance"});
  return reply;
}

/// The system-wide tag, with the changeable part of the opening evidence replaced.
std::string TrialRunner::tag_of(const model::Strings& mitigations) const {
  if (mitigations == mitigations_) return recorder_.run().state.tag;
  model::Evidence evidence = recorder_.run().evidence;
  for (const auto& [key, value] : mitigations_) evidence.values.erase(key);
  for (const auto& [key, value] : mitigations) evidence.values[key] = value;
  return mitigations::decode(evidence).tag;
}

void TrialRunner::record_warnings(const Slot& slot, const trial::Reply& reply) {
  for (model::Warning warning : reply.warnings) {
    warning.message = model::without_credentials(warning.message, slot.job->item);
    recorder_.warn(warning, slot.job->item.spec.name);
  }
}

void TrialRunner::record(const Slot& slot, std::optional<int> round, const trial::Reply& reply) {
  model::Trial trial = reply.trial;
  trial.case_name = slot.job->item.spec.name;
  trial.variant = slot.variant->name;
  trial.round = round;
  trial.reason = model::without_credentials(trial.reason, slot.job->item);
  trial.tag = mitigations::case_tag(recorder_.run().state.tag, trial.task);
  recorder_.add(trial);
  if (trial.status != model::Status::failed) return;
  progress_.note(fmt::format("{} failed: {}", slot.name(), trial.reason));
  if (text::trim(reply.output).empty()) return;
  const std::string output =
      model::without_credentials(text::decode_text(text::trim(reply.output)), slot.job->item);
  for (const std::string& line : text::split(output, '\n')) {
    progress_.note("  | " + text::replace_all(line, "\t", "    "));
  }
}

}  // namespace mitibench::run
