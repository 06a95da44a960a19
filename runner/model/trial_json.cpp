#include "model/trial_json.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "text/error.h"

namespace mitibench::model {
namespace {

using simdjson::dom::element;

/// Nothing if the member is absent or null.
std::optional<element> find(element object, std::string_view key) {
  element value;
  if (object[key].get(value) != simdjson::SUCCESS || value.is_null()) return std::nullopt;
  return value;
}

[[noreturn]] void refuse_field(std::string_view key) {
  throw text::InputError(
      fmt::format("damaged result: a trial's '{}' is missing, or is of the wrong type", key));
}

template <typename T>
T required(element object, std::string_view key) {
  T value{};
  if (object[key].get(value) != simdjson::SUCCESS) refuse_field(key);
  return value;
}

/// Nothing unless the member has that type.
template <typename T>
std::optional<T> if_present(element object, std::string_view key) {
  T value{};
  return object[key].get(value) == simdjson::SUCCESS ? std::optional(value) : std::nullopt;
}

std::uint64_t count_in(element value, std::string_view key, std::uint64_t maximum = INT64_MAX) {
  std::uint64_t count = 0;
  if (value.get(count) == simdjson::SUCCESS && count <= maximum) return count;
  double number = 0;
  if (value.get(number) != simdjson::SUCCESS) refuse_field(key);
  if (number < 0 || number > static_cast<double>(maximum) || number != std::floor(number))
    throw text::InputError(fmt::format("{} is not a count from 0 to {}", number, maximum));
  return static_cast<std::uint64_t>(number);
}

std::uint64_t count_at(element object, std::string_view key) {
  return count_in(required<element>(object, key), key);
}

/// Calls `take` with each key and value of a member that is an object.
template <typename Take>
void for_each_in(element parent, std::string_view key, const Take& take) {
  if (const auto object = if_present<simdjson::dom::object>(parent, key)) {
    for (const auto [name, value] : *object) take(std::string(name), value);
  }
}

Metrics metrics_at(element trial, std::string_view key) {
  Metrics metrics;
  for_each_in(trial, key, [&](const std::string& name, element value) {
    if (value.is_number()) metrics[name] = value.get_double().value();
  });
  return metrics;
}

Status status_named(std::string_view name) {
  for (const Status status : {Status::ok, Status::skipped, Status::failed}) {
    if (to_text(status) == name) return status;
  }
  throw text::InputError(fmt::format("'{}' is not a trial's status", name));
}

/// A histogram is stored as one flat list: duration, count, duration, count.
Histogram histogram_in(element value) {
  constexpr std::string_view kKey = "histograms";
  Histogram histogram;
  if (value.is_null()) return histogram;
  simdjson::dom::array list;
  if (value.get(list) != simdjson::SUCCESS) refuse_field(kKey);
  for (auto item = list.begin(); item != list.end(); ++item) {
    const std::uint64_t duration_ns = count_in(*item, kKey);
    if (++item == list.end()) refuse_field(kKey);
    histogram.add(duration_ns, count_in(*item, kKey));
  }
  return histogram;
}

Cycles cycles_in(element json) {
  const Cycles cycles{count_at(json, "slices"), required<double>(json, "level"),
                      required<double>(json, "cycle_ns"), required<double>(json, "relative_time"),
                      required<double>(json, "stall_factor")};
  for (const double figure : {cycles.cycle_ns, cycles.relative_time, cycles.stall_factor}) {
    if (!(figure > 1e-9 && figure < 1e9))
      throw text::InputError("a trial's cycles have no positive figure");
  }
  return cycles;
}

/// Release 0.2 stored the percentiles 0, 3, 10, 25, 50, 75, 90 and 100 of a trial's slices.
double floor_in(element slices) {
  std::vector<double> times;
  for (const element item : required<simdjson::dom::array>(slices, "relative_time")) {
    if (item.get(times.emplace_back()) != simdjson::SUCCESS) refuse_field("relative_time");
  }
  // A longer trial kept only some of its slices, which need not lie around its mean.
  constexpr std::uint64_t kMostSlicesKept = 4096;
  if (times.size() != 8 || !std::ranges::is_sorted(times) || times.front() < 0 ||
      (count_at(slices, "count") <= kMostSlicesKept &&
       (times.front() > 1.001 || times.back() < 0.999)))
    throw text::InputError("a trial's slices are out of order, or do not add up to its time");
  return times[2];
}

void read_figures(element json, Trial& trial) {
  trial.given_value = if_present<double>(json, "value");
  if (trial.given_value && (find(json, "metrics") || !find(json, "elapsed_ns"))) {
    trial.given_metrics = metrics_at(json, "metrics");
    trial.boot = if_present<std::string_view>(json, "boot").value_or("");
    return;
  }
  trial.ops = count_at(json, "ops");
  trial.elapsed_ns = required<double>(json, "elapsed_ns");
  trial.counters = metrics_at(json, "counters");
  for_each_in(json, "histograms", [&](const std::string& name, element list) {
    trial.histograms[name] = histogram_in(list);
  });
  if (const auto cycles = find(json, "cycles")) trial.cycles = cycles_in(*cycles);
  if (const auto slices = find(json, "slices")) trial.relative_floor = floor_in(*slices);
}

}  // namespace

// A thread_local parser would be simpler, but MinGW frees its storage before its destructor runs.
struct TrialParser::Buffers {
  simdjson::dom::parser parser;
};

TrialParser::TrialParser() : buffers_(std::make_unique<Buffers>()) {}
TrialParser::~TrialParser() = default;

std::optional<Trial> TrialParser::parse(std::string_view line) {
  element json;
  const simdjson::error_code error = buffers_->parser.parse(line.data(), line.size()).get(json);
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error != simdjson::SUCCESS || if_present<std::string_view>(json, "type") != "trial")
    return std::nullopt;
  Trial trial;
  trial.case_name = required<std::string_view>(json, "case");
  trial.variant = required<std::string_view>(json, "variant");
  if (const auto round = find(json, "round"))
    trial.round = static_cast<int>(count_in(*round, "round", INT32_MAX));
  trial.status = status_named(required<std::string_view>(json, "status"));
  trial.reason = if_present<std::string_view>(json, "reason").value_or("");
  trial.tag = if_present<std::string_view>(json, "tag").value_or("");
  for_each_in(json, "task", [&](const std::string& name, element value) {
    if (value.is_string()) trial.task[name] = value.get_string().value();
  });
  if (trial.status == Status::ok) read_figures(json, trial);
  return trial;
}

}  // namespace mitibench::model
