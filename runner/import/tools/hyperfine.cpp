// hyperfine's JSON. Each command is a case, and each of its runs a round.
#include <fmt/format.h>

#include "import/formats.h"
#include "import/tools/tool_json.h"
#include "text/strings.h"

namespace mitibench::importers {
namespace {

/// One command may be listed again with other parameters, which only its set-up uses.
std::string command_name(const text::Json& result, std::map<std::string, int>& times_named,
                         bool is_repeated) {
  std::string name = result.at("command").get<std::string>();
  for (const auto& [key, value] : text::member(result, "parameters").items()) {
    if (is_repeated && value.is_string())
      name += fmt::format(", {}={}", key, value.get<std::string>());
  }
  const int count = ++times_named[name];
  return count == 1 ? name : fmt::format("{} ({})", name, count);
}

void add_command(const text::Json& result, const std::string& name, Imported& imported) {
  model::Case item = named_case(name, "ns", false);
  if (const auto mean_s = text::number_at(result, "mean"))
    item.details["reported_mean"] = fmt::format("{:.9g} s", *mean_s);
  auto times_s = result.value("times", std::vector<double>());
  if (times_s.empty()) {
    times_s = {result.at(result.contains("median") ? "median" : "mean").get<double>()};
    imported.warn({"aggregates_only", "The file lacks each run's time, so the case is one figure.",
                   "Keep the list \"times\" in it."},
                  item.name);
  }
  const text::Json& statuses = text::member(result, "exit_codes");
  double sum_s = 0;
  for (std::size_t i = 0; i < times_s.size(); ++i) {
    sum_s += times_s[i];
    model::Trial trial{.given_value = times_s[i] * 1e9};
    // With --ignore-failure, hyperfine times a command that did not do its work.
    if (statuses.is_array() && i < statuses.size() && statuses[i] != 0)
      trial = {.status = model::Status::failed, .reason = "the command failed"};
    imported.add(item, trial);
  }
  if (const auto mean_s = text::number_at(result, "mean"); mean_s && times_s.size() > 1) {
    check_agreement(imported, item.name, "times and their mean",
                    sum_s / static_cast<double>(times_s.size()), *mean_s, 0);
  }
}

}  // namespace

Match recognise_hyperfine(const std::string& text) {
  const auto has = [&](const char* key) {
    return text::contains(text, fmt::format("\"{}\"", key));
  };
  return has("results") && has("command") && (has("times") || has("median")) ? Match::signature
                                                                             : Match::none;
}

void read_hyperfine(const std::string& text, ImportedSides& sides) {
  const text::Json json = parse_tool_json(text);
  Imported& imported = sides.side();
  imported.tool = "hyperfine";
  std::map<std::string, int> listings;
  for (const text::Json& result : text::member(json, "results"))
    ++listings[result.at("command").get<std::string>()];
  std::map<std::string, int> times_named;
  for (const text::Json& result : text::member(json, "results")) {
    const bool is_repeated = listings[result.at("command").get<std::string>()] > 1;
    add_command(result, command_name(result, times_named, is_repeated), imported);
  }
}

}  // namespace mitibench::importers
