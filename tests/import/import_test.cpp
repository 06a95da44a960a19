#include "import/import.h"
#include "support/namespaces.h"

#include <fmt/format.h>

#include <cmath>

#include "store/result.h"
#include "support/catch.h"
#include "text/strings.h"

namespace {

Run imported(const std::string& text) {
  return import_file(text, "in", {}).at(0).run;
}

/// "name=value,value unit", for each case.
std::string figures_text(const std::string& text) {
  const Run run = imported(text);
  std::vector<std::string> cases;
  for (const Series& series : run.series) {
    std::vector<std::string> values;
    for (const Sample& sample : series.samples)
      values.push_back(std::to_string(std::llround(sample.value * 10)));
    if (series.status() != Status::ok) values.emplace_back(to_text(series.status()));
    cases.push_back(run.case_of(series).name + '=' + join(values, ",") + ' ' +
                    run.case_of(series).unit);
  }
  return join(cases, "; ");
}

/// A report of these jobs, with bs=4k and direct=1 for all.
std::string fio(const std::string& jobs) {
  return R"({"fio version": "fio-3.33", "global options": {"direct": "1", "bs": "4k"}, "jobs": [)" +
         jobs + "]}";
}

}  // namespace

TEST_CASE("a typed table reads the same however it was saved") {
  for (const char* text :
       {"name,value,unit\n\"a, b\",1200.5,score\nc,2,ms\nc,0.003,s\nd,,fps\n",
        "sep=;\r\nMy results\r\n\r\nUnit;Name;Value;Note\r\nScore;a, "
        "b;1.200,5;x\r\nms;c;2\r\n;;\r\nseconds;c;0,003\r\nFPS;d;n/a",
        "name\tvalue\tunit\na, b\t1 200,5\tscore\nc\t2000\tµs\nc\t3e6\tns/op\nd\tNaN\tfps\n"}) {
    CHECK(figures_text(text) == "a, b=12005 score; c=20000000,30000000 ns; d=skipped fps");
  }
  CHECK(imported("name,value,unit\na,1,MB/sec").cases.at(0).higher_is_better);
}

TEST_CASE("a table that could be misread is refused at its line") {
  for (const auto& [row, said] : Strings{{"a,1,furlongs", "in:2: unknown unit 'furlongs'"},
                                         {"a,\"1,234\",score", "in:2: '1,234' may or may not"},
                                         {"a,1,ms/s", "in:2: unknown unit"},
                                         {"a,373,9,score", "in:2: more cells"},
                                         {"a,1.2.3,score", "in:2: the value"},
                                         {"a,0,score", "in:2: the value must be above 0"},
                                         {"a,1,score\na,1,s", "in both score and ns"}}) {
    CHECK_THROWS_WITH(imported("name,value,unit\n" + row), mentions(said));
  }
  CHECK_THROWS_WITH(imported("hello"), mentions("CrystalDiskMark"));
}

TEST_CASE("Google Benchmark's JSON survives stray lines, NaN, duplicate keys and aggregates") {
  const std::string text = R"([INFO] starting
{"context": {"date": "2025-01-01T02:00:00+02:00", "library_version": "v1.9.4", "host_name": "me"},
 "benchmarks": [
2025 was a warning
  {"name": "a", "run_type": "iteration", "repetition_index": 1, "real_time": 9, "real_time": 2, "time_unit": "us"},
  {"name": "a", "run_type": "iteration", "repetition_index": 0, "real_time": 1, "time_unit": "us", "x": NaN},
  {"name": "a_mean", "run_name": "a", "run_type": "aggregate", "aggregate_name": "mean", "real_time": 7},
  {"name": "b_mean", "real_time": 5}, {"name": "b_median", "real_time": 4}, {"name": "b_stddev", "real_time": 0.1},
  {"name": "c NaN", "real_time": -Infinity}, {"name": "d", "error_occurred": true, "real_time": 0}]}
done)";
  CHECK(figures_text(text) == "a=10000,20000 ns; b=40 ns; c NaN=failed ns; d=failed ns");
  CHECK(imported(text).started == "2025-01-01T00:00:00Z");
  CHECK(imported(text).tool == "Google Benchmark 1.9.4");
  CHECK(imported(text).id == imported(replace_all(text, "\n", "\r\n")).id);
  CHECK_THROWS_WITH(imported(text.substr(0, 300)), mentions("in:"));
}

TEST_CASE("Google Benchmark's context is kept, and a name that ends like an aggregate's") {
  const Run run = imported(R"({"context": {"num_cpus": 4, "library_build_type": "debug"},
      "benchmarks": [{"name": "a", "real_time": 1}]})");
  CHECK(run.build == Strings{{"library_build_type", "debug"}, {"num_cpus", "4"}});
  CHECK(figures_text("name,real_time,time_unit\nAudio_RMS,2,ns\nb_BigO,3,\nb_RMS,4,\n") ==
        "Audio_RMS=20 ns");
}

TEST_CASE("CrystalDiskMark's mix and zero fill are part of what a row says") {
  const Case item =
      imported(
          "[Mix] Read 70%/Write 30%\nRND 4KiB (Q= 1, T= 1): 40.0 MB/s\nTest: 1 GiB (x5) <0Fill>\n")
          .cases.at(0);
  CHECK_THAT(item.name, mentions("op=mix of 70% reads"));
  CHECK(item.marks.contains("zero_fill"));
}

