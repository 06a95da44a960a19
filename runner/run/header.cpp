#include "run/header.h"

#include <fmt/format.h>

#include <chrono>
#include <random>

#include "mitigations/decode.h"
#include "model/redaction.h"
#include "os/capture/capture.h"
#include "os/hardware/sensors.h"
#include "profile/profile.h"
#include "run/power.h"
#include "store/privacy.h"
#include "text/digest.h"
#include "text/files.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "text/units.h"
#include "text/version.h"

namespace mitibench::run {
namespace {

void make_publishable(model::Params& params) {
  for (auto& [name, value] : params) {
    if (auto* text = std::get_if<std::string>(&value)) *text = store::publishable(*text);
    if (auto* list = std::get_if<std::vector<std::string>>(&value)) {
      for (std::string& word : *list) word = store::publishable(word);
    }
  }
}

std::string pseudonym(const char* kind, const std::optional<std::string>& identity) {
  return identity ? text::digest(fmt::format("{}:{}", kind, *identity), 12) : "";
}

}  // namespace

std::int64_t now_us() {
  const auto since_1970 = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(since_1970).count();
}

std::string machine_pseudonym() {
  return pseudonym("machine", os::machine_identity());
}

std::string boot_pseudonym() {
  return pseudonym("boot", os::boot_identity());
}

model::Run open_run(const model::Schedule& schedule, const RunSettings& settings) {
  model::Run run;
  run.created_us = now_us();
  run.started = text::format_time(run.created_us / 1'000'000);
  run.seed = std::random_device()();
  run.id = fmt::format(
      "{}-{:08x}", text::replace_all(text::replace_all(run.started, "-", ""), ":", ""), run.seed);
  run.tool = text::tool_name();
  for (const auto& entry : text::build_info()) run.build.insert(entry);
  run.machine =
      settings.machine.empty() ? machine_pseudonym() : store::publishable(settings.machine);
  run.boot = boot_pseudonym();
  run.label = store::publishable(settings.label);
  run.campaign = settings.campaign;
  for (const model::Strings* meta : {&schedule.profile.meta, &settings.meta}) {
    for (const auto& [key, value] : *meta) run.meta[key] = store::publishable(value);
  }

  model::Profile profile = schedule.profile;
  for (model::ProfileCase& item : profile.cases) {
    make_publishable(item.given);
    item.spec.title = store::publishable(item.spec.title);
  }
  run.profile_name = profile.name;
  run.profile_json = profile::resolved_json(profile);
  run.set_stopping_rule(schedule.stopping_rule());
  run.priced = profile.prices;
  run.variants = profile.variants;
  for (const model::PlannedCase& job : schedule.jobs) {
    model::Case& item = run.cases.emplace_back(job.item.spec);
    item.name = store::publishable(item.name);
    for (auto& [name, detail] : item.details) detail = model::without_credentials(detail, job.item);
    // A plugin gives its title as one of its details.
    if (const auto own = item.details.extract("title"); own && !item.title_is_given)
      item.title = own.mapped();
    item.title = store::publishable(item.title);
    item.title_is_given = !item.title.empty();
    make_publishable(item.params);
    for (auto& [name, detail] : item.details) detail = store::publishable(detail);
    if (!job.item.workload) continue;
    const std::filesystem::path& plugin = job.item.workload->plugin;
    std::string& sum = run.plugins[text::to_utf8(plugin.filename())];
    if (sum.empty()) sum = text::digest(text::read_file(plugin, 2048 * text::kMiB), 16);
  }
  const auto sustained = std::ranges::find_if(run.cases, [](const model::Case& item) {
    return item.sustained && item.workload == "cpu.sustained";
  });
  if (sustained != run.cases.end() && !os::read_energy().energy.empty()) {
    for (model::Case& item : power_cases(*sustained)) run.cases.push_back(std::move(item));
  }
  run.evidence = os::capture_evidence();
  run.state = mitigations::decode(run.evidence);
  return run;
}

}  // namespace mitibench::run
