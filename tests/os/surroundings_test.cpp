// What Windows says about the things round a measurement, from supplied answers.
#include <map>

#include "mitigations/decode.h"
#include "os/capture/answers.h"
#include "os/hardware/clock.h"
#include "os/hardware/drive.h"
#include "os/refusals.h"
#include "support/catch.h"
#include "support/namespaces.h"
#include "text/strings.h"

namespace mitibench::os {
namespace {

constexpr std::uint32_t kDenied = 5;

/// Keys and values are found by the end of their path.
struct Surroundings {
  std::map<std::string, KeyAnswer> keys;
  Strings values;
  PowerAnswer power;
  std::optional<SessionAnswer> session;

  [[nodiscard]] WindowsCalls calls() const {
    return {.query =
                [](unsigned, std::size_t) {
                  return NtAnswer{0xC0000003, ""};
                },
            .registry = [this](std::string_view key,
                               std::string_view name) -> std::optional<std::string> {
              for (const auto& [end, value] : values) {
                if ((std::string(key) + '/' + std::string(name)).ends_with(end)) return value;
              }
              return std::nullopt;
            },
            .policy = [] { return std::optional<std::uint32_t>(); },
            .power = [this] { return power; },
            .memory_bytes = [] { return std::uint64_t{0}; },
            .key =
                [this](std::string_view key) {
                  for (const auto& [end, answer] : keys) {
                    if (key.ends_with(end)) return answer;
                  }
                  return KeyAnswer();
                },
            .session = [this] { return session; }};
  }
  [[nodiscard]] std::string fact(const char* key) const {
    Evidence evidence{"windows", ask_everything(calls())};
    evidence.values["cpu.arch"] = "x86_64";
    evidence.values["hypervisor.present"] = "0";
    return to_text(decode(evidence).fact(key));
  }
};

std::string dword(std::uint32_t number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

TEST_CASE("the antivirus that is on is named, with Defender's versions") {
  Surroundings windows{
      .keys = {{"Av", {0, {"a", "b"}}}},
      .values = {{"a/DISPLAYNAME", "Windows Defender"},
                 {"a/STATE", dword(0x61100)},
                 {"b/DISPLAYNAME", "Acme"},
                 {"b/STATE", dword(0x60100)},
                 {"/InstallLocation", R"(C:\ProgramData\Windows Defender\Platform\4.18.2-0\)"},
                 {"/EngineVersion", "1.1.9"}}};
  CHECK(windows.fact("system.antivirus") == "Windows Defender");
  CHECK(windows.fact("system.antivirus_version") == "platform 4.18.2-0, engine 1.1.9");
  windows.values["a/STATE"] = dword(0x60100);
  CHECK(windows.fact("system.antivirus") == "none");
  windows.values["b/STATE"] = dword(0x41000);
  CHECK(windows.fact("system.antivirus") == "Acme");
  CHECK(windows.fact("system.antivirus_version") == "unknown");
  windows.values.erase("b/STATE");
  CHECK(windows.fact("system.antivirus") == "unknown");
  windows.keys["Av"] = {kDenied};
  CHECK(windows.fact("system.antivirus") == "unknown");
  CHECK(Surroundings().fact("system.antivirus") == "unknown");
}

TEST_CASE("a pending restart is told from none, and from a refusal") {
  CHECK(Surroundings().fact(kRestartPending) == "false");
  CHECK(Surroundings{{{"RebootRequired", {0}}}}.fact(kRestartPending) == "true");
  CHECK(Surroundings{{{"RebootRequired", {kDenied}}, {"RebootPending", {0}}}}.fact(
            kRestartPending) == "true");
  CHECK(Surroundings{{{"RebootPending", {kDenied}}}}.fact(kRestartPending) == "unknown");
}

TEST_CASE("memory integrity is locked by the firmware or by a policy") {
  const auto locked = [](const char* value, std::uint32_t number) {
    return Surroundings{.values = {{value, dword(number)}}}.fact("platform.hvci_locked");
  };
  CHECK(locked("DeviceGuard/Locked", 1) == "true");
  CHECK(locked("CodeIntegrity/Locked", 1) == "true");
  CHECK(locked("/HypervisorEnforcedCodeIntegrity", 2) == "true");
  CHECK(locked("/HypervisorEnforcedCodeIntegrity", 3) == "false");
  CHECK(locked("/Locked", 0) == "false");
}

TEST_CASE("the power mode in effect comes before the registry's") {
  Surroundings windows;
  CHECK(windows.fact("power.mode") == "unknown");
  windows.values["/ActiveOverlayAcPowerScheme"] = "ded574b5-45a0";
  CHECK(windows.fact("power.mode") == "best performance");
  windows.power.mode = 0;
  CHECK(windows.fact("power.mode") == "balanced");
}

TEST_CASE("an x86-64 program on an Arm laptop is emulated") {
  const auto emulated = [](const char* cpu) {
    return Surroundings{.values = {{"/Identifier", cpu}}}.fact("platform.emulated");
  };
  CHECK(emulated("ARMv8 (64-bit) Family 8 Model 1 Revision 201") == "true");
  CHECK(emulated("Intel64 Family 6 Model 165 Stepping 5") == "false");
}

TEST_CASE("the time since sign-in is known only if there was one") {
  CHECK(ask_signed_in_ns(Surroundings{.session = {{100, 400}}}.calls()) == 30'000);
  CHECK_FALSE(ask_signed_in_ns(Surroundings{.session = {{0, 400}}}.calls()));
  CHECK_FALSE(ask_signed_in_ns(Surroundings{.session = {{400, 400}}}.calls()));
  CHECK_FALSE(ask_signed_in_ns(Surroundings().calls()));
}

TEST_CASE("suspending BitLocker is no change of encryption, and no answer is not off") {
  CHECK(describe_encryption(1).at("encryption") == "BitLocker");
  CHECK(describe_encryption(5) == describe_encryption(1));
  CHECK(describe_encryption(2).at("encryption") == "no BitLocker");
  CHECK_THAT(describe_encryption(3).at("encryption"), mentions("still encrypting"));
  CHECK(describe_encryption(99).empty());
  CHECK(describe_encryption(std::nullopt).empty());
}

TEST_CASE("only a folder inside OneDrive is synced") {
  const std::vector<std::string> roots{"", R"(C:\Users\a\OneDrive)"};
  CHECK(describe_syncing("c:/users/a/onedrive/Desktop", roots).at("synced_by") == "OneDrive");
  CHECK(describe_syncing(R"(C:\Users\a\OneDrive2)", roots).empty());
  CHECK(describe_syncing(R"(C:\Users\a\OneDrive)", {}).empty());
}

TEST_CASE("CPU time comes from cycles, unless they are missing or stand still") {
  const CpuTime before{0, 0, 1000, 5000, 100};
  CHECK(cpu_ns_between(before, {15'625'000, 0, 3'001'000, 6'005'000, 2'000'100}) == 1'000'000);
  CHECK(cpu_ns_between(before, {15'625'000, 0, 1000, 6'005'000, 2'000'100}) == 15'625'000);
  CHECK(cpu_ns_between(before, {15'625'000}) == 15'625'000);
  CHECK(cpu_ns_between({}, {15'625'000, 0, 3'001'000, 6'005'000, 2'000'100}) == 15'625'000);
}

TEST_CASE("going to standby and coming back are suspensions, and unplugging is not") {
  CHECK(is_suspension(4));
  CHECK(is_suspension(18));
  CHECK_FALSE(is_suspension(10));
  CHECK_FALSE(SuspensionWatch().happened());
}

TEST_CASE("a program that Windows refuses to start has its cause named") {
  CHECK_THAT(why_not_started(4551, "Error"), mentions("Smart App Control"));
  CHECK_THAT(why_not_started(740, "Error"), mentions("administrator"));
  CHECK(why_not_started(2, "Not found") == "Not found");
  CHECK_THAT(why_unsafe_batch({"flash.CMD", "a&b"}), mentions("'a&b'"));
  CHECK(why_unsafe_batch({"flash.bat", "new bios.rom"}).empty());
  CHECK(why_unsafe_batch({"flash.exe", "a&b"}).empty());
}

TEST_CASE("a file that is held for a moment is tried again, but not for ever") {
  int pauses = 0;
  const auto pause = [&] { ++pauses; };
  CHECK(retry_while_held([&] { return pauses < 3 ? 32U : 0U; }, pause) == 0);
  CHECK(retry_while_held([] { return 112U; }, pause) == 112);
  CHECK(pauses == 3);
  CHECK(retry_while_held([] { return kDenied; }, pause) == kDenied);
  CHECK(pauses == 43);
}

}  // namespace
}  // namespace mitibench::os
