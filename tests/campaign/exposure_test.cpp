#include "model/exposure.h"

#include "campaign/kernel_line.h"
#include "support/catch.h"
#include "text/strings.h"

namespace mitibench::campaign {
namespace {

model::Exposure exposure_for(const char* arguments, const model::State& machine = {}) {
  model::Exposure exposure;
  exposure.add_kernel_arguments(text::words(arguments), machine);
  return exposure;
}

TEST_CASE("kernel arguments open the vectors of the kernel's own table") {
  const auto [arguments, vectors] = GENERATE(table<const char*, const char*>({
      {"pti=off", "user_kernel"},
      {"nospectre_v1 spectre_bhi=off", "user_kernel guest_host"},
      {"nospectre_v2", "user_kernel user_user guest_host guest_guest cross_thread"},
      {"spectre_v2_user=off", "user_user guest_guest cross_thread"},
      {"spec-store-bypass-disable=off", "user_user"},
      {"spec_rstack_overflow=off", "user_kernel user_user guest_host guest_guest"},
      {"tsa=vm", "user_kernel user_user"},
      {"vmscape=off", "guest_host"},
      {"mitigations=auto,no_user_kernel,no_guest_guest", "user_kernel guest_guest"},
      {"mitigations=off", "user_kernel user_user guest_host guest_guest cross_thread"},
      {"mitigations=auto,nosmt nosmt pti=on", ""},
  }));
  const model::Exposure exposure = exposure_for(arguments);
  CHECK(model::names_of(exposure.opens) == text::words(vectors));
  CHECK(exposure.opens_here == exposure.opens);
  CHECK(exposure.not_understood.empty());
}

TEST_CASE("an argument that is not understood is named, even beside a known one") {
  CHECK(exposure_for("pti=off pti=of mitigations=auto,no_such nokaslr").not_understood ==
        Words{"pti=of", "mitigations=auto,no_such", "nokaslr"});
}

TEST_CASE("nothing opens on a CPU that is not affected") {
  model::State machine;
  machine.mitigations["meltdown"].status = model::Protection::not_affected;
  const model::Exposure exposure = exposure_for("pti=off vmscape=off", machine);
  CHECK(exposure.not_affected == Words{"Meltdown"});
  CHECK(model::names_of(exposure.opens_here) == Words{"guest_host"});
}

TEST_CASE("a stage's argument replaces the user's own of that name, for that boot alone") {
  const Words own{"mitigations=off", "retbleed=off"};
  const Words used{"mitigations=auto", "pti=off"};
  const Words on = for_one_boot(text::words("ro mitigations=off retbleed=off -- init"),
                                {"mitigations=auto"}, used, own);
  CHECK(on == text::words("ro retbleed=off mitibench.once mitigations=auto -- init"));
  CHECK(for_one_boot(on, {"pti=off"}, used, own) ==
        text::words("ro retbleed=off mitigations=off mitibench.once pti=off -- init"));
  CHECK(has_exactly(on, {"mitigations=auto"}, used, own));
  CHECK_FALSE(
      has_exactly({"mitigations=off", "mitigations=auto"}, {"mitigations=auto"}, used, own));
  CHECK(text::contains(restart_by_hand({"mitigations=auto"}, own, ""), "remove 'mitigations=off'"));
}

}  // namespace
}  // namespace mitibench::campaign
