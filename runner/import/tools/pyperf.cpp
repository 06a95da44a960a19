// pyperf's JSON. Each of its worker processes is a round, and warm-ups are left out.
#include <fmt/format.h>

#include <algorithm>

#include "import/formats.h"
#include "import/tools/tool_json.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::importers {

Match recognise_pyperf(const std::string& text) {
  const auto has = [&](const char* key) {
    return text::contains(text, fmt::format("\"{}\"", key));
  };
  return has("benchmarks") && has("runs") && has("metadata") && !has("real_time") ? Match::signature
                                                                                  : Match::none;
}

void read_pyperf(const std::string& text, ImportedSides& sides) {
  const text::Json json = parse_tool_json(text);
  Imported& imported = sides.side();
  imported.tool = "pyperf";
  for (const text::Json& benchmark : json.at("benchmarks")) {
    // What all the benchmarks share is stated once, for the whole file.
    const auto fact = [&](const char* key, const char* otherwise) {
      return text::text_at(text::member(benchmark, "metadata"), key)
          .value_or(text::text_at(text::member(json, "metadata"), key).value_or(otherwise));
    };
    const std::string unit = fact("unit", "second");
    if (unit != "second") {
      throw text::InputError(fmt::format(
          ": {} is measured in the unit '{}', and only times are read; run pyperf without "
          "--track-memory and --tracemalloc",
          fact("name", ""), unit));
    }
    for (const text::Json& run : benchmark.at("runs")) {
      auto seconds = run.value("values", std::vector<double>());
      if (seconds.empty()) continue;
      std::ranges::sort(seconds);
      const double median = (seconds[(seconds.size() - 1) / 2] + seconds[seconds.size() / 2]) / 2;
      imported.add(named_case(fact("name", ""), "ns", false), {.given_value = median * 1e9});
    }
  }
}

}  // namespace mitibench::importers
