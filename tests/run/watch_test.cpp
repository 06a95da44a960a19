#include "run/watch.h"

#include <algorithm>

#include "figures/validity.h"
#include "support/catch.h"
#include "support/simulated_run.h"
#include "text/strings.h"

namespace {

/// A machine on which another program works between two moments, and doubles every trial's time.
struct BusyMachine {
  double from_s = 0;
  double to_s = 0;
  double cpus = 1;
  double bytes_per_s = 0;
  double stolen_share = 0;
  bool unplugs = false;
  SimulatedWorker worker{
      [this](const Request& request) { return steady_reply(request, is_busy() ? 200 : 100); }};

  [[nodiscard]] double now_s() const { return worker.now_ns() / 1e9; }
  [[nodiscard]] bool is_busy() const { return now_s() >= from_s && now_s() < to_s; }
  [[nodiscard]] double busy_s() const { return std::clamp(now_s(), from_s, to_s) - from_s; }

  Lookout lookout() {
    return {.activity =
                [this] {
                  return os::Activity{.time_s = now_s(),
                                      .programs_cpu_s = now_s() + cpus * busy_s(),
                                      .own_cpu_s = now_s(),
                                      .stolen_s = stolen_share / (1 - stolen_share) * busy_s(),
                                      .disk_bytes = bytes_per_s * busy_s()};
                },
            .programs =
                [this] {
                  return ProgramTimes{{7, {"editor", 500}}, {8, {"compiler", cpus * busy_s()}}};
                },
            .changed_setting = [this]() -> std::optional<Warning> {
              if (!unplugs || !is_busy()) return std::nullopt;
              return Warning{"power_changed", "It is on battery.", "Plug it in."};
            },
            .sleep = [this](double seconds) { worker.pass_time(seconds * 1e9); },
            .cpus = 8};
  }

  SimulatedRun measure(const Schedule& schedule) {
    return simulate(schedule, worker, 1, {}, lookout());
  }
};

Schedule six_cases(int rounds = 20) {
  return schedule_of({"a.1", "a.2", "a.3", "a.4", "a.5", "a.6"}, rounds);
}

std::size_t slow_trials_in(const Run& run) {
  std::size_t count = 0;
  for (const Series& series : run.series)
    count +=
        std::ranges::count_if(series.samples, [](const Sample& one) { return one.value > 150; });
  return count;
}

}  // namespace

TEST_CASE("an idle machine gives a good run, and watching it takes no time") {
  BusyMachine watched;
  BusyMachine unwatched;
  const SimulatedRun result = watched.measure(six_cases());
  simulate(six_cases(), unwatched.worker);
  CHECK(validity_of(result.run).grade == Grade::good);
  CHECK(result.run.sensors.repeated_rounds == 0);
  CHECK(watched.now_s() == unwatched.now_s());
}

TEST_CASE("a spoiled round is measured again, and the busiest program is named but not stored") {
  BusyMachine machine{.from_s = 2, .to_s = 6};
  const SimulatedRun result = machine.measure(six_cases());
  CHECK(validity_of(result.run).grade == Grade::good);
  CHECK(result.run.sensors.repeated_rounds == 1);
  for (const Series& series : result.run.series) CHECK(series.samples.size() == 20);
  // The round in which the load began may pass, if little of it was under that load.
  CHECK(slow_trials_in(result.run) <= 4);
  REQUIRE(result.progress.notes.size() == 1);
  CHECK(contains(result.progress.notes[0], "The busiest program is compiler. Waiting up to"));
  CHECK_FALSE(contains(result.lines, "compiler"));
}

