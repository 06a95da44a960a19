// Tables as people type them.
#include "reading.h"

TEST_CASE("a column for each side is read in any dress") {
  const std::string text =
      GENERATE("Test,Before (ms),After (ms)\nzip,1.5,2\n",
               "My results\n\n| Test | Before | After | Change |\n|:--|--:|--:|--:|\n| **zip** | "
               "1.5 ms | **2 ms** | +33% |\n\nThanks!\n",
               "\tBefore\tAfter\tUnit\tDiff\nzip\t1,5\t2\tms\t0,5\n",
               "Benchmark;Before [ms];After [ms];Speedup\nzip;1,5 ± 0,1;2 (+33%);0,75x\n",
               "name,Time Before (ms),Time After (ms)\nzip,1.5,2\n",
               "Test | Before | After\n--|--|--\nzip | 1500 µs | 0.002 s\n",
               "name,value,unit,bios\nzip,1.5,ms,Before\nzip,2,ms,After\n",
               "Test,PTI,Time (ms)\nzip,Before,1.5\nzip,After,2\n",
               "Kernel,Test,time_ms\nBefore,zip,1.5\nAfter,zip,2\n");
  CHECK(sides_in(text) == "Before: zip=1.5e+06 ns | After: zip=2e+06 ns");
}

TEST_CASE("a side may be named by a version, or be a row") {
  CHECK(sides_in("Test,1.10,1.20\nCPU (points),500,450\n") ==
        "1.10: CPU (points)=500 points | 1.20: CPU (points)=450 points");
  CHECK(sides_in("BIOS,Score\nF1,500\nF2,450\n") == "F1: Score=500 score | F2: Score=450 score");
  CHECK(sides_in("BIOS,Render (s),Game (fps)\nF1,2,60\nF2,3,50\n") ==
        "F1: Render (s)=2e+09 ns; Game (fps)=60 fps | F2: Render (s)=3e+09 ns; Game (fps)=50 fps");
}

TEST_CASE("columns of runs are rounds, and columns of measures are cases") {
  CHECK(sides_in(sample("table/runs")) == "Old: zip=10000,11000 ns | New: zip=12000 ns");
  CHECK(sides_in("Test,Run 1,Run 2,Run 3,Unit\nzip,1,2,,fps\n") == "zip=1,2 fps");
  CHECK(sides_in("Test,Read MB/s,Write MB/s\nssd,5,4\n") ==
        "ssd, Read MB/s=5 MB/s; ssd, Write MB/s=4 MB/s");
  CHECK(sides_in("Test,IOPS,Latency (us)\nssd,5,4\n") ==
        "ssd, IOPS=5 IOPS; ssd, Latency (us)=4000 ns");
  CHECK(sides_in("Test,Read off,Read on,Write off,Write on,Unit\nssd,9,8,7,6,MB/s\n") ==
        "off: ssd, Read=9 MB/s; ssd, Write=7 MB/s | on: ssd, Read=8 MB/s; ssd, Write=6 MB/s");
  CHECK(sides_in("Kernel,MB/s\nCopy,5\nScale,4\n") == "Copy=5 MB/s; Scale=4 MB/s");
}

TEST_CASE("a long table's parameters are part of the name, and its trials are rounds") {
  const std::string text =
      "Size,Algo,Trial,Clock,GB/s\n64,copy,0,1,9\n64,copy,1,2,8\n128,copy,0,3,7\n";
  CHECK(sides_in(text) == "copy, Size 64=9,8 GB/s; copy, Size 128=7 GB/s");
  CHECK_THAT(warnings_of(text), mentions("ignored: 'Clock'."));
}

