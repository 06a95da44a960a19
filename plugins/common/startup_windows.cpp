#include "common/startup_windows.h"

#include "common/policy.h"

namespace mitibench::common {
namespace {

DWORD switches_of(HANDLE process) {
  DWORD flags = 0;
  GetProcessMitigationPolicy(process, ProcessSideChannelIsolationPolicy, &flags, sizeof flags);
  return flags & (kIndirectBranch | kStoreBypass);
}

}  // namespace

Startup::Startup() : switches_(switches_of(GetCurrentProcess())) {
  startup_.StartupInfo.cb = sizeof startup_;
  if (switches_ == 0) return;
  // PROCESS_CREATION_MITIGATION_POLICY2_RESTRICT_INDIRECT_BRANCH_PREDICTION_ALWAYS_ON and
  // _SPECULATIVE_STORE_BYPASS_DISABLE_ALWAYS_ON.
  if ((switches_ & kIndirectBranch) != 0) policy_[1] |= 1U << 16;
  if ((switches_ & kStoreBypass) != 0) policy_[1] |= 1U << 24;
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  attributes_.resize(size);
  auto* list = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes_.data());
  if (!InitializeProcThreadAttributeList(list, 1, 0, &size) ||
      !UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_MITIGATION_POLICY, policy_.data(),
                                 sizeof policy_, nullptr, nullptr)) {
    fail("ask for a new process's mitigations");
  }
  startup_.lpAttributeList = list;
}

Startup::~Startup() {
  if (startup_.lpAttributeList != nullptr) DeleteProcThreadAttributeList(startup_.lpAttributeList);
}

bool Startup::was_given_to(HANDLE process) const {
  return has_variant(switches_of(process), switches_);
}

void decline_throttling(HANDLE process) {
  // PROCESS_POWER_THROTTLING_STATE: version 1, control the execution speed, throttling off.
  std::array<ULONG, 3> state{1, 1, 0};
  constexpr int kProcessPowerThrottling = 4;
  SetProcessInformation(process, static_cast<PROCESS_INFORMATION_CLASS>(kProcessPowerThrottling),
                        state.data(), sizeof state);
}

}  // namespace mitibench::common
