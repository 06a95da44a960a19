// The measuring loop with made-up times in place of processes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "mitigations/decode.h"
#include "model/result_lines.h"
#include "run/rounds.h"
#include "support/namespaces.h"

/// Answers each request at once, and moves its own clock on by the time that the answer claims.
class SimulatedWorker : public Worker {
 public:
  using Answer = std::function<Reply(const Request&)>;

  explicit SimulatedWorker(Answer answer) : answer_(std::move(answer)) {}

  Reply ask(const Request& request, double timeout_ns) override {
    requests.push_back(request);
    Reply reply = answer_(request);
    // A real trial takes about a quarter longer, for its process, its warm-up and its witnesses.
    clock_ns_ += reply.hung ? timeout_ns : 1.25 * reply.trial.elapsed_ns;
    return reply;
  }
  [[nodiscard]] double now_ns() const override { return clock_ns_; }

  void pass_time(double ns) { clock_ns_ += ns; }

  std::vector<Request> requests;

 private:
  Answer answer_;
  double clock_ns_ = 0;
};

/// The answer of a workload whose operations each take `op_ns`.
inline Reply steady_reply(const Request& request, double op_ns) {
  const std::uint64_t ops = request.step == Step::measure ? request.ops : 100;
  return {.trial = {.ops = ops, .elapsed_ns = op_ns * static_cast<double>(ops)}, .spent_ops = ops};
}

/// Keeps what the loop says.
struct KeptProgress : Progress {
  void step(const std::string& /*text*/) override {}
  void update(double fraction, double /*left_ns*/, const std::string& /*text*/) override {
    fractions.push_back(fraction);
  }
  void note(const std::string& text) override { notes.push_back(text); }

  std::vector<double> fractions;
  std::vector<std::string> notes;
};

/// A case for each workload, under the variant "default", with trials of 45 ms.
inline Schedule schedule_of(const std::vector<std::string>& workloads, int rounds) {
  Schedule schedule{.profile = {.rounds = rounds, .variants = {{"default", {}}}}};
  for (const std::string& name : workloads) {
    const Case spec{.name = name,
                    .workload = name,
                    .revision = 1,
                    .variants = {"default"},
                    .control = name == kClock || name == kInteger};
    schedule.jobs.push_back(
        {.item = {.spec = spec, .trial_time_ns = 45e6, .timeout_ns = 1e9}, .cpus = {0}});
  }
  return schedule;
}

/// What a simulated run leaves: the run itself, the lines of its result, and its progress.
struct SimulatedRun {
  Run run;
  std::string lines;
  KeptProgress progress;
};

inline SimulatedRun simulate(const Schedule& schedule, Worker& worker, std::uint32_t seed = 1,
                             const Strings& more_evidence = {}, Lookout lookout = {}) {
  const bool watched = lookout.activity().has_value();
  static int count = 0;
  Run header{
      .id = std::to_string(++count),
      .created_us = count,
      .rounds = schedule.profile.rounds,
      .seed = seed,
      .variants = schedule.profile.variants,
      .evidence = {"linux",
                   {{"cpu.vendor", "AuthenticAMD"}, {"cpu.family", "25"}, {"cpu.model", "17"}}}};
  header.set_stopping_rule(schedule.stopping_rule());
  header.priced = schedule.profile.prices;
  if (header.priced) header.profile_json = R"({"prices":true})";
  header.evidence.values.insert(more_evidence.begin(), more_evidence.end());
  header.state = decode(header.evidence);
  for (const PlannedCase& job : schedule.jobs) header.cases.push_back(job.item.spec);
  SimulatedRun result{.lines = opening_lines(header)};
  Recorder recorder(header, [&](std::string_view line) { result.lines += line; });
  Undisturbed undisturbed(std::move(lookout), worker, recorder, result.progress);
  measure_rounds(schedule, {}, worker, recorder, result.progress, undisturbed);
  if (watched) {
    Sensors sensors;
    undisturbed.finish(sensors);
    recorder.add(sensors);
  }
  result.run = std::move(recorder).take();
  result.run.complete = true;
  return result;
}
