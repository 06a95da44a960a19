#include <map>

#include "figures/prices.h"
#include "report/json/run.h"
#include "report/terminal/run.h"
#include "report/terminal/text_page.h"
#include "store/result.h"
#include "support/catch.h"
#include "support/simulated_run.h"
#include "text/strings.h"

namespace {

/// A 4 GHz machine on which a system call takes 200 ns, a plain loop 3 cycles a pass, and a
/// mitigated one 400 more for verw and 20 more for any other sequence.
Reply priced_machine(const Request& request) {
  if (!request.workload.starts_with("mitigation.")) return steady_reply(request, 200);
  const double extra = request.workload == "mitigation.verw" ? 400 : 20;
  const double cycles = 3 + (to_text(request.params.at("loop")) == "plain" ? 0 : extra);
  Reply reply = steady_reply(request, cycles / 4);
  if (request.slice_ops > 0) reply.trial.cycles = Cycles{50, 2, 0.25, 1};
  return reply;
}

SimulatedRun priced_run(const Strings& lines, Strings evidence = {},
                        const SimulatedWorker::Answer& answer = priced_machine) {
  for (const auto& [file, line] : lines) evidence["vuln." + file] = line;
  Schedule schedule = schedule_of({"syscall.null"}, 2);
  schedule.profile.prices = true;
  SimulatedWorker worker(answer);
  return simulate(schedule, worker, 1, evidence);
}

Json price_named(const Run& run, const std::string& mechanism) {
  const Json json = runs_json({&run});
  for (const Json& price : json["runs"][0]["prices"]) {
    if (price["mechanism"] == mechanism) return price;
  }
  return {};
}

std::string reason_for(const Run& run, const std::string& mechanism) {
  const Json price = price_named(run, mechanism);
  CHECK((price.at("ns").is_null() && price.at("cycles").is_null()));
  return price.at("reason");
}

const Strings kSkylake{{"meltdown", "Mitigation: PTI"},
                       {"mds", "Mitigation: Clear CPU buffers; SMT vulnerable"},
                       {"tsx_async_abort", "Mitigation: Clear CPU buffers; SMT vulnerable"},
                       {"spectre_v2", "Mitigation: Retpolines; IBPB: conditional; RSB filling"}};

}  // namespace

TEST_CASE("a price is the difference from the plain loop, in cycles and in time") {
  const SimulatedRun result = priced_run(kSkylake);
  const Json retpoline = price_named(result.run, "retpoline");
  CHECK((retpoline["cycles"] == 20 && retpoline["ns"] == 5));
  CHECK((retpoline["reason"].is_null() && retpoline["share_of_syscall"].is_null()));
  const Json verw = price_named(result.run, "clear_buffers");
  CHECK(verw["mitigations"] == Json{"mds", "tsx_async_abort"});
  CHECK((verw["share_of_syscall"] == 0.5 && verw["calls_per_s_for_1_percent"] == 1e5));
  CHECK(price_named(result.run, "ibpb_conditional").is_null());
  CHECK(price_named(parse_result(result.lines, "stored"), "clear_buffers") == verw);
}

TEST_CASE("what cannot be copied gets the bound and the campaign") {
  const std::string reason = reason_for(priced_run(kSkylake).run, "pti");
  CHECK_THAT(reason, mentions("takes 200 ns here") && mentions("attribution"));
}

TEST_CASE("verw has no price unless the kernel says that it clears") {
  const SimulatedRun result = priced_run(
      {{"mds", "Vulnerable: Clear CPU buffers attempted, no microcode; SMT vulnerable"}});
  CHECK_THAT(reason_for(result.run, "clear_buffers"), mentions("microcode"));
  CHECK(result.run.price_trials.empty());
}

TEST_CASE("buffers that are cleared only for virtual machines are no part of a system call") {
  const SimulatedRun result =
      priced_run({{"mds", "Not affected"},
                  {"tsx_async_abort", "Not affected"},
                  {"mmio_stale_data", "Mitigation: Clear CPU buffers; SMT vulnerable"}});
  CHECK(active_mechanisms(result.run.state).empty());
  CHECK(result.run.price_trials.empty());
}

TEST_CASE("a copy that takes longer than a whole system call gets no share of one") {
  const SimulatedRun result = priced_run(kSkylake, {}, [](const Request& request) {
    return request.workload == "syscall.null" ? steady_reply(request, 60) : priced_machine(request);
  });
  const Json verw = price_named(result.run, "clear_buffers");
  CHECK(verw["ns"] == 100);
  CHECK((verw["share_of_syscall"].is_null() && verw["calls_per_s_for_1_percent"].is_null()));
}

TEST_CASE("nothing is priced under emulation") {
  const SimulatedRun result = priced_run(kSkylake, {{"hypervisor.signature", "TCGTCGTCGTCG"}});
  CHECK_THAT(reason_for(result.run, "retpoline"), mentions("emulation"));
  CHECK_THAT(reason_for(result.run, "pti"), !mentions("200 ns"));
  CHECK(result.run.price_trials.empty());
}

TEST_CASE("another architecture's mechanisms get a reason") {
  const SimulatedRun result = priced_run(
      {{"spectre_v2", "Mitigation: Branch predictor hardening, BHB"}}, {{"cpu.arch", "aarch64"}});
  CHECK_THAT(reason_for(result.run, "predictor_hardening"), mentions("only on x86-64"));
  CHECK_THAT(reason_for(result.run, "bhb"), mentions("only on x86-64"));
}

TEST_CASE("a sequence that is refused, even late, has its reason and spoils no other") {
  const int good_answers = GENERATE(0, 16);
  const SimulatedRun result =
      priced_run(kSkylake, {}, [left = good_answers](const Request& request) mutable {
        if (request.workload == "mitigation.retpoline" && left-- <= 0)
          return refused({Status::skipped, "this process has a shadow stack"});
        return priced_machine(request);
      });
  CHECK_THAT(reason_for(result.run, "retpoline"), mentions("shadow stack"));
  CHECK(price_named(result.run, "rsb_filling")["cycles"] == 20);
  CHECK_FALSE(result.run.has_failure());
}

TEST_CASE("the first screen says what is on, what it costs and what is unprotected") {
  Strings lines = kSkylake;
  lines["spec_rstack_overflow"] = "Vulnerable: Safe RET, no microcode";
  TextPage page(false, 400);
  write_run(page, priced_run(lines).run);
  const std::string text = join(words(page.text()), " ");
  CHECK_THAT(text, mentions("Unprotected Inception (its mitigation runs all the same)"));
  CHECK_THAT(text, mentions("Safe RET Inception 5.0 (5.0 to 5.0) 20 function return"));
  CHECK_THAT(text, mentions("Buffer clearing is 50% of a system call that does nothing, and takes "
                            "1% of a CPU at 100 k calls a second."));
  CHECK_THAT(text, mentions("Page-table swap (Meltdown). Only the kernel can do this."));
  CHECK(text.find("prices of a copy") == text.rfind("prices of a copy"));
}
