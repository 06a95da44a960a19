#include "model/boot_switch.h"

#include <algorithm>
#include <array>

#include "text/strings.h"

namespace mitibench::model {
namespace {

/// These enter the kernel, or in the case of platform.stall time its interrupts.
constexpr std::string_view kKernelWorkloads =
    "syscall.* switch.* storage.* platform.stall app.web app.database app.files app.build";
/// IBRS and STIBP can also restrict the prediction of a program's own branches.
constexpr std::string_view kPredictorWorkloads =
    "syscall.* switch.* storage.* platform.stall cpu.indirect cpu.branch mitigation.* app.*";

constexpr auto kBootSwitches = std::to_array<BootSwitch>({
    {"meltdown", "meltdown", "pti=off", kKernelWorkloads},
    {"spectre_v1", "spectre_v1", "nospectre_v1", kKernelWorkloads},
    {"spectre_v2", "spectre_v2", "nospectre_v2", kPredictorWorkloads},
    {"spectre_bhi", "spectre_v2", "spectre_bhi=off", kPredictorWorkloads, "bhi_loop bhi_dis_s bhb"},
    // When it is on for every process, it can slow any code that loads after a store.
    {"spec_store_bypass", "spec_store_bypass", "spec_store_bypass_disable=off", "*"},
    // These share one instruction, which the kernel keeps while any of them needs it.
    {"buffer_clearing", "mds tsx_async_abort mmio_stale_data reg_file_data_sampling tsa",
     "mds=off tsx_async_abort=off mmio_stale_data=off reg_file_data_sampling=off tsa=off",
     kKernelWorkloads},
    {"retbleed", "retbleed", "retbleed=off", kPredictorWorkloads},
    {"spec_rstack_overflow", "spec_rstack_overflow", "spec_rstack_overflow=off", kKernelWorkloads},
    {"gather_data_sampling", "gather_data_sampling", "gather_data_sampling=off", "cpu.gather"},
    {"srbds", "srbds", "srbds=off", "cpu.rdrand"},
    {"indirect_target_selection", "indirect_target_selection", "indirect_target_selection=off",
     kKernelWorkloads},
});

}  // namespace

bool BootSwitch::may_be_exercised_by(const Case& item) const {
  const std::string family = item.family();
  const bool is_ours =
      item.revision > 0 && is_bundled_family(family) && (item.bundled || !is_later_family(family));
  return !is_ours || std::ranges::any_of(text::words(workloads), [&](const std::string& glob) {
    return text::matches_glob(item.workload, glob);
  });
}

std::span<const BootSwitch> boot_switches() {
  return kBootSwitches;
}

}  // namespace mitibench::model
