// The output of DiskSpd, KDiskMark, fio, hyperfine and the Phoronix Test Suite.
#include "reading.h"

TEST_CASE("DiskSpd's text and XML give the same run") {
  const std::string text = sample("diskspd_text/mix");
  const std::string rest =
      "mix of 75% reads/queue_depth=4/block_size=8KiB/threads=2/file_size=2GiB/engine=iocp=";
  CHECK(sides_in(text) ==
        fmt::format("storage.random/op=read in a {0}33333.3 ns; storage.random/op=write in a "
                    "{0}100000 ns; storage.random/op={0}25000 ns",
                    rest));
  CHECK(first_side(text).series.at(1).metrics.at("latency_p99_ns").at(0) == 800'000);
  CHECK(warnings_of(text).empty());
  CHECK(first_side("Score: 3\n" + sample("diskspd_xml/mix")).id == first_side(text).id);
}

TEST_CASE("DiskSpd output that is cached, edited, cut off or doubled is not taken as it is") {
  const std::string text = sample("diskspd_text/mix");
  CHECK_THAT(warnings_of(replace_all(text, "software cache disabled", "using software cache")),
             mentions("cached"));
  CHECK_THAT(sides_in(replace_all(text, "software cache", "software and hardware cache")),
             mentions("engine=iocp write-through="));
  CHECK_THAT(warnings_of(replace_all(text, "30000.00", "33000.00")), mentions("figures_disagree"));
  CHECK_THROWS_WITH(sides_in(text.substr(0, text.find("Write IO"))), mentions("cut off"));
  CHECK_THROWS_WITH(sides_in(text.substr(text.find("Total IO"))),
                    mentions("without their parameters"));
  CHECK_THROWS_WITH(sides_in(text + text), mentions("a second report"));
  CHECK_THROWS_WITH(
      sides_in(replace_all(text, "System information", "path: 'b'\nblock size: 512\n")),
      mentions("different work"));
}

TEST_CASE("KDiskMark is told from CrystalDiskMark, and its rate corrected") {
  const std::string row =
      "[Read]\nRandom 4 KiB (Q= 1, T= 1): 40.000 MB/s [ 10000.0 IOPS] < 99.00 us>\n";
  const std::string banner = "KDiskMark (3.1.4): https://example.org\n";
  CHECK(first_side(banner + row).tool == "KDiskMark 3.1.4");
  CHECK(first_side(row).tool == "KDiskMark");
  for (const std::string& text : {row, banner + row, banner + replace_all(row, "40.000", "40.960")})
    CHECK_THAT(sides_in(text), mentions("=100000 ns"));
  CHECK(warnings_of(banner + row).empty());
  CHECK_THAT(warnings_of(replace_all(row, "40.000", "30.000")),
             mentions("MB/s and IOPS do not agree"));
}

TEST_CASE("a rate that no drive reaches is warned of") {
  CHECK_THAT(warnings_of("[Read]\nSEQ 1MiB (Q= 8, T= 1): 41000.0 MB/s\n"), mentions("too_fast"));
  CHECK(warnings_of("[Read]\nSEQ 1MiB (Q= 8, T= 1): 14500.0 MB/s\n").empty());
}

TEST_CASE("fio's servers are added up, and a mixed job is judged as a whole") {
  const Run servers = first_side(sample("fio/servers"));
  REQUIRE(servers.series.size() == 1);
  CHECK(servers.series[0].metrics.at("iops").at(0) == 3990);
  CHECK(servers.cases[0].details.at("iops_of_each_job") == "1000.00, 3000.00");
  CHECK(first_side(replace_all(sample("fio/servers"), "\"bs\"", "\"numjobs\": \"4\", \"bs\""))
            .cases.at(0)
            .threads == 8);
  const std::string mixed = sample("fio/mixed");
  CHECK_THAT(sides_in(mixed),
             mentions("op=mix of 80% "
                      "reads/queue_depth=32/block_size=4KiB/threads=1/engine=blocking=200000 ns"));
  CHECK(warnings_of(mixed).empty());
  CHECK_THAT(warnings_of(replace_all(mixed, "3100000", "310000")), mentions("shallow"));
}

TEST_CASE("fio jobs are summed only if they ran at the same time") {
  const auto two_jobs = [](int group, const char* option) {
    return sides_in(fmt::format(R"({{"fio version": "fio-3.33", "jobs": [
        {{"groupid": 0, "job options": {{}}, "read": {{"iops": 1000, "bw": 4000}}}},
        {{"groupid": {}, "job options": {{"{}": "a"}}, "read": {{"iops": 1000, "bw": 4000}}}}]}})",
                                group, option));
  };
  CHECK_THAT(two_jobs(1, "new_group"), mentions("=500000 ns"));
  CHECK_THAT(two_jobs(0, "wait_for"), mentions("=1e+06,1e+06 ns"));
  CHECK_THAT(two_jobs(1, "stonewall"), mentions("=1e+06,1e+06 ns"));
}

