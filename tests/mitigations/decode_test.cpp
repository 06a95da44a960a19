#include "mitigations/decode.h"
#include "support/namespaces.h"

#include <algorithm>
#include <set>

#include "support/catch.h"
#include "text/strings.h"

namespace mitibench {
namespace {

/// "status active mechanisms…"
std::string summary(const State& state, const std::string& name) {
  const Mitigation& found = state.mitigations.at(name);
  std::vector<std::string> parts{std::string(to_text(found.status)),
                                 to_text(found.active ? Value{*found.active} : Value{})};
  parts.insert(parts.end(), found.mechanisms.begin(), found.mechanisms.end());
  return join(parts, " ");
}

std::string label(const State& state) {
  return split(state.tag, '@').front();
}

State one_line(const std::string& file, const std::string& line) {
  return decode({"linux", {{"vuln." + file, line}}});
}

State from_flags(const std::string& speculation, const std::string& shadow,
                 const std::string& vendor = "GenuineIntel") {
  return decode({"windows",
                 {{"cpu.vendor", vendor},
                  {"cpu.family", "6"},
                  {"cpu.model", "142"},
                  {"cpu.stepping", "9"},
                  {"nt.201.status", "0x00000000"},
                  {"nt.201.bytes", speculation},
                  {"nt.196.status", "0x00000000"},
                  {"nt.196.bytes", shadow}}});
}

/// From "Name=Value Name=Value".
State from_properties(const std::string& text) {
  Evidence evidence{"windows", {}};
  for (const auto& pair : words(text)) {
    evidence.values["property." + split(pair, '=').front()] = split(pair, '=').back();
  }
  return decode(evidence);
}

std::string property(const State& state, const std::string& name) {
  const auto found = std::ranges::find(state.windows, name, [](auto& pair) { return pair.first; });
  return found == state.windows.end() ? "absent" : to_text(found->second);
}

TEST_CASE("Linux lines decode alike in every spelling, and no two share a tag") {
  const std::vector<std::vector<std::string>> rows{
      {"meltdown", "Mitigation: PTI", "mitigated true pti"},
      {"meltdown", "Not affected", "not_affected false"},
      {"meltdown", "Unknown (XEN PV detected, hypervisor mitigation required)", "unknown unknown"},
      {"meltdown", "Vulnerable: L1D private per thread", "vulnerable false l1d_private"},
      {"spectre_v2", "Mitigation: None", "vulnerable false"},
      {"spectre_v2", "Vulnerable: LFENCE", "vulnerable true lfence"},
      {"spectre_v2", "Vulnerable: AMD retpoline (LFENCE/JMP)", "vulnerable true lfence"},
      {"spectre_v2", "Vulnerable: eIBRS with unprivileged eBPF", "vulnerable true eibrs"},
      {"spectre_v2", "Mitigation: CSV2, but not BHB", "partial false csv2"},
      {"spectre_v2", "Mitigation: Full generic retpoline, STIBP: disabled",
       "mitigated true retpoline"},
      {"spectre_v2", "Mitigation: Retpolines; IBRS_FW; STIBP: forced - vulnerable module loaded",
       "partial true ibrs_firmware retpoline stibp_always"},
      {"spectre_v2", "Mitigation: Enhanced / Automatic IBRS; BHI: Vulnerable, KVM: SW loop",
       "partial true bhi_loop_vmexit eibrs"},
      {"spectre_v2", "Vulnerable; IBPB: disabled; PBRSB-eIBRS: Not affected; BHI: Vulnerable",
       "vulnerable false"},
      {"spec_store_bypass", "Mitigation: Speculative Store Bypass disabled", "mitigated true ssbd"},
      {"spec_store_bypass", "Mitigation: Speculative Store Bypass disabled via prctl",
       "opt_in false ssbd_prctl"},
      {"mds", "Vulnerable: Clear CPU buffers attempted, no microcode; SMT disabled",
       "vulnerable true clear_buffers smt_disabled"},
      {"mds", "Mitigation: Clear CPU buffers; SMT Host state unknown",
       "mitigated true clear_buffers"},
      {"tsa", "Mitigation: Clear CPU buffers: VM", "mitigated false clear_buffers_vmentry"},
      {"itlb_multihit", "KVM: Vulnerable", "vulnerable false"},
      {"retbleed", "Mitigation: IBPB; SMT vulnerable", "partial true ibpb_entry"},
      {"spec_rstack_overflow", "Vulnerable: Microcode, no safe RET", "vulnerable false microcode"},
      {"gather_data_sampling", "Vulnerable: No microcode", "vulnerable false"},
      {"gather_data_sampling", "Mitigation: Microcode (locked)", "mitigated true gather_microcode"},
      {"indirect_target_selection", "Mitigation: Vulnerable, KVM: Not affected",
       "vulnerable false"},
      {"vmscape", "Mitigation: IBPB before exit to userspace", "mitigated false ibpb_vmexit"},
      {"next_year", "Mitigation: Optimistic fences", "mitigated unknown"},
      {"next_year", "Who knows", "unknown unknown"},
  };
  std::set<std::string> tags;
  for (const auto& row : rows) {
    INFO(row[1]);
    const State state = one_line(row[0], row[1]);
    CHECK(summary(state, row[0]) == row[2]);
    CHECK(tags.insert(state.tag).second);
    const std::string lscpu =
        replace_all(replace_all(row[1], "Mitigation:", "Mitigation;"), ":", "");
    CHECK(one_line(row[0], replace_all(lscpu, " ", "")).tag == state.tag);
    CHECK(one_line(row[0], replace_all(lscpu, "e", "e ")).tag == state.tag);
  }
}

TEST_CASE("a Kaby Lake's tag names what costs, and leaves firmware and the task out") {
  Evidence evidence{"linux",
                    {{"vuln.meltdown", "Mitigation: PTI"},
                     {"vuln.spectre_v2", "Mitigation: IBRS; STIBP: forced; BHI: SW loop"},
                     {"vuln.mds", "Mitigation: Clear CPU buffers"}}};
  const State state = decode(evidence);
  CHECK(matches_glob(state.tag, "kpti+ibrs+verw+stibp@????????"));
  CHECK(state.actions.empty());
  evidence.values.merge(Strings{{"vuln.old_microcode", "Vulnerable"},
                                {"cpu.microcode", "0x80"},
                                {"cpu.pti", "1"},
                                {"task.store_bypass", "0x5"}});
  CHECK(decode(evidence).tag == state.tag);
  CHECK(decode(evidence).is("process.store_bypass"));
  CHECK_THAT(join(decode(evidence).actions, ""), mentions("firmware"));

  CHECK(label(decode(
            {"linux", {{"vuln.meltdown", "Vulnerable"}, {"vuln.spectre_v2", "Vulnerable"}}})) ==
        "none");
  CHECK(label(one_line("meltdown", "Vulnerable")) == "other");
  CHECK(label(one_line("next_year", "Mitigation: Something")) == "other");
  const State forced = decode({"linux", {{"vuln.meltdown", "Not affected"}, {"cpu.pti", "1"}}});
  CHECK(summary(forced, "meltdown") == "not_affected true pti");
  CHECK(forced.tag != one_line("meltdown", "Not affected").tag);
}

TEST_CASE("an immune arm64 CPU may run PTI unless a boot argument forbids it") {
  const auto booted_with = [](const char* arguments) {
    return decode({"linux",
                   {{"cpu.arch", "aarch64"},
                    {"boot.arguments", arguments},
                    {"vuln.meltdown", "Not affected"},
                    {"vuln.spectre_v2", "Not affected"}}});
  };
  CHECK(summary(booted_with(""), "meltdown") == "not_affected unknown");
  CHECK(summary(booted_with("kpti=0"), "meltdown") == "not_affected false pti_forced_off");
  CHECK(summary(booted_with("mitigations=off"), "meltdown") == "not_affected unknown");
  CHECK(summary(booted_with("mitigations=off nokaslr"), "meltdown") == "not_affected false");
  CHECK(booted_with("kpti=1").tag != booted_with("kpti=0").tag);
}

TEST_CASE("a case's tag adds only what is on for the task alone") {
  CHECK(case_tag("t", {{"task.store_bypass", "0x3"}, {"task.indirect_branch", "0x4"}}) == "t");
  CHECK(case_tag("t", {{"task.store_bypass", "0x9"}, {"task.indirect_branch", "0x5"}}) ==
        "t+ssbd+ibpb");
  CHECK(case_tag("t", {{"task.side_channel", "0x3"}}) == "t+ibpb");
}

TEST_CASE("no evidence, Wine, and failed or garbled queries are unknown, with reasons") {
  const Evidence wine{
      "windows",
      {{"wine.version", "8.0"}, {"nt.201.status", "0xc0000003"}, {"nt.196.status", "0xc0000003"}}};
  const Evidence denied{"windows", {{"nt.201.status", "0xc0000022"}}};
  const Evidence garbled{"windows", {{"nt.201.status", "0x0"}, {"nt.201.bytes", "f9zz0000"}}};
  for (const Evidence& evidence : {Evidence{}, Evidence{"linux", {}}, wine, denied, garbled}) {
    const State state = decode(evidence);
    CHECK(label(state) == "unknown");
    CHECK(state.windows.empty());
    CHECK(state.actions.empty());
    CHECK(state.mitigations.size() >= 7);
    for (const auto& [name, mitigation] : state.mitigations) {
      CHECK(summary(state, name) == "unknown unknown");
      CHECK_FALSE(mitigation.reason.empty());
    }
    for (const Fact& fact : state.facts) CHECK(is_known(fact.value) == fact.why_unknown.empty());
  }
  CHECK_THAT(decode(wine).mitigations.at("meltdown").reason, mentions("Wine"));
  CHECK(decode(wine).is("platform.emulated"));
}

TEST_CASE("a Kaby Lake laptop on Windows, before and after its BIOS update") {
  const State before = from_flags("84000000", "0d000000");
  CHECK(summary(before, "spectre_v2") == "vulnerable false");
  CHECK(summary(before, "meltdown") == "mitigated true pti pcid");
  CHECK_THAT(before.mitigations.at("spectre_v2").reason, mentions("no hardware support"));
  CHECK_THAT(before.actions.at(0), mentions("BIOS/firmware"));
  CHECK(label(before) == "kpti");
  const State after = from_flags("f9000000", "0d000000");
  CHECK(label(after) == "kpti+ibrs");
  CHECK(from_flags("f9800000", "0d000000").tag == after.tag);  // import optimisation
  CHECK(from_flags("f9400000", "0d000000").tag != after.tag);  // retpoline
  CHECK(from_flags("f9000000", "01000000").tag != after.tag);  // no PCID
}

TEST_CASE("a Tiger Lake has one tag as flags, as properties and as the few that sentences give") {
  const State flags = from_flags("f9930605", "20300000");
  std::string all;
  for (const auto& [name, value] : flags.windows) all += name + "=" + to_text(value) + " ";
  CHECK(from_properties(all).tag == flags.tag);
  CHECK(from_properties("BTIWindowsSupportEnabled=True KVAShadowRequired=False "
                        "SSBDHardwareVulnerable=True SSBDHardwarePresent=True "
                        "SSBDWindowsSupportEnabledSystemWide=False L1TFHardwareVulnerable=False "
                        "MDSHardwareVulnerable=False")
            .tag == flags.tag);
  CHECK(summary(flags, "spec_store_bypass") == "opt_in false");
}

TEST_CASE("where Microsoft's properties mislead, the status does not follow them") {
  CHECK(summary(from_flags("f900000000180000", "31000000"), "meltdown") == "not_affected true pti");
  const State ryzen = from_flags("f900000000080000", "20000000", "AuthenticAMD");
  CHECK(property(ryzen, "RdclHardwareProtected") == "false");
  CHECK(summary(ryzen, "meltdown") == "not_affected false");
  const State old_bios = from_flags("0400000000040000", "01000000");
  CHECK_THAT(property(old_bios, "BranchConfusionStatus"), mentions("HARDWARE_IMMUNE"));
  CHECK(summary(old_bios, "retbleed") == "unknown unknown");
  CHECK(summary(from_properties("RdclHardwareProtected=True KVAShadowRequired=True"), "meltdown") ==
        "not_affected unknown");
  const State unpatched =
      from_properties("BTIHardwarePresent=False BTIWindowsSupportPresent=False");
  CHECK(summary(unpatched, "spectre_v2") == "vulnerable false");
  CHECK_THAT(join(unpatched.actions, ""), !mentions("firmware"));
}

TEST_CASE("the additions of module 1.0.19") {
  const State state = from_flags("f90000004020f701", "20000000");
  CHECK(summary(state, "spectre_v2") == "partial true ibrs");
  CHECK(property(state, "GdsStatus") == "SYSTEM_SPECULATION_CONTROL_GDS_MITIGATED_AND_LOCKED");
  CHECK(property(state, "DivideByZeroStatus") ==
        "SYSTEM_SPECULATION_CONTROL_DIVIDE_BY_ZERO_MITIGATED");
  CHECK(property(state, "BranchConfusionStatus") == "absent");
  CHECK(summary(state, "gather_data_sampling") == "mitigated true gather_microcode");
  CHECK(summary(state, "spec_rstack_overflow") == "vulnerable false");
  CHECK(summary(state, "reg_file_data_sampling") == "mitigated true clear_buffers");
  CHECK(property(from_flags("f900000000e00100", "20000000"), "GdsStatus") == "UNKNOWN_VALUE");
}

TEST_CASE("facts about firmware and platform") {
  const auto fact = [](const Strings& values, const std::string& key) {
    return to_text(decode({"windows", values}).fact(key));
  };
  const auto microcode = [&](const std::string& vendor, const std::string& bytes) {
    return fact({{"cpu.vendor", vendor}, {"cpu.microcode.bytes", bytes}}, "firmware.microcode");
  };
  CHECK(microcode("GenuineIntel", "00000000c8000000") == "0xc8");
  CHECK(microcode("GenuineIntel", "f8000000") == "0xf8");
  CHECK(microcode("AuthenticAMD", "1610200a00000000") == "0xa201016");
  CHECK(microcode("GenuineIntel", "00000000ffffffff") == "unknown");
  CHECK(fact({{"os.name", "Windows 10 Pro"}, {"os.build", "26100"}, {"os.version", "24H2"}},
             "system.name") == "Windows 11 24H2");

  Strings hyper_v{{"hypervisor.signature", "Microsoft Hv"}, {"cpu.microcode.bytes", "f8000000"}};
  CHECK(fact(hyper_v, "firmware.microcode_trusted") == "false");
  hyper_v["hypervisor.privileges"] = "0x002bb9ff";
  CHECK(fact(hyper_v, "platform.guest") == "false");
  CHECK(fact(hyper_v, "firmware.microcode_trusted") == "true");
  CHECK(fact({{"hypervisor.signature", "TCGTCGTCGTCG"}}, "platform.emulated") == "true");
  CHECK(fact({{"hypervisor.signature", "KVMKVMKVM"}}, "platform.emulated") == "false");
}

TEST_CASE("older kernels' words for an incomplete Inception mitigation mean what today's do") {
  for (const auto& [old_words, new_words] :
       Strings{{"Mitigation: safe RET, no microcode", "Vulnerable: Safe RET, no microcode"},
               {"Mitigation: microcode", "Vulnerable: Microcode, no safe RET"}}) {
    const State state = one_line("spec_rstack_overflow", old_words);
    CHECK(state.tag == one_line("spec_rstack_overflow", new_words).tag);
    CHECK(state.mitigations.at("spec_rstack_overflow").status == Protection::vulnerable);
  }
}

TEST_CASE("store bypass that arm64 forces on shows in the task's state alone") {
  Evidence evidence{
      "linux",
      {{"vuln.spec_store_bypass", "Mitigation: Speculative Store Bypass disabled via prctl"},
       {"cpu.arch", "aarch64"},
       {"task.store_bypass", "0x0"}}};
  const State forced = decode(evidence);
  CHECK(summary(forced, "spec_store_bypass") == "mitigated true ssbd");
  evidence.values["task.store_bypass"] = "0x3";
  const State usual = decode(evidence);
  CHECK(summary(usual, "spec_store_bypass") == "opt_in false ssbd_prctl");
  CHECK(forced.tag == "ssbd" + usual.tag.substr(usual.tag.find('@')));
  CHECK(forced.mitigations.at("spec_store_bypass").canonical !=
        usual.mitigations.at("spec_store_bypass").canonical);
}

TEST_CASE("flags that Microsoft's module leaves out are facts") {
  CHECK(from_flags("f9138104", "0d000000").is("speculation.enhanced_ibrs"));
  CHECK_FALSE(from_flags("f9130004", "0d000000").text("speculation.enhanced_ibrs"));
  CHECK(from_flags("f91b0004", "0d000000").is("speculation.kernel_ssbd"));
}

}  // namespace
}  // namespace mitibench
