// Exports Google Benchmark's JSON, in which every good trial is a repetition.
#include <fmt/format.h>

#include <cmath>

#include "compare/matching.h"
#include "report/export/formats.h"
#include "report/tables/comparison_tables.h"
#include "text/json.h"
#include "text/strings.h"
#include "text/version.h"

namespace mitibench::report {
namespace {

/// Names a variant by what it mitigates, because its own name may differ from file to file.
std::string gbench_name(const figures::SeriesRef& seen) {
  const auto& mitigate = seen.variant().mitigate;
  return seen.item().name +
         (mitigate.empty() ? ""
                           : "/mitigate=" + text::join({mitigate.begin(), mitigate.end()}, "+"));
}

void add_repetitions(text::Json& list, const std::string& name,
                     const std::vector<figures::SeriesRef>& all) {
  std::size_t total = 0;
  for (const figures::SeriesRef& seen : all) total += seen.series->samples.size();
  std::size_t index = 0;
  for (const figures::SeriesRef& seen : all) {
    const auto cpu = seen.series->metrics.find(model::kCpuPerOp);
    for (std::size_t i = 0; i < seen.series->samples.size(); ++i) {
      const model::Sample& sample = seen.series->samples[i];
      text::Json& row = list.emplace_back();
      row["name"] = row["run_name"] = name;
      row["run_type"] = "iteration";
      row["repetitions"] = total;
      row["repetition_index"] = index++;
      row["threads"] = seen.item().threads;
      row["iterations"] = std::max<std::uint64_t>(seen.series->ops[i], 1);
      row["real_time"] = sample.value;
      // The format cannot say "unknown", but its readers take 0 to mean "not measured".
      row["cpu_time"] =
          cpu == seen.series->metrics.end() || std::isnan(cpu->second[i]) ? 0 : cpu->second[i];
      row["time_unit"] = "ns";
    }
  }
}

}  // namespace

std::string export_gbench(const compare::Runs& runs, std::vector<model::Warning>& warnings) {
  std::vector<std::string> names;
  std::map<std::string, std::vector<figures::SeriesRef>> by_name;
  std::set<std::string> left_out;
  for (const model::Run* run : runs) {
    for (const model::Series& series : run->series) {
      const figures::SeriesRef seen{run, &series};
      const std::string name = gbench_name(seen);
      auto& all = by_name[name];
      const bool other_work = !all.empty() && !compare::is_same_work(all[0].item(), seen.item());
      if (series.samples.empty() || seen.item().unit != "ns" || other_work) {
        left_out.insert(name);
        continue;
      }
      if (all.empty()) names.push_back(name);
      all.push_back(seen);
    }
  }
  if (!left_out.empty()) {
    warnings.push_back({"left_out",
                        fmt::format("{} left out in whole or part, such as {}: this format holds "
                                    "only times, and one kind of work to a name.",
                                    text::counted(left_out.size(), "case"), *left_out.begin()),
                        "Use --format csv for everything."});
  }
  if (const auto keys = compare::disagreements(runs); !keys.empty()) {
    warnings.push_back(
        {"mixed_side",
         fmt::format("These runs are pooled as repetitions, but differ in {}.", text::listed(keys)),
         "Export each side to a file of its own."});
  }

  text::Json json;
  text::Json& context = json["context"];
  context["date"] = runs.front()->started;
  context["executable"] = text::tool_name();
  for (const std::string key : {"tag", "bios", "microcode"})
    context[key] = distinct_values(runs, key);
  context["marks"] = text::join(marks_of(runs), " ");
  text::Json& list = json["benchmarks"] = text::Json::array();
  for (const std::string& name : names) add_repetitions(list, name, by_name[name]);
  return text::to_pretty(json);
}

}  // namespace mitibench::report
