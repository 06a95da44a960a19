#include "import/tools/fio_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "text/strings.h"
#include "text/units.h"

namespace mitibench::importers {
namespace {

std::string our_engine_name(const std::string& engine) {
  if (engine == "libaio") return "aio";
  if (engine == "windowsaio") return "iocp";
  return engine == "psync" || engine == "sync" || engine == "pvsync" ? "blocking" : engine;
}

}  // namespace

std::optional<std::string> FioOptions::text(std::initializer_list<const char*> names) const {
  for (const text::Json* options :
       {&text::member(job_, "job options"), &text::member(report_, "global options")}) {
    for (const char* name : names) {
      if (auto value = text::text_at(*options, name)) return value;
    }
  }
  return std::nullopt;
}

std::int64_t FioOptions::count(const char* name) const {
  return std::clamp<std::int64_t>(text::parse_integer(text({name}).value_or("")).value_or(1), 1,
                                  1 << 20);
}

std::optional<std::int64_t> FioOptions::bytes(std::initializer_list<const char*> names) const {
  std::string size = text::lower(text(names).value_or(""));
  const bool binary = size.ends_with("ib") == (text({"kb_base"}) == "1000");
  size.erase(size.find_last_not_of("ib") + 1);
  const auto power =
      size.empty() ? std::string_view::npos : std::string_view("kmgt").find(size.back());
  if (binary || power == std::string_view::npos) return text::parse_bytes(size);
  const double number = text::parse_real(size.substr(0, size.size() - 1)).value_or(0) *
                        std::pow(1000.0, static_cast<double>(power + 1));
  if (number < 1 || number > 0x1p53) return std::nullopt;
  return std::llround(number);
}

// The first list always changes what work is done.
// The second only tunes how I/O is submitted, and counts if the report's jobs differ in it.
// Without that, such jobs would be taken for repetitions of one case.
std::vector<const char*> distinguishing_options(const text::Json& report) {
  std::vector<const char*> names{"fsync",
                                 "fdatasync",
                                 "sync",
                                 "rate",
                                 "rate_iops",
                                 "thinktime",
                                 "hipri",
                                 "sqthread_poll",
                                 "verify",
                                 "random_distribution",
                                 "percentage_random"};
  for (const char* name :
       {"fixedbufs", "registerfiles", "nonvectored", "iodepth_batch", "iodepth_batch_submit",
        "iodepth_batch_complete", "iodepth_batch_complete_min", "iodepth_batch_complete_max"}) {
    std::set<std::string> values;
    for (const text::Json& job : text::member(report, "jobs"))
      values.insert(FioOptions(report, job).text({name}).value_or("0"));
    if (values.size() > 1) names.push_back(name);
  }
  return names;
}

std::string engine_and_options(const FioOptions& options, bool cached,
                               const std::vector<const char*>& distinguishing) {
  std::string text = our_engine_name(options.text({"ioengine"}).value_or("psync"));
  if (cached) text += " cached";
  for (const char* name : distinguishing) {
    const std::string value = options.text({name}).value_or("0");
    if (value != "0" && value != "none" && value != "random")
      text += fmt::format(" {}:{}", name, value.empty() ? "1" : value);
  }
  return text;
}

std::int64_t read_percent(const FioOptions& options) {
  const auto percent = [&](const char* name) {
    return text::parse_integer(options.text({name}).value_or("").substr(0, 3));
  };
  return percent("rwmixread").value_or(100 - percent("rwmixwrite").value_or(50));
}

std::vector<std::string> job_paths(const text::Json& report) {
  std::vector<std::string> paths;
  for (const text::Json& job : text::member(report, "jobs")) {
    const FioOptions options(report, job);
    paths.push_back(options.text({"directory"}).value_or("") + ':' +
                    options.text({"filename"}).value_or(""));
  }
  return paths;
}

// A groupid is only a group in the report. A stonewall starts a new one and waits, but new_group
// starts one without waiting, and wait_for waits without starting one.
std::vector<double> time_slots(const text::Json& report) {
  std::vector<double> slots;
  std::map<double, double> by_group;
  std::map<std::string, double> by_awaited_job;
  for (const text::Json& job : text::member(report, "jobs")) {
    const FioOptions options(report, job);
    const double group = text::number_at(job, "groupid").value_or(0);
    const bool joins_in = !slots.empty() && options.text({"new_group"}) &&
                          !options.text({"stonewall", "wait_for_previous"});
    double slot = by_group.emplace(group, joins_in ? slots.back() : group).first->second;
    if (const auto awaited = options.text({"wait_for"}))
      slot = by_awaited_job.emplace(*awaited, -1 - static_cast<double>(slots.size())).first->second;
    slots.push_back(slot);
  }
  return slots;
}

}  // namespace mitibench::importers