TEST_CASE("a load that does not end spoils the run after one wait, and every trial is kept") {
  const auto reasons_for = [](BusyMachine&& machine) {
    machine.to_s = 1e6;
    const SimulatedRun result = machine.measure(six_cases());
    CHECK(result.progress.notes.size() == 1);
    CHECK(result.run.series.front().samples.size() == 20);
    CHECK(machine.now_s() < 25);
    const Validity validity = validity_of(result.run);
    CHECK(validity.grade == Grade::spoiled);
    return join({validity.reasons.begin(), validity.reasons.end()}, " ");
  };
  CHECK(reasons_for({}) == "background_load");
  CHECK(reasons_for({.cpus = 0, .bytes_per_s = 50e6}) == "disk_load");
  CHECK(reasons_for({.cpus = 0, .stolen_share = 0.4}) == "starved");
  CHECK(reasons_for({.cpus = 0, .unplugs = true}) == "power_changed");
}

TEST_CASE("a little load, or a few spoiled rounds at the end, leave a run that counts") {
  for (const auto& [from_s, cpus] : {std::pair(0.0, 0.3), std::pair(32.0, 2.0)}) {
    BusyMachine machine{.from_s = from_s, .to_s = 1e6, .cpus = cpus};
    Schedule schedule = six_cases(100);
    const Validity validity = validity_of(machine.measure(schedule).run);
    CHECK(validity.grade == Grade::rough);
    CHECK(validity.reasons == std::set<std::string>{"some_load"});
  }
}

TEST_CASE("waiting takes at most half of the time that a run is allowed") {
  BusyMachine machine{.to_s = 1e6};
  Schedule schedule = six_cases(1000);
  schedule.profile.max_time_ns = 20e9;
  const SimulatedRun result = machine.measure(schedule);
  CHECK(machine.now_s() <= 20.5);
  CHECK(result.run.rounds_made() >= 20);
  CHECK(validity_of(result.run).grade == Grade::spoiled);
}

TEST_CASE("a drive's trials are never repeated, and a profile of them alone is still judged") {
  BusyMachine machine{.to_s = 1e6};
  Schedule schedule = schedule_of({"storage.random"}, 5);
  schedule.jobs[0].needs.device_bound = true;
  const SimulatedRun result = machine.measure(schedule);
  CHECK(validity_of(result.run).grade == Grade::spoiled);
  CHECK(std::ranges::count(machine.worker.requests, Step::measure, &Request::step) == 5);
}

TEST_CASE("our own writes are no load when they reach the drive later") {
  os::Activity now;
  Watch watch({.activity = [&] { return now; }});
  const auto write_back = [&] {
    now.time_s += 1;
    now.disk_bytes += 1e8;
  };
  now.own_written_bytes = 1e8;
  CHECK_FALSE(watch.over(write_back));
  CHECK(watch.over(write_back).value().code == "disk_load");
}

TEST_CASE("one busy thread spoils a machine of any size, and an idle desktop does not") {
  for (const int cpus : {1, 2, 4, 16, 256}) {
    CHECK(spoiler_in({.seconds = 1, .cpu_s = cpus == 1 ? 0.5 : 0.95}, cpus));
    CHECK_FALSE(
        spoiler_in({.seconds = 1, .cpu_s = std::min(0.04 * cpus, 0.6), .disk_bytes = 1e6}, cpus));
  }
}

TEST_CASE("a battery that fills is no change of conditions, and a pulled plug is") {
  const auto state = [](const char* supplies) {
    return decode({"linux", {{"power.supplies", supplies}}});
  };
  const State opening = state("Mains=1 Battery=Charging");
  CHECK_FALSE(changed_condition(opening, state("Mains=1 Battery=Full")));
  CHECK(changed_condition(opening, state("Mains=0 Battery=Discharging")).value().message ==
        "“Power source” went from mains to battery during the run.");
}

TEST_CASE("a wait ends after enough quiet seconds in a row, or at its limit") {
  KeptProgress progress;
  BusyMachine machine{.to_s = 4};
  Watch watch(machine.lookout());
  CHECK_FALSE(watch.wait_until_quiet(2e9, 3, progress));
  CHECK(watch.wait_until_quiet(60e9, 3, progress));
  CHECK(machine.now_s() == 7);
}
