#include "campaign/dry_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "campaign/kernel_line.h"
#include "model/exposure.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::campaign {
namespace {

/// What the stage's kernel arguments open, and what it expects to become vulnerable.
model::Exposure exposure_of(const Stage& stage, const model::State& machine) {
  model::Exposure exposure;
  exposure.add_kernel_arguments(stage.kernel_args, machine);
  for (const auto& [key, values] : stage.expect) {
    if (std::ranges::count(values, "vulnerable") > 0) exposure.add_vulnerability(key, machine);
  }
  return exposure;
}

Words registry_lines(const Stage& stage) {
  Words lines;
  for (const RegistryChange& change : stage.registry) {
    lines.push_back(fmt::format("{}\\{} {} {:#x}", change.where.key, change.where.name,
                                change.adds_bits ? "gains the bits" : "becomes", change.number));
  }
  return lines;
}

/// Whether it takes a step of which only its author knows the effect.
bool has_own_steps(const Stage& stage) {
  return !stage.enter.empty() || !stage.check.empty() || !stage.leave.empty() ||
         !stage.manual.empty() || !stage.registry.empty();
}

/// The user's own arguments that the stage removes, less those that turn protection off.
Words hardening_removed(const Stage& stage, const DryRun& plan) {
  Words removed = displaced_by(stage.kernel_args, plan.own_arguments);
  std::erase_if(removed, [&](const std::string& word) {
    return !text::contains(word, "nosmt") && !own_switches_sentence({word}, plan.machine).empty();
  });
  return removed;
}

void add_vector_lines(Words& lines, const std::set<model::Vector>& vectors) {
  for (const model::Vector vector : vectors) {
    lines.push_back(
        fmt::format("    {}: {}", model::names_of({vector}).front(), model::meaning_of(vector)));
  }
}

void add_exposure_lines(Words& lines, const Stage& stage, const DryRun& plan) {
  const model::Exposure exposure = exposure_of(stage, plan.machine);
  if (std::ranges::count(stage.kernel_args, "mitigations=off") > 0)
    lines.emplace_back("  It loses ALL protection against speculative attacks.");
  if (!exposure.lost.empty())
    lines.push_back(fmt::format("  It loses protection against {}.", text::listed(exposure.lost)));
  if (!exposure.opens_here.empty()) lines.emplace_back("  On this machine it opens:");
  add_vector_lines(lines, exposure.opens_here);
  if (!exposure.not_affected.empty()) {
    lines.push_back(fmt::format("  It {}loses protection against {}, which this CPU does not need.",
                                exposure.lost.empty() ? "" : "also ",
                                text::listed(exposure.not_affected)));
  }
  std::set<model::Vector> elsewhere = exposure.opens;
  for (const model::Vector vector : exposure.opens_here) elsewhere.erase(vector);
  if (!elsewhere.empty()) lines.emplace_back("  Only on another machine would it open:");
  add_vector_lines(lines, elsewhere);
  for (const std::string& word : exposure.not_understood)
    lines.push_back(fmt::format("  '{}' is not understood, and may open any attack vector.", word));
  const Words removed = hardening_removed(stage, plan);
  for (const std::string& word : removed)
    lines.push_back(fmt::format("  It loses whatever protection your own '{}' adds.", word));
  if (has_own_steps(stage)) {
    lines.push_back(
        fmt::format("  mitibench cannot tell what {}its step opens; review it yourself.",
                    exposure.opens.empty() ? "" : "else "));
  } else if (exposure.opens.empty() && exposure.not_understood.empty() && removed.empty()) {
    lines.emplace_back("  It opens no attack vector.");
  }
}

void add_stage_lines(Words& lines, const Stage& stage, const DryRun& plan) {
  lines.insert(lines.end(), {"", fmt::format("Stage '{}'", stage.name)});
  const auto add = [&](const char* label, const std::string& value) {
    if (!value.empty()) lines.push_back(fmt::format("  {}: {}", label, value));
  };
  add("Adds the kernel arguments", text::join(stage.kernel_args, " "));
  add("Removes your own", text::join(displaced_by(stage.kernel_args, plan.own_arguments), " "));
  add("Asks a person", text::join(text::words(stage.manual), " "));
  for (const std::string& change : registry_lines(stage)) add("Asks a person to see that", change);
  for (const auto& [label, argv] : {std::pair("Runs to enter it", &stage.enter),
                                    {"Runs to check it", &stage.check},
                                    {"Runs to leave it", &stage.leave}})
    add(label, argv->empty() ? "" : as_typed(*argv));
  if (stage.is_irreversible()) lines.emplace_back("  The campaign cannot undo this step.");
  add_exposure_lines(lines, stage, plan);
}

}  // namespace

