// Google Benchmark's JSON and CSV. The figure is real time.
#include <fmt/format.h>

#include <algorithm>

#include "import/formats.h"
#include "import/table/cells.h"
#include "import/table/numbers.h"
#include "import/tools/times.h"
#include "import/tools/tool_json.h"
#include "model/figure_unit.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::importers {
namespace {

struct GbenchRow {
  std::string name;
  std::string aggregate;  ///< "mean" and so on; empty for a repetition
  double repetition = 0;
  model::Trial trial;
};

/// CSV and older JSON mark an aggregate only by the ending of its name, such as "_mean". The ending
/// counts only if `names` also has the "_stddev" or "_BigO" row that always comes with it.
void split_aggregate(GbenchRow& row, const std::set<std::string>& names) {
  const auto last = row.name.rfind('_');
  if (last == std::string::npos) return;
  const std::string base = row.name.substr(0, last);
  const std::string ending = row.name.substr(last + 1);
  const bool spread = names.contains(base + "_stddev") &&
                      std::ranges::count(text::words("mean median stddev cv"), ending) > 0;
  const bool fit = names.contains(base + "_BigO") && (ending == "BigO" || ending == "RMS");
  if (!spread && !fit) return;
  row.name = base;
  row.aggregate = ending;
}

model::Trial timed(const GbenchRow& row, std::optional<double> time, const std::string& unit) {
  if (!time) return {.status = model::Status::failed, .reason = "the tool gave no time"};
  const auto scale = model::time_unit_ns(unit);
  if (!scale && row.aggregate.empty()) {
    throw text::InputError(fmt::format(": {} has the unknown time unit '{}'", row.name, unit));
  }
  return {.given_value = *time * scale.value_or(0)};
}

void add_rows(std::vector<GbenchRow> rows, Imported& imported) {
  std::map<std::string, std::size_t> first_seen;
  std::map<std::string, std::set<std::string>> kinds;
  for (const GbenchRow& row : rows) {
    first_seen.emplace(row.name, first_seen.size());
    kinds[row.name].insert(row.aggregate);
  }
  std::ranges::stable_sort(rows, {}, [&](const GbenchRow& row) {
    return std::pair(first_seen[row.name], row.repetition);
  });
  for (const GbenchRow& row : rows) {
    const auto& present = kinds[row.name];
    const char* middle = present.contains("median") ? "median" : "mean";
    if (row.aggregate != (present.contains("") ? "" : middle)) continue;
    imported.add(named_case(row.name, "ns", false), row.trial);
    if (row.aggregate.empty()) continue;
    imported.warn({"aggregates_only", "The file has only aggregates, so each case is one figure.",
                   "Run without --benchmark_report_aggregates_only."},
                  row.name);
  }
}

bool is_gbench_json(const std::string& text) {
  return text::contains(text, "\"benchmarks\"") && recognise_pyperf(text) == Match::none;
}

void read_gbench_json(const text::Json& json, Imported& imported) {
  if (!text::member(json, "benchmarks").is_array()) return;
  const text::Json& context = text::member(json, "context");
  const std::string version = text::text_at(context, "library_version").value_or("");
  imported.tool =
      text::trim("Google Benchmark " + version.substr(version.starts_with('v') ? 1 : 0));
  imported.started = time_from_digits(text::text_at(context, "date").value_or(""));
  for (const char* key : {"library_build_type", "num_cpus", "cpu_scaling_enabled"}) {
    const text::Json& value = text::member(context, key);
    if (value.is_number() || value.is_boolean()) imported.build[key] = text::to_line(value);
    if (value == "debug" || value == "release") imported.build[key] = value.get<std::string>();
  }
  std::set<std::string> names;
  for (const text::Json& entry : text::member(json, "benchmarks"))
    names.insert(entry.at("name").get<std::string>());
  std::vector<GbenchRow> rows;
  using Instance = std::pair<std::optional<double>, std::optional<double>>;
  std::map<std::string, std::map<Instance, std::size_t>> instances;
  for (const text::Json& entry : text::member(json, "benchmarks")) {
    GbenchRow row{entry.at("name").get<std::string>()};
    const auto type = text::text_at(entry, "run_type");
    if (type != "iteration") split_aggregate(row, names);
    if (type == "aggregate") {
      row.name = text::text_at(entry, "run_name").value_or(row.name);
      row.aggregate = text::text_at(entry, "aggregate_name")
                          .value_or(row.aggregate.empty() ? "other" : row.aggregate);
    }
    // Two registered benchmarks may share a name.
    auto& namesakes = instances[row.name];
    const std::pair instance(text::number_at(entry, "family_index"),
                             text::number_at(entry, "per_family_instance_index"));
    const std::size_t place = namesakes.try_emplace(instance, namesakes.size()).first->second;
    if (place > 0 && row.aggregate != "BigO" && row.aggregate != "RMS")
      row.name += fmt::format(" ({})", place + 1);
    row.repetition = text::number_at(entry, "repetition_index").value_or(0);
    if (text::member(entry, "error_occurred") == true) {
      row.trial = {.status = model::Status::failed,
                   .reason = text::text_at(entry, "error_message").value_or("it failed")};
    } else if (text::member(entry, "skipped") == true) {
      row.trial = {.status = model::Status::skipped,
                   .reason = text::text_at(entry, "skip_message").value_or("it was skipped")};
    } else {
      row.trial = timed(row, text::number_at(entry, "real_time"),
                        text::text_at(entry, "time_unit").value_or("ns"));
    }
    rows.push_back(std::move(row));
  }
  add_rows(std::move(rows), imported);
}

/// CSV does not tell apart two benchmarks of one name. Repetitions come with aggregates, and whole
/// runs that share a file repeat every name. A name that occurs more often than that is shared.
void number_namesakes(std::vector<GbenchRow>& rows) {
  std::map<std::string, std::size_t> counts;
  for (const GbenchRow& row : rows) ++counts[row.name];
  for (const GbenchRow& row : rows) {
    if (!row.aggregate.empty()) counts.erase(row.name);
  }
  std::size_t runs = rows.size();
  for (const auto& [name, count] : counts) runs = std::min(runs, count);
  std::map<std::string, std::size_t> seen;
  for (GbenchRow& row : rows) {
    if (!counts.contains(row.name)) continue;
    const std::size_t place = seen[row.name]++ % (counts[row.name] / runs);
    if (place > 0) row.name += fmt::format(" ({})", place + 1);
  }
}

void read_gbench_csv(const std::string& text, Imported& imported) {
  auto table = find_table(text, {"name", "real_time", "time_unit"});
  if (!table) return;
  imported.tool = "Google Benchmark";
  std::erase_if(table->rows,
                [](const text::CsvRow& row) { return row.cells.size() == 1; });  // stray lines
  const std::size_t column = table->find("real_time").value();
  const auto times = read_numbers(*table, {column}).cells;
  std::set<std::string> names;
  for (const text::CsvRow& row : table->rows) names.insert(table->cell(row, "name"));
  std::vector<GbenchRow> rows;
  for (std::size_t i = 0; i < times.size(); ++i) {
    const text::CsvRow& cells = table->rows[i];
    GbenchRow row{table->cell(cells, "name")};
    split_aggregate(row, names);
    row.trial =
        timed(row, times[i][0].values.empty() ? std::nullopt : std::optional(times[i][0].values[0]),
              table->cell(cells, "time_unit"));
    if (text::lower(table->cell(cells, "error_occurred")) == "true") {
      row.trial = {.status = model::Status::failed, .reason = table->cell(cells, "error_message")};
    }
    rows.push_back(std::move(row));
  }
  number_namesakes(rows);
  add_rows(std::move(rows), imported);
}

}  // namespace

Match recognise_gbench(const std::string& text) {
  if (is_gbench_json(text)) return Match::signature;
  return has_header(text, {"name", "real_time", "time_unit"}) ? Match::header : Match::none;
}

void read_gbench(const std::string& text, ImportedSides& sides) {
  Imported& imported = sides.side();
  if (is_gbench_json(text)) {
    read_gbench_json(parse_tool_json(text), imported);
  } else {
    read_gbench_csv(text, imported);
  }
}

}  // namespace mitibench::importers
