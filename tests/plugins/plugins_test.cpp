#include <cstdint>
#include <set>
#include <string>

#include "common/histogram.h"
#include "host.h"
#include "support/catch.h"

namespace mitibench::fake {
namespace {

constexpr std::uint64_t kFileBytes = (5 << 20) + 4096;  // not a whole number of writes

Params small_file(Params params) {
  params.emplace("file_size", std::to_string(kFileBytes));
  return params;
}

/// Plans and prepares a storage case, or reports a skip if this machine cannot run it.
bool ready(Case& storage) {
  const std::string planned = storage.plan();
  if (planned.starts_with("unsupported: io_uring") ||
      planned.find("in memory") != std::string::npos) {
    WARN("skipped: " << planned);
    return false;
  }
  REQUIRE(planned == "ok");
  REQUIRE(storage.prepare() == "ok");
  return true;
}

TEST_CASE("the adapter offers only the steps that a class has") {
  Case bare(ADAPTER_PLUGIN, "adapter.bare");
  CHECK(bare.workload->revision == 3);
  CHECK((!bare.workload->plan && !bare.workload->prepare));
  CHECK((!bare.workload->report && !bare.workload->partner));
  CHECK(bare.measure(1) == "ok");

  const Case thrower(ADAPTER_PLUGIN, "adapter.thrower");
  REQUIRE(thrower.workload->param_count == 2);
  const mitibench_param& param = thrower.workload->params[1];
  CHECK(param.size == sizeof param);
  CHECK(param.type == MITIBENCH_PARAM_CHOICE);
  CHECK(std::string(param.older_value) == "number");
}

TEST_CASE("the adapter turns an exception in any step into a refusal") {
  for (const std::string step : {"plan", "open", "run", "report"}) {
    const auto outcome = [&](const char* throws) {
      Case thrower(ADAPTER_PLUGIN, "adapter.thrower", {{"step", step}, {"throws", throws}});
      return step == "plan" ? thrower.plan() : thrower.measure(1);
    };
    CHECK(outcome("unsupported") == "unsupported: not in " + step);
    CHECK(outcome("error") == "failed: broke in " + step);
    CHECK_THAT(outcome("number"), mentions("failed: the plugin threw"));
  }
}

TEST_CASE("cpu kernels end where exactly n steps lead, on and off the unrolled length") {
  const auto check = [](const char* name, const Params& params) {
    Case cpu(CPU_PLUGIN, name, params);
    for (const std::uint64_t n : {1, 2, 31, 32, 33, 127, 128, 129, 100'003}) {
      CAPTURE(name, n);
      CHECK(cpu.measure(n) == "ok");
    }
  };
  for (const char* name :
       {"cpu.clock", "cpu.integer", "cpu.float", "cpu.indirect", "cpu.branch", "cpu.store_load"}) {
    check(name, {});
  }
  check("cpu.branch", {{"pattern", "predictable"}});
  for (const char* targets : {"1", "3", "256"}) check("cpu.indirect", {{"targets", targets}});
}

TEST_CASE("every kind of call succeeds, also when a run ends inside a pair") {
  CHECK(Case(SYSCALL_PLUGIN, "syscall.null").measure(1000) == "ok");
  for (const std::string call : {"mix", "read", "write", "open_close", "stat", "map_unmap",
                                 "page_fault", "poll", "socket", "thread", "process"}) {
    CAPTURE(call);
    Case storm(SYSCALL_PLUGIN, "syscall.storm", {{"call", call}});
    CHECK(storm.measure(1) == "ok");
    CHECK(storm.measure(call == "thread" || call == "process" ? 2 : 600) == "ok");
  }
}

TEST_CASE("the token goes round rings of any size, and the OS sees a switch for each hop") {
  for (const char* name : {"switch.thread", "switch.process"}) {
    for (const int tasks : {2, 3, 64}) {
      CAPTURE(name, tasks);
      Case ring(SWITCH_PLUGIN, name, {{"tasks", std::to_string(tasks)}, {"working_set", "4100"}});
      REQUIRE(ring.plan() == "ok");
      CHECK(ring.planned.minimum_ops == 64U * tasks);
      CHECK(ring.measure(1) == "ok");
      CHECK(ring.measure(10 * tasks + 1) == "ok");
      if (ring.counters.contains("switches")) CHECK(ring.counters["switches"] >= 10 * tasks);
    }
  }
}

TEST_CASE("a partner that dies or never starts ends the trial instead of hanging it") {
  for (const char* tasks : {"2", "5"}) {
    Case ring(SWITCH_PLUGIN, "switch.process", {{"tasks", tasks}});
    ring.partners = Partners::kLastOneDies;
    CHECK(ring.measure(10) == "failed: a task in the ring ended early");
    ring.partners = Partners::kRefused;
    CHECK(ring.measure(10) == "unsupported: no partner");
  }
}

TEST_CASE("a storage plan settles the engine and submit, and sizes the file") {
  Case single(STORAGE_PLUGIN, "storage.random", small_file({{"submit", "batch"}}));
  if (!ready(single)) return;
  CHECK(single.params["engine"] == "blocking");
  CHECK(single.params["submit"] == "each");
  CHECK(single.planned.flags == MITIBENCH_PLAN_DEVICE_BOUND);
  CHECK(single.planned.scratch_bytes == kFileBytes);

  Case deep(STORAGE_PLUGIN, "storage.random", {{"queue_depth", "32"}, {"submit", "batch"}});
  if (deep.plan() == "ok") CHECK(deep.planned.minimum_ops >= 32);
  CHECK(deep.params["engine"] == kQueuedEngine);
  CHECK(deep.params["submit"] == "batch");
}

TEST_CASE("a storage plan refuses what cannot run") {
  const auto plan = [](const Params& params) {
    return Case(STORAGE_PLUGIN, "storage.random", params).plan();
  };
  CHECK_THAT(plan({{"engine", kForeignEngine}}), mentions("unsupported: this OS has no"));
  CHECK_THAT(plan({{"engine", "blocking"}, {"queue_depth", "2"}}),
             mentions("unsupported: the blocking engine"));
  CHECK_THAT(plan({{"block_size", "1000"}}), mentions("failed: block_size must be a multiple"));
  CHECK_THAT(plan({{"file_size", "2000000"}}), mentions("failed: file_size must be a multiple"));
  CHECK_THAT(plan(small_file({{"block_size", "8192KiB"}})), mentions("must not exceed file_size"));
}

TEST_CASE("the scratch file is written to its end, and no sector repeats") {
  Case storage(STORAGE_PLUGIN, "storage.random", small_file({}));
  if (!ready(storage)) return;
  const std::string data = read_start(storage.host.scratch, kFileBytes + 1);
  REQUIRE(data.size() == kFileBytes);
  std::set<std::string> sectors{std::string(512, '\0')};
  for (std::size_t at = 0; at < data.size(); at += 512) sectors.insert(data.substr(at, 512));
  CHECK(sectors.size() == kFileBytes / 512 + 1);
}

TEST_CASE("each engine does and times exactly n reads, and fails on a damaged file") {
  for (const Params& params : {Params{}, Params{{"engine", kQueuedEngine}},
                               Params{{"queue_depth", "32"}, {"block_size", "8KiB"}},
                               Params{{"queue_depth", "32"}, {"submit", "batch"}}}) {
    Case storage(STORAGE_PLUGIN, "storage.random", small_file(params));
    if (!ready(storage)) continue;
    CAPTURE(storage.params["engine"], storage.params["queue_depth"], storage.params["submit"]);
    const auto block_bytes = storage.host.get_number(&storage.host, "block_size");
    for (const std::uint64_t n : {1, 31, 32, 33, 500}) {
      REQUIRE(storage.measure(n) == "ok");
      CHECK(storage.samples == n);
      CHECK(storage.counters["io_bytes"] == static_cast<double>(n * block_bytes));
      CHECK(storage.observed_ns == Approx(storage.counters["in_flight_ns"]).epsilon(0.01));
    }
    if (storage.params["submit"] == "each") CHECK(storage.counters["syscalls"] >= 500);
    if (std::string(kQueuedEngine) == "iocp") CHECK(storage.warnings.contains("unverified"));

    resize(storage.host.scratch, 0);
    resize(storage.host.scratch, kFileBytes);
    CHECK_THAT(storage.measure(100), mentions("failed: the scratch file does not hold"));
    resize(storage.host.scratch, 0);
    CHECK_THAT(storage.measure(100), mentions("failed: "));
  }
}

TEST_CASE("sequential writes change exactly n adjacent blocks, to sectors that never repeat") {
  for (const Params& params : {Params{}, Params{{"queue_depth", "8"}}}) {
    Case storage(STORAGE_PLUGIN, "storage.sequential", small_file(params));
    storage.params["op"] = "write";
    storage.params["block_size"] = "4096";
    if (!ready(storage)) continue;
    CHECK(storage.planned.bytes_written_per_op == 4096);
    const std::string before = read_start(storage.host.scratch, kFileBytes);
    REQUIRE(storage.measure(100) == "ok");
    const std::string after = read_start(storage.host.scratch, kFileBytes + 1);
    REQUIRE(after.size() == kFileBytes);
    const auto changed = [&](std::size_t at) {
      return before.compare(at % kFileBytes, 512, after, at % kFileBytes, 512) != 0;
    };
    std::set<std::string> fresh;
    int stretches = 0;
    for (std::size_t at = 0; at < kFileBytes; at += 512) {
      if (changed(at)) fresh.insert(after.substr(at, 512));
      if (changed(at) && !changed(at + 512)) ++stretches;
    }
    CHECK(fresh.size() == 100 * 8);
    CHECK(stretches == 1);
  }
}

TEST_CASE("a latency's bucket is within 1/128 of it") {
  common::Histogram histogram;
  for (const std::uint64_t ns : {0ULL, 63ULL, 64ULL, 127ULL, 128ULL, 129ULL, 65'536ULL, ~0ULL}) {
    histogram.add(ns);
    std::uint64_t total = 0;
    histogram.drain([&](std::uint64_t midpoint_ns, std::uint64_t samples) {
      CHECK(std::max(ns, midpoint_ns) - std::min(ns, midpoint_ns) <= ns / 128);
      total += samples;
    });
    CHECK(total == 1);
  }
}

}  // namespace
}  // namespace mitibench::fake