std::string own_switches_sentence(const Words& own_arguments, const model::State& machine) {
  Words switches;
  for (const std::string& word : own_arguments) {
    model::Exposure exposure;
    exposure.add_kernel_arguments({word}, machine);
    if (!exposure.opens.empty() && std::ranges::count(switches, word) == 0)
      switches.push_back(word);
  }
  if (switches.empty()) return "";
  return fmt::format(
      "Your own kernel line turns protection off with '{}'. That stays so in every stage that does "
      "not give the same argument another value.",
      text::join(switches, " "));
}

std::vector<Words> commands_in(const model::Profile& profile) {
  std::vector<Words> commands;
  for (const model::ProfileCase& item : profile.cases) {
    if (!item.workload) continue;
    for (const model::Param& param : item.workload->params) {
      const auto* argv = std::get_if<Words>(&item.spec.params.at(param.name));
      if (param.type == model::ParamType::argv && argv != nullptr && !argv->empty() &&
          std::ranges::count(commands, *argv) == 0)
        commands.push_back(*argv);
    }
  }
  return commands;
}

Words dry_run_lines(const DryRun& plan) {
  constexpr std::array kMethods{
      "kexec, which starts the running kernel again without the firmware",
      "loader, an entry in the boot loader that is used once and removed",
      "auto, which is the boot loader if root can use it, and otherwise kexec"};
  const Campaign& campaign = plan.campaign;
  Words lines{
      fmt::format("The campaign {} measures the profile {}.", campaign.name, campaign.profile),
      effort_sentence(plan.effort)};
  for (const Words& command : plan.profile_commands)
    lines.push_back("Its runs execute: " + as_typed(command));
  if (plan.effort.restarts > 0) {
    lines.emplace_back(
        "With --unattended it restarts this machine without asking, and installs a service that "
        "resumes it as root until it ends.");
  }
  if (campaign.has_kernel_args()) {
    lines.push_back(fmt::format("The boot method is {}.",
                                kMethods.at(static_cast<std::size_t>(campaign.boot_method))));
    lines.emplace_back(
        "Kernel arguments last for one boot. Such a boot also gets panic=10, and marks that start "
        "with 'mitibench.' and that the kernel ignores.");
  }
  if (std::string own = own_switches_sentence(plan.own_arguments, plan.machine); !own.empty())
    lines.push_back(std::move(own));
  for (const Stage& stage : campaign.stages) add_stage_lines(lines, stage, plan);
  for (std::string& line : lines) line = text::printable(line);
  return lines;
}

text::Json dry_run_json(const DryRun& plan) {
  constexpr std::array kMethodNames{"kexec", "loader", "auto"};
  const Campaign& campaign = plan.campaign;
  text::Json json;
  json["format"] = "mitibench-campaign-plan/1";
  json["name"] = campaign.name;
  json["profile"] = campaign.profile;
  json["profile_commands"] = plan.profile_commands;
  json["runs"] = plan.effort.runs;
  json["restarts"] = plan.effort.restarts;
  json["estimated_ns"] = text::or_null(plan.effort.estimated_ns);
  json["max_written_bytes"] = static_cast<std::uint64_t>(plan.effort.max_written_bytes);
  json["boot_method"] = text::null_if_empty(
      campaign.has_kernel_args() ? kMethodNames.at(static_cast<std::size_t>(campaign.boot_method))
                                 : "");
  for (const Stage& stage : campaign.stages) {
    const model::Exposure exposure = exposure_of(stage, plan.machine);
    text::Json& entry = json["stages"].emplace_back();
    entry["name"] = stage.name;
    entry["kernel_args"] = stage.kernel_args;
    entry["removed_args"] = displaced_by(stage.kernel_args, plan.own_arguments);
    entry["enter"] = stage.enter;
    entry["check"] = stage.check;
    entry["leave"] = stage.leave;
    entry["manual"] = text::null_if_empty(stage.manual);
    entry["registry"] = registry_lines(stage);
    entry["opens"] = model::names_of(exposure.opens);
    entry["opens_here"] = model::names_of(exposure.opens_here);
    entry["not_understood"] = exposure.not_understood;
    entry["may_open_more"] = has_own_steps(stage) || !exposure.not_understood.empty() ||
                             !hardening_removed(stage, plan).empty();
  }
  json["text"] = dry_run_lines(plan);
  return json;
}

}  // namespace mitibench::campaign