TEST_CASE("every column is used or named") {
  CHECK_THAT(warnings_of("Test,Old,New,Delta,Notes\na (ms),1,2,1,hot\n"),
             mentions("left out: 'Delta'") && mentions("ignored: 'Notes'"));
  CHECK_THAT(warnings_of("name,value,unit,fan\na,1,ms,low\na,2,ms,high\n"),
             mentions("Rows that differ under 'fan'"));
  CHECK_THAT(warnings_of("Test | Time (s)\n--|--\na | 1\nb took 2 s\n"), mentions("line 4"));
  CHECK(warnings_of("name,value,unit\na,1,ms\n").empty());
  // Release 0.1 read such a table too, so it must stay the same run.
  CHECK(first_side("name,value,unit,note\na,1,ms,x\n").id ==
        first_side("name,value,unit\na,1,ms\n").id);
}

TEST_CASE("a table in doubt is refused with what to pass, and passing it works") {
  const std::string sweep = "Test,Stride,Time (ms)\na,1,5\na,2,7\n";
  CHECK_THROWS_WITH(sides_in(sweep),
                    mentions("in:3:") && mentions("'Stride'") && mentions("--name-column"));
  CHECK(sides_in(sweep, {.names = "test,stride"}) == "a, Stride 1=5e+06 ns; a, Stride 2=7e+06 ns");
  CHECK(sides_in(sweep, {.side = "Stride"}) == "1: a=5e+06 ns | 2: a=7e+06 ns");
  const std::string bare = "Test,Old,New\na,5,7\n";
  CHECK_THROWS_WITH(sides_in(bare), mentions("--unit"));
  CHECK(sides_in(bare, {.values = "New", .unit = "fps"}) == "a=7 fps");
  CHECK(sides_in(bare, {.values = "New,Old", .unit = "J (lower is better)"}) ==
        "Old: a=5 J | New: a=7 J");
  CHECK(sides_in("Test,A,B\na,5,7\n", {.values = "B,A", .unit = "fps"}) ==
        "B: a=7 fps | A: a=5 fps");
  CHECK_THROWS_WITH(sides_in(bare, {.values = "Nwe"}), mentions("'New'"));
  CHECK_THROWS_WITH(sides_in("name,value,unit,value,unit\na,1,s,2,s\n"), mentions("two columns"));
  for (const char* cell : {"1:30", "1.2k", "10-12", "fast"})
    CHECK_THROWS_WITH(sides_in(fmt::format("Test,Time (s)\na,1\nb,2\nc,{}\n", cell)),
                      mentions("in:4:"));
  CHECK_THROWS_WITH(sides_in("zip,1200,1300\nlink,5,6\n"), mentions("name,value,unit"));
}

TEST_CASE("sides in rows are told from sides in columns, or the user is asked") {
  const std::string read =
      "Old: Build (s)=1e+09 ns; Boot (s)=2e+09 ns | New: Build (s)=3e+09 ns; Boot (s)=4e+09 ns";
  const std::string text =
      "| | Build (s) | Boot (s) |\n|-|-|-|\n| Old | 1 | 2 |\n| New | 3 | 4 |\n";
  CHECK(sides_in(text) == read);
  CHECK_THAT(sides_in("Kernel,Build (s),Boot (s)\n5.15,1,2\n6.1,3,4\n"),
             mentions("| 6.1: Build (s)=3e+09"));
  const std::string unclear = replace_all(text, "Old", "Red");
  CHECK_THROWS_WITH(sides_in(unclear), mentions("--side-column 1"));
  CHECK(sides_in(unclear, {.side = "1"}) == replace_all(read, "Old", "Red"));
}