TEST_CASE("hyperfine's runs are rounds, and one that failed is no figure") {
  const std::string text = sample("hyperfine/two");
  CHECK(sides_in(R"({"results": [{"command": "a", "times": [1], "parameters": {"pti": "on"}},
      {"command": "a", "times": [2], "parameters": {"pti": "off"}}]})") ==
        "a, pti=on=1e+09 ns; a, pti=off=2e+09 ns");
  CHECK(sides_in(text) == "make -j2=1.9e+09,2e+09,2.1e+09 ns; false=failed ns");
  CHECK_THAT(warnings_of(replace_all(text, "\"mean\": 2.0", "\"mean\": 3.0")),
             mentions("figures_disagree"));
}

TEST_CASE("each system of a Phoronix file is a side, with its own state") {
  const std::string text = sample("phoronix/two");
  CHECK(sides_in(text) ==
        "Off: Clock / Switch=199,200,201 Clocks; Server=1000 Requests/s | "
        "On & new: Clock / Switch=799,800,801 Clocks; Server=900 Requests/s");
  const ImportedFile on = import_file(text, "in", {}).at(1);
  CHECK(on.run.state.tag.starts_with("kpti+verw@"));
  CHECK(on.run.state.text("firmware.bios_version") == "F12");
  CHECK(on.run.state.text("firmware.microcode") == "0xea");
  CHECK_THAT(import_file(text, "in", {}).at(0).text, !mentions("someone"));
  CHECK_THAT(warnings_of(text), mentions("left out: Heat."));
  const std::string edited = replace_all(text, "<Value>200<", "<Value>300<");
  CHECK_THAT(sides_in(edited), mentions("Switch=300 Clocks"));
  CHECK_THAT(warnings_of(edited), mentions("figures_disagree"));
  const Run early =
      first_side(replace_all(text, "mds: Vulnerable; SMT vulnerable + meltdown: Vulnerable",
                             "KPTI + Full generic retpoline IBPB"));
  CHECK(early.state.tag.starts_with("kpti+retpoline@"));
  CHECK(early.state.mitigations.at("mds").status == Protection::unknown);
}

TEST_CASE("XML that defines entities, is damaged or is too large is refused") {
  const std::string text = sample("phoronix/two");
  CHECK_THROWS_WITH(sides_in("<!DOCTYPE a [<!ENTITY b SYSTEM 'b.txt'>]>\n" + text),
                    mentions("in:1: it defines an XML entity"));
  CHECK_THROWS_WITH(sides_in(replace_all(text, "</Scale>", "</Scal>")),
                    mentions("in:11: its XML is damaged"));
  CHECK_THROWS_WITH(sides_in(text.substr(0, 900)), mentions("cut off"));
  CHECK_THROWS_WITH(sides_in(text + std::string(1'000'000, '<')), mentions("limit"));
}

TEST_CASE("two benchmarks of one name stay apart") {
  CHECK(sides_in(R"({"benchmarks": [{"name": "a", "family_index": 0, "real_time": 1},
                                    {"name": "a", "family_index": 0, "real_time": 2},
                                    {"name": "a", "family_index": 1, "real_time": 900}]})") ==
        "a=1,2 ns; a (2)=900 ns");
  const std::string header = "name,real_time,time_unit\n";
  const std::string run = "a,1,ns\nb,5,ns\na,900,ns\n";
  CHECK(sides_in(header + run) == "a=1 ns; b=5 ns; a (2)=900 ns");
  CHECK(sides_in(header + run + header + run) == "a=1,1 ns; b=5,5 ns; a (2)=900,900 ns");
}

TEST_CASE("fio's blocks may be smaller than a sector") {
  CHECK_THAT(sides_in(R"({"fio version": "fio-3.33", "jobs": [{"jobname": "a",
      "job options": {"rw": "randread", "bs": "64"},
      "read": {"io_bytes": 6400, "bw_bytes": 64000, "iops": 1000, "total_ios": 100}}]})"),
             mentions("block_size=64/") && mentions("=1e+06 ns"));
}

TEST_CASE("each of pyperf's processes is a round, without its warm-ups") {
  CHECK(sides_in(sample("pyperf/two-runs.json")) == "call=2000,5000 ns");
}
