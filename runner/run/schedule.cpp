#include "run/schedule.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/figure_unit.h"
#include "model/redaction.h"
#include "os/files.h"
#include "os/hardware/drive.h"
#include "os/hardware/memory.h"
#include "os/system.h"
#include "run/budget.h"
#include "run/measure.h"
#include "run/placement.h"
#include "store/installation.h"
#include "text/error.h"
#include "text/files.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "trial/client.h"

namespace mitibench::run {
namespace {

/// Chooses the case's CPUs and its scratch folder.
void place_case(model::PlannedCase& job, const Targets& targets, const std::vector<os::Cpu>& cpus) {
  model::Case& spec = job.item.spec;
  job.params = model::with_credentials(job.item);
  std::string target = model::kDefaultTarget;
  for (const model::Param& param : job.item.workload.value().params) {
    model::Value& value = job.params.at(param.name);
    if (param.type == model::ParamType::target && targets.contains(model::to_text(value)))
      target = model::to_text(value);
    if (param.type != model::ParamType::threads) continue;
    if (model::to_text(value) == "all") value = static_cast<std::int64_t>(cpus.size());
    spec.threads = static_cast<int>(std::get<std::int64_t>(value));
  }
  const Placement placement = place_threads(cpus, spec.threads);
  job.cpus = placement.cpus;
  job.allowed_cpus = place_threads(cpus, cpus.size()).cpus;
  spec.core_kind = placement.core_kind;
  job.scratch_folder = text::to_utf8(text::nearest_existing(targets.at(target)));
}

void apply_settled(const model::Workload& workload, model::PlannedCase& job) {
  for (const auto& [name, value] : job.needs.settled) {
    const auto param = std::ranges::find(workload.params, name, &model::Param::name);
    if (param == workload.params.end() || std::ranges::count(param->choices, value) == 0) {
      job.refusal = {model::Status::failed,
                     fmt::format("plan() settled {} as '{}', which is not a choice", name, value)};
      return;
    }
    job.item.spec.params[name] = job.params[name] = value;
  }
}

std::optional<model::Refusal> why_no_work_folder(const model::PlannedCase& job) {
  const auto skip = [](const std::string& why) {
    return model::Refusal{model::Status::skipped, why + "; choose another with --scratch"};
  };
  const std::filesystem::path folder = text::to_path(job.scratch_folder);
  try {
    os::create_scratch(folder);
  } catch (const std::system_error& error) {
    return skip("the scratch folder cannot be written: " + error.code().message());
  }
  std::error_code unknown;
  if (std::filesystem::space(folder, unknown).available >= job.needs.work_folder_bytes)
    return std::nullopt;
  return skip("the scratch folder is full");
}

model::PlannedCase plan_job(const model::ProfileCase& item, const Targets& targets,
                            const std::vector<os::Cpu>& cpus) {
  model::PlannedCase job{.item = item};
  if (!item.workload) {
    job.refusal = {
        model::Status::failed,
        "no plugin that loaded offers this workload; check its spelling with 'mitibench list'"};
    return job;
  }
  place_case(job, targets, cpus);
  trial::Request request = request_for(job);
  request.step = trial::Step::plan;
  const trial::Reply reply = trial::ask_worker(request, std::max(item.timeout_ns, 5e9));
  if (reply.needs.invalid) {
    throw text::InputError(
        fmt::format("{}: {}: {}", item.where, item.spec.name, reply.trial.reason));
  }
  if (!reply.ok()) job.refusal = {reply.trial.status, reply.trial.reason};
  job.needs = reply.needs;
  job.warnings = reply.warnings;
  if (item.workload->replaces_bundled) {
    job.warnings.push_back(
        {"own_workload",
         fmt::format("Your plugin's {} runs in place of the bundled workload of that name, and the "
                     "two are never compared.",
                     item.spec.workload),
         "Leave that plugin out to run the bundled one."});
  }
  apply_settled(*item.workload, job);
  if (!job.refusal && job.needs.work_folder_bytes > 0) job.refusal = why_no_work_folder(job);
  if (const auto unit = model::figure_unit(job.needs.unit)) {
    job.item.spec.unit = unit->name;
    job.item.spec.higher_is_better = unit->higher_is_better;
  }
  job.item.spec.device_bound = job.needs.device_bound;
  job.item.spec.details = job.needs.details;
  if (job.needs.scratch_bytes == 0)
    job.item.spec.details.insert(job.needs.settled.begin(), job.needs.settled.end());
  job.item.spec.sustained = job.is_sustained();
  // What a power limit does to a sustained case does not show in the controls.
  job.item.spec.device_bound |= job.is_sustained();
  if (job.needs.scratch_bytes > 0 || job.needs.work_folder_bytes > 0) {
    job.item.spec.drive = os::describe_drive(text::to_path(job.scratch_folder));
    // The OS counts I/O to a RAM disk or a cached loop device as I/O to a drive, so the workload
    // cannot notice them itself.
    const std::string bus = model::Evidence{"", job.item.spec.drive}.get("bus").value_or("");
    if (!job.refusal && job.needs.device_bound &&
        (text::contains(bus, "ram") || text::contains(bus, "cached loop"))) {
      job.refusal = {model::Status::skipped,
                     fmt::format("the scratch folder is on a {} device, which memory serves; use "
                                 "--scratch with a folder on a drive",
                                 bus)};
    }
  }
  if (job.needs.unpinned) {
    std::ranges::fill(job.cpus, -1);
    job.item.spec.core_kind.clear();
  }
  return job;
}

/// Cases that differ in the profile can settle as the same, such as engines "auto" and "io_uring".
void add_job(model::Schedule& schedule, model::PlannedCase job) {
  const model::Case& spec = job.item.spec;
  for (model::PlannedCase& other : schedule.jobs) {
    model::Case& kept = other.item.spec;
    if (kept.workload != spec.workload || kept.params != spec.params) continue;
    other.warnings.push_back(
        {"same_case",
         fmt::format("Here {} is the same as {}, so it runs once.", spec.name, kept.name),
         "Remove one of them from the profile."});
    for (const std::string& variant : spec.variants) {
      if (std::ranges::count(kept.variants, variant) == 0) kept.variants.push_back(variant);
    }
    return;
  }
  schedule.jobs.push_back(std::move(job));
}

/// All threads wait for the slowest, which hides a loss on the faster cores. So on a hybrid CPU a
/// case on all threads gets a twin on the performance cores alone.
std::optional<model::ProfileCase> twin_on_fast_cores(const model::PlannedCase& job,
                                                     const std::vector<os::Cpu>& cpus) {
  const model::Case& spec = job.item.spec;
  const auto threads = spec.params.find("threads");
  if (job.refusal || spec.core_kind != "mixed" || spec.device_bound ||
      threads == spec.params.end() || model::to_text(threads->second) != "all")
    return std::nullopt;
  const std::int64_t count =
      std::ranges::count(cpus, std::ranges::min(cpus, {}, &os::Cpu::kind).kind, &os::Cpu::kind);
  model::ProfileCase twin = job.item;
  twin.spec.params["threads"] = count;
  twin.spec.name =
      text::replace_all(spec.name, "/threads=all", "") + fmt::format("/threads={}", count);
  if (spec.title_is_given) twin.spec.title += ", on the performance cores";
  return twin;
}

void assign_scratch(model::Schedule& schedule) {
  using Key = std::tuple<std::string, std::string, std::uint64_t, std::uint64_t>;
  std::map<Key, std::size_t> files;
  for (std::size_t i = 0; i < schedule.jobs.size(); ++i) {
    model::PlannedCase& job = schedule.jobs[i];
    if (job.refusal || job.needs.scratch_bytes == 0) continue;
    const trial::Request request = request_for(job);
    const std::string& owner = job.needs.scratch_key == 0 ? request.workload : request.plugin;
    const auto [file, added] = files.emplace(
        Key(owner, job.scratch_folder, job.needs.scratch_bytes, job.needs.scratch_key),
        files.size());
    if (added) {
      schedule.scratch.push_back({text::to_path(job.scratch_folder), job.needs.scratch_bytes, i});
    }
    job.scratch = file->second;
  }
}

/// A second variant could not take turns with the first, and would find the machine hot.
void keep_first_variant_if_sustained(model::PlannedCase& job) {
  model::Case& spec = job.item.spec;
  if (!spec.sustained || spec.variants.size() < 2) return;
  spec.variants.resize(1);
  job.warnings.push_back({"one_variant",
                          fmt::format("{} runs only once, so it runs only under the variant {}.",
                                      spec.name, spec.variants.front()),
                          "Name one variant in its 'variants' in the profile."});
}

model::Strings variants_to_skip(const model::Profile& profile) {
  model::Strings reasons;
  for (const model::Variant& variant : profile.variants) {
    if (variant.mitigate.empty()) continue;
    const model::Trial answer =
        trial::ask_worker({.step = trial::Step::check_switches, .mitigate = variant.mitigate}, 10e9)
            .trial;
    if (answer.status == model::Status::skipped) reasons[variant.name] = answer.reason;
  }
  return reasons;
}

}  // namespace

trial::Request request_for(const model::PlannedCase& job) {
  return {.plugin = job.item.workload ? text::to_utf8(job.item.workload->plugin) : "",
          .workload = job.item.spec.workload,
          .params = job.params,
          .cpus = job.cpus,
          .allowed_cpus = job.allowed_cpus,
          .scratch_folder = job.scratch_folder,
          .minimum_ops = job.needs.minimum_ops,
          .trial_time_ns = job.item.trial_time_ns,
          .timeout_ns = job.item.timeout_ns,
          .other_processes = job.needs.other_processes,
          .unit = job.needs.unit};
}

model::Schedule make_schedule(const model::Profile& profile, const Targets& targets) {
  model::Schedule schedule{.profile = profile};
  const std::vector<os::Cpu> cpus = os::allowed_cpus();
  for (const model::ProfileCase& item : profile.cases)
    add_job(schedule, plan_job(item, targets, cpus));
  for (std::size_t i = 0, planned = schedule.jobs.size(); i < planned; ++i) {
    const auto twin = twin_on_fast_cores(schedule.jobs[i], cpus);
    const auto is_twin = [&](const model::PlannedCase& other) {
      return other.item.spec.workload == twin->spec.workload &&
             other.item.spec.params == twin->spec.params;
    };
    if (twin && std::ranges::none_of(schedule.jobs, is_twin))
      schedule.jobs.push_back(plan_job(*twin, targets, cpus));
  }
  std::ranges::for_each(schedule.jobs, keep_first_variant_if_sustained);
  schedule.skipped_variants = variants_to_skip(profile);
  if (profile.prices) {
    schedule.price_plugin = text::to_utf8(store::bundled_plugin_folder() /
                                          fmt::format("mitigation{}", os::library_extension()));
    schedule.price_cpus.clear();
    for (const int id : place_threads(cpus, cpus.size()).cpus)
      schedule.price_cpus.emplace(
          place_threads({*std::ranges::find(cpus, id, &os::Cpu::id)}, 1).core_kind, id);
  }
  assign_scratch(schedule);
  share_write_budget(schedule);
  for (const model::ScratchFile& file : schedule.scratch)
    require_writable(file.folder, "--scratch");
  require_free_space(schedule);
  require_free_memory(schedule, os::free_memory_bytes());
  return schedule;
}

}  // namespace mitibench::run