TEST_CASE("a figure gets its own unit and direction, and no other's") {
  CHECK(sides_in("Test,Score off,Score on\nRender for 10 min,12,11\n") ==
        "off: Render for 10 min=12 score | on: Render for 10 min=11 score");
  CHECK(sides_in("Test,Old,New\na (s),950 ms,1.2\n") ==
        "Old: a (s)=9.5e+08 ns | New: a (s)=1.2e+09 ns");
  CHECK(
      sides_in("Test,Old,New\na,1.2 GB/s,950 MB/s\nb,2M ops/s,900k ops/s\nc,2 ops/ms,3 ops/ms\n") ==
      "Old: a=1.2 GB/s; b=2 M ops/s; c=2000 ops/s | New: a=0.95 GB/s; b=0.9 M ops/s; c=3000 ops/s");
  CHECK_FALSE(first_side("Test,Score,Better\na,5,lower\n").cases.at(0).higher_is_better);
  CHECK_THROWS_WITH(sides_in("Lower is better.\nTest,Score\na,5\n"),
                    mentions("score (lower is better)"));
  CHECK_THROWS_WITH(sides_in("Test,Old,New\nBattery life (hours),10,9\n"),
                    mentions("column named Better"));
  CHECK(sides_in("Lower is better.\nTest,Time (ns)\na,5\n") == "a=5 ns");
}

TEST_CASE("sections, second tables and summaries are never taken for rounds") {
  const std::string table = "Test | Time (s)\n--|--\na | 1\n";
  CHECK_THROWS_WITH(sides_in("## Old\n" + table + "## New\n" + table),
                    mentions("in:8:") && mentions("heading on line 5"));
  CHECK_THROWS_WITH(sides_in(table + "\nTest | 5.10\n--|--\nb | 2\n"),
                    mentions("in:5: a second table"));
  CHECK_THAT(warnings_of("name,value,unit\na,1,s\n# after\na,2,s\n"),
             mentions("above and below line 3"));
  const std::string runs = "Run,Old (ns),New (ns)\n1,4,5\n2,6,7\nAverage,5,6\nStdev,1,1\n";
  CHECK(sides_in(runs) == "Old: value=4,6 ns | New: value=5,7 ns");
  CHECK_THAT(warnings_of(runs), mentions("line 4 and 5"));
  const std::string extras = "Test,Off,Off stddev,On,Cost,Iterations\na (ns),4,1,6,2,100\n";
  CHECK(sides_in(extras) == "Off: a (ns)=4 ns | On: a (ns)=6 ns");
  CHECK(sides_in("Test,BIOS,Time (ns)\na,F4,n/a\na,F5,2\n") == "F4: a=skipped ns | F5: a=2 ns");
}

TEST_CASE("a mark that could be either is read only where the change does not depend on it") {
  const std::string top = "Test | Old | New\n--|--|--\n";
  CHECK(sides_in(top + "a (fps) | 39,783 | 30,660\n") ==
        "Old: a (fps)=39783 fps | New: a (fps)=30660 fps");
  CHECK_THAT(warnings_of(top + "a | 1.145 s | 1.040 s\n"), mentions("number_format"));
  CHECK_THROWS_WITH(sides_in(top + "a (s) | 1.5 | 2.5\nb (fps) | 1.012 | 987\n"),
                    mentions("in:4: '1.012' may or may not"));
  CHECK_THAT(sides_in(top + "a (s) | 1.5 | 2.5\nb (fps) | 1,012 | 987\n"), mentions("=1012 fps"));
}

TEST_CASE("common units have their direction") {
  for (const auto& [unit, read] : Strings{{"cycles/op", "2 cycles lower"},
                                          {"Cycles Per Byte", "2 cycles/byte lower"},
                                          {"ns/iter", "2 ns lower"},
                                          {"Microseconds", "2000 ns lower"},
                                          {"ms per frame", "2e+06 ns lower"},
                                          {"Requests Per Second", "2 Requests/s higher"},
                                          {"Mbps", "2 Mb/s higher"},
                                          {"KBps", "2 KB/s higher"},
                                          {"lps", "2 lps higher"},
                                          {"h (higher is better)", "2 h higher"}}) {
    const std::string text = "name,value,unit\na,2," + unit;
    CHECK(sides_in(text) + (first_side(text).cases.at(0).higher_is_better ? " higher" : " lower") ==
          "a=" + read);
  }
}

