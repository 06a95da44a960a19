#include "run/advice.h"
#include "support/namespaces.h"

#include "mitigations/decode.h"
#include "support/catch.h"
#include "text/strings.h"

namespace {

std::string advice_codes(Strings values, Conditions conditions = {}) {
  values["vuln.meltdown"] = "Not affected";
  conditions.state = decode({"linux", values});
  std::vector<std::string> codes;
  for (const Warning& warning : advise(conditions)) {
    CHECK_FALSE(warning.remedy.empty());
    codes.push_back(warning.code);
  }
  return join(codes, " ");
}

}  // namespace

TEST_CASE("each thing that spoils a measurement has its warning, and a good machine has none") {
  CHECK(advice_codes({{"power.governor", "powersave"},
                      {"power.energy_preference", "performance"},
                      {"power.supplies", "Mains=1 Battery=Discharging"},
                      {"cpu.kinds", "8"}},
                     {{}, 0.1, 0.003, {{{"bus", "nvme"}}}})
            .empty());
  CHECK(advice_codes({{"power.supplies", "Battery=Discharging"}}) == "battery");
  CHECK(advice_codes({{"power.governor", "powersave"}}) == "power_saving");
  CHECK(advice_codes({{"cpu.kinds", "16,8"}}) == "hybrid");
  CHECK(advice_codes({{"hypervisor.present", "1"}, {"task.seccomp", "0x2"}}) == "guest seccomp");
  CHECK(advice_codes({}, {{}, 1.0, 0.05, {{{"bus", "sata"}}}}) == "not_nvme noisy");
}
