#include "run/advice.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/drive.h"
#include "text/strings.h"

namespace mitibench::run {
namespace {

constexpr double kOwnCpu = 0.85;
constexpr double kNoisy = 0.02;
constexpr double kMuchSteal = 0.05;

void advise_on_platform(const model::State& state, std::vector<model::Warning>& warnings) {
  if (state.is("platform.wine")) {
    warnings.push_back({"emulated",
                        "This is Wine, so the mitigation state is unknown and the figures are "
                        "emulated. They say nothing about Windows.",
                        "Run on Windows itself, or use the Linux build."});
    return;
  }
  if (state.is("platform.emulated")) {
    warnings.push_back({"emulated", "The CPU is emulated, so the figures describe no hardware.",
                        state.os == "windows" ? "Run on a real machine with an Intel or AMD CPU. "
                                                "On an Arm laptop, Windows emulates this program."
                                              : "Run on a real machine."});
  }
  if (state.is("platform.guest")) {
    warnings.push_back({"guest",
                        "This is a virtual machine: the host's mitigations, microcode and other "
                        "guests move the figures unseen.",
                        state.is("platform.wsl")
                            ? "Use the Windows build to measure Windows."
                            : "Run on bare metal for figures about the hardware."});
  }
  if (std::ranges::all_of(state.mitigations, [](const auto& entry) {
        return entry.second.status == model::Protection::unknown;
      })) {
    warnings.push_back({"state_unknown",
                        "The OS does not report its mitigations, so their state is unknown.",
                        "Update the OS; in a container, make /sys readable."});
  }
  const auto inception = state.mitigations.find("spec_rstack_overflow");
  if (inception != state.mitigations.end() && !state.is("platform.guest") &&
      std::ranges::count(inception->second.mechanisms, "reduced_speculation") > 0) {
    warnings.push_back({"reduced_speculation",
                        "This kernel restricts speculation for all programs while any virtual "
                        "machine runs, so a running one moves the figures.",
                        "Stop all virtual machines, or keep one running on both sides."});
  }
  if (state.is("process.seccomp")) {
    warnings.push_back(
        {"seccomp", "A seccomp filter adds its own time to every system call.",
         "Run outside the container or sandbox, or keep it the same on both sides."});
  }
  if (const auto quota = state.text("process.cpu_quota"); quota && quota != "none") {
    warnings.push_back({"cpu_quota", fmt::format("A quota of {} can pause a trial.", *quota),
                        "Lift the container's CPU limit, or give it whole CPUs with a cpuset."});
  }
}

/// With an energy preference, "powersave" is only the usual governor's name.
std::string saving_setting(const model::State& state) {
  const std::string preference = state.text("power.energy_preference").value_or("");
  const std::string governor = state.text("power.governor").value_or("");
  const std::string mode = state.text("power.mode").value_or("");
  if (text::contains(preference, "power")) return "the energy preference is " + preference;
  if (governor == "conservative" || (governor == "powersave" && preference.empty())) {
    return "the governor is " + governor;
  }
  if ((text::contains(mode, "power") && mode != "max-power") || mode == "quiet" || mode == "cool")
    return "the mode is " + mode;
  if (state.text("power.plan") == "power saver") return "the plan is Power saver";
  return state.is("power.battery_saver") ? "battery saver is on" : "";
}

void advise_on_clocks(const model::State& state, std::vector<model::Warning>& warnings) {
  if (state.text("power.source") == "battery") {
    warnings.push_back(
        {"battery", "The machine is on battery, which limits its clock.", "Plug it in."});
  }
  if (const std::string setting = saving_setting(state); !setting.empty()) {
    warnings.push_back({"power_saving",
                        fmt::format("Power saving holds the clock down: {}.", setting),
                        "Choose the performance governor or power mode while you measure."});
  }
  if (const auto kinds = state.text("cpu.core_kinds"); kinds && kinds != "uniform") {
    warnings.push_back({"hybrid",
                        fmt::format("This CPU is hybrid ({}). One thread runs on the fastest kind "
                                    "of core. All threads wait for the slowest, so such CPU work "
                                    "is also run on the fastest kind alone.",
                                    *kinds),
                        "To measure one kind, restrict the CPUs with taskset or start /affinity."});
  }
}

void advise_on_sensors(const model::Sensors& sensors, std::vector<model::Warning>& warnings) {
  if (const std::int64_t events = sensors.throttle_events.value_or(0); events > 0) {
    warnings.push_back({"throttled",
                        fmt::format("The CPU was slowed down for heat {} during the run.",
                                    text::counted(events, "time")),
                        "Check the fans and vents, and keep the cooling the same on both sides."});
  }
  if (const double share = sensors.steal_share.value_or(0); share >= kMuchSteal) {
    warnings.push_back(
        {"steal_time",
         fmt::format("The host kept this guest's CPUs waiting for {:.0f}% of their working time.",
                     share * 100),
         "Measure when the host is quieter, or give the guest CPUs of its own."});
  }
}

}  // namespace

std::optional<model::Warning> pending_restart(const model::State& state) {
  if (!state.is(model::kRestartPending)) return std::nullopt;
  return model::Warning{
      "restart_pending",
      "An update is waiting for a restart, and would change the system in the "
      "middle of a study.",
      state.os == "windows"
          ? "Restart to finish it, then pause Windows Update until the study is over."
          : "Restart to finish it, then hold back updates until the study is over."};
}

std::vector<model::Warning> advise(const model::Conditions& conditions) {
  std::vector<model::Warning> warnings;
  advise_on_platform(conditions.state, warnings);
  if (const auto warning = pending_restart(conditions.state)) warnings.push_back(*warning);
  advise_on_clocks(conditions.state, warnings);
  advise_on_sensors(conditions.sensors, warnings);
  // What the host took has its own warning, and closing programs would not help with it.
  const double stolen = conditions.sensors.steal_share.value_or(0);
  if (const double share = conditions.cpu_share.value_or(1) + stolen; share < kOwnCpu) {
    warnings.push_back({"background_load",
                        fmt::format("Something else had the measuring CPU for {:.0f}% of the time.",
                                    (1 - share) * 100),
                        "Close other programs, in containers too, and run again."});
  }
  for (const model::Strings& drive : conditions.drives) {
    const auto bus = drive.find("bus");
    if (drive.contains("model") &&
        text::contains(drive.at("model"), "Amazon Elastic Block Store")) {
      model::add_once(warnings, {"network_drive",
                                 "The drive is a network volume that only looks like an NVMe "
                                 "drive, so its figures show the provider's limits.",
                                 "Choose a local drive with --scratch."});
    }
    if (drive.contains("synced_by")) {
      model::add_once(warnings, {"synced_folder",
                                 "OneDrive watches the scratch folder, and may copy the test file.",
                                 "Choose a folder outside OneDrive with --scratch."});
    }
    if (drive.contains("encryption") && text::contains(drive.at("encryption"), "still")) {
      model::add_once(warnings,
                      {"drive_busy", "BitLocker is converting the drive, which keeps it busy.",
                       "Wait until that has finished."});
    }
    if (bus != drive.end() && bus->second == "nvme") continue;
    // These hide the drive behind them.
    const bool hidden = bus == drive.end() ||
                        text::contains(" raid spaces virtual virtio ", ' ' + bus->second + ' ');
    model::add_once(warnings,
                    {"not_nvme",
                     fmt::format("The scratch folder is not {}on NVMe: {}.",
                                 hidden ? "known to be " : "", model::drive_line(drive)),
                     "A slow drive hides what mitigations cost; choose another with --scratch."});
  }
  if (const double noise = conditions.noise.value_or(0); noise > kNoisy) {
    warnings.push_back({"noisy",
                        fmt::format("The machine's own speed varies by {:.1f}% between trials, so "
                                    "small costs will be inconclusive.",
                                    noise * 100),
                        "Close other programs, let it cool, or use more rounds and runs."});
  }
  return warnings;
}

}  // namespace mitibench::run