TEST_CASE("ordinary tables are read as their authors meant") {
  const auto [table_text, read] = GENERATE(table<const char*, const char*>({
      {"Test,Time (ns)\nRender,5\nRENDER,6\n", "Render=5,6 ns"},
      {"Time in ns,Before,After\nBuild,2,4\n", "Before: Build=2 ns | After: Build=4 ns"},
      {"|BIOS|Boot|Load|\n|-|-|-|\n|off|3 ns|-|\n|on|4 ns|5 ns|\n",
       "off: Boot=3 ns; Load=skipped ns | on: Boot=4 ns; Load=5 ns"},
      {"Test       old (ns)   new (ns)\nOne call      1,500.0    2,000.5\n",
       "old: One call=1500 ns | new: One call=2000.5 ns"},
      {",Title,\n\n ,,\"a\",\"b\"\nMemory,,16GB,16GB\n\n ,,\"a\",\"b\"\n\"T "
       "(Clocks)\",LIB,150,600\n",
       "a: T=150 Clocks | b: T=600 Clocks"},
      {"| Benchmark | a1 | b1 |\n+===+===+\n| t | 2 ns | 4 ns: 2.00x slower |\n"
       "| Geometric mean | (ref) | 2.00x slower |\n",
       "a1: t=2 ns | b1: t=4 ns"},
      {"|Test|Old|New|\n|-|-|-|\n|t (fps)|61 / 62 / 63|54.5, 55.5, 56.5|\n",
       "Old: t (fps)=61,62,63 fps | New: t (fps)=54.5,55.5,56.5 fps"},
      {"Test,Time (ns)\nls -r,5\nls -R,60\n1m,7\n1M,80\n",
       "ls -r=5 ns; ls -R=60 ns; 1m=7 ns; 1M=80 ns"},
      {"     Old (ns)   New (ns)\nBuild   2    4\n", "Old: Build=2 ns | New: Build=4 ns"},
      {"|Test|Old|New|\n|-|-|-|\n|t|2 ns|4 ns (2.00x slower)|\n|Geo. mean|2 ns|4 ns|\n",
       "Old: t=2 ns | New: t=4 ns"},
      {"clients | tps old | tps new | old/new\n-|-|-|-\n8|10.5|5.25|2.00\n",
       "old: clients 8=10.5 tps | new: clients 8=5.25 tps"},
  }));
  CHECK(sides_in(table_text) == read);
}

TEST_CASE("a table that would be misread is refused") {
  const auto [table_text, why] = GENERATE(table<std::string, const char*>({
      {"|Test|Old|New|\n|-|-|-|\n|t (fps)|40 / 90 / 140|20 / 88 / 141|\n", "several different"},
      {"|Test|Old|New|\n|-|-|-|\n|seq, rand, mixed (MB/s)|55 / 52 / 53|45 / 42 / 43|\n",
       "several different"},
      {"|min / avg / max|Old|New|\n|-|-|-|\n|t (fps)|58 / 60 / 62|57 / 59 / 61|\n",
       "several different"},
      {"Benchmark   Time   CPU   Iterations\nBM_A   52 ns   51 ns   13400\n", "--benchmark_out"},
      {"Test   old (ns)   new (ns)\nOne    1    2\nTwo         3\n",
       "in:3: its cells do not line up"},
      {"|Test|Old|New|\n|-|-|-|\n|min/avg/max (ms)|1 / 2 / 3|4 / 5 / 6|\n", "different figures"},
      {"|Test|a1|b1|\n|-|-|-|\n|t|2 ns|4 ns: worse|\n", "in:3:"},
      {"Test,Time (\xB5s)\na,1\n", "in:1: this is not text in UTF-8"},
      {"Test" + join(std::vector<std::string>(1200, ",Run 1 (s)"), "") + "\na,1\n",
       "1,000 columns"},
  }));
  CHECK_THROWS_WITH(sides_in(table_text), mentions(why));
}