TEST_CASE("CrystalDiskMark rows are known by what they did") {
  CHECK(
      figures_text(
          "Sequential Read (Q= 32,T= 1) : 131,072 MB/s\nSequential Write (T= 1) : 0.000 MB/s\n") ==
      "storage.sequential/op=read/queue_depth=32/block_size=128KiB/threads=1=10000000 ns; "
      "storage.sequential/op=write/queue_depth=1/block_size=1MiB/threads=1=skipped ns");
  const std::string report =
      "[Write]\nRND 4KiB (Q= 32, T= 2): 409.600 MB/s [ 100000.0 IOPS] < 20.00 us>\nTest: 1 GiB "
      "(x5)\n";
  CHECK(
      figures_text(report) ==
      "storage.random/op=write/queue_depth=32/block_size=4KiB/threads=2/file_size=1GiB=100000 ns");
  CHECK(imported(report).cases.at(0).marks.contains("shallow"));
  CHECK_THROWS_WITH(imported(report + report), mentions("in:4: a second report"));
}

TEST_CASE("fio jobs on different drives are different cases") {
  const Run run = imported(R"({"fio version": "fio-3.33", "jobs": [
      {"groupid": 0, "job options": {"filename": "/dev/a", "size": "1GiB"}, "read": {"bw": 9, "iops": 2}},
      {"groupid": 1, "job options": {"filename": "/dev/b", "size": "1GiB"}, "read": {"bw": 4, "iops": 1}}]})");
  REQUIRE(run.cases.size() == 2);
  CHECK_THAT(run.cases[1].name, mentions("file_size=1000000000/engine=blocking cached/target="));
  const Run swapped = imported(R"({"fio version": "fio-3.33", "jobs": [
      {"groupid": 0, "job options": {"filename": "/dev/b"}, "read": {"bw": 4, "iops": 1}},
      {"groupid": 1, "job options": {"filename": "/dev/a"}, "read": {"bw": 9, "iops": 2}}]})");
  CHECK(swapped.cases.at(0).params.at("target") == run.cases[1].params.at("target"));
}

TEST_CASE("fio jobs that sync their writes are other work") {
  const Run run =
      imported(R"({"fio version": "fio-3.33", "global options": {"direct": "1"}, "jobs": [
      {"groupid": 0, "job options": {"rw": "write"}, "write": {"bw": 900, "iops": 225}},
      {"groupid": 1, "job options": {"rw": "write", "fsync": "1"}, "write": {"bw": 4, "iops": 1}}]})");
  CHECK_THAT(run.cases.at(1).name, mentions("engine=blocking fsync:1"));
}

TEST_CASE("fio jobs that ran together are summed") {
  const std::string job =
      R"({"job options": {"numjobs": "2"}, "read": {"bw": 200000, "iops": 50000}})";
  CHECK(
      figures_text(
          R"({"fio version": "fio-3.33", "global options": {"rw": "randread", "direct": "1", "ioengine": "libaio", "bs": "4kb"}, "jobs": [)" +
          job + ',' + job + "]}") ==
      "storage.random/op=read/queue_depth=1/block_size=4KiB/threads=2/engine=aio=100000 ns");
}

TEST_CASE("a fio job's time is for the I/Os that it really did") {
  for (const auto& [options, bytes_per_s] : Strings{{R"("bssplit": "4k/50:64k/50")", "348160000"},
                                                    {R"("kb_base": "1000")", "40000000"},
                                                    {R"("group_reporting": "")", "10485760000"}}) {
    const std::string job =
        fmt::format(R"({{"job options": {{{}}}, "read": {{"iops": 10000, "bw_bytes": {}}}}})",
                    options, bytes_per_s);
    CHECK_THAT(figures_text(fio(job)), mentions("=1000000 ns"));
  }
}

TEST_CASE("I/Os in flight after a ramp do not change a fio job's block size") {
  const Run run = imported(fio(R"({"job options": {"bs": "1M", "iodepth": "256", "ramp_time": "5"},
      "read": {"iops": 30, "total_ios": 300, "bw_bytes": 58195968}})"));
  CHECK_THAT(run.cases.at(0).name, mentions("block_size=1MiB"));
}

TEST_CASE("no fio job vanishes") {
  const Run run =
      imported(fio(R"({"groupid": 0, "read": {"bw": 400, "iops": 100}, "job options": {}},
      {"groupid": 1, "error": 5, "job options": {"rw": "randrw"}, "read": {}, "write": {}},
      {"groupid": 2, "job options": {"rw": "randtrim"}, "trim": {"bw": 400, "iops": 100}})"));
  REQUIRE(run.series.size() == 4);
  CHECK((run.series[1].status() == Status::failed && run.series[2].status() == Status::failed));
  CHECK((run.cases[3].name == "fio randtrim" && run.series[3].status() == Status::skipped));
}

TEST_CASE("fio jobs are repetitions only if they are alike, and marked if they ran beside others") {
  const std::string reader =
      R"({"groupid": 0, "job options": {}, "read": {"bw": 400, "iops": 100}},)";
  const Run tuned = imported(
      fio(reader +
          R"({"groupid": 1, "job options": {"fixedbufs": ""}, "read": {"bw": 800, "iops": 200}})"));
  CHECK_THAT(tuned.cases.at(1).name, mentions("fixedbufs:1"));
  CHECK(tuned.cases[0].marks.empty());
  const Run both = imported(
      fio(reader +
          R"({"groupid": 0, "job options": {"rw": "write"}, "write": {"bw": 400, "iops": 100}})"));
  CHECK(both.cases.at(0).marks.contains("concurrent"));
}
