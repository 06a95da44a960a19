"""What each system's own docs and source say of its mitigations, from made-up evidence."""

import json

import pytest
from product import FIXTURES, WINDOWS, edited

CLEAR = "Mitigation: Clear CPU buffers; SMT disabled"


def state_of(mitibench, system, evidence):
    file = mitibench.write("evidence.json", json.dumps(
        {"format": "mitibench-evidence/1", "os": system, "evidence": evidence}))
    return mitibench.json("detect", "--from", file)


def windows(mitibench, vendor, flags):
    return state_of(mitibench, "windows",
                    {"cpu.vendor": vendor, "nt.201.status": "0", "nt.201.bytes": flags})


@pytest.mark.parametrize("vendor, flags, mechanism", [
    ("GenuineIntel", "f993810557beda0b", "eibrs"),
    ("GenuineIntel", "f9d3800617ae5a0b", "retpoline"),
    ("AuthenticAMD", "91f3800410ae5a0b", "retpoline"), ("GenuineIntel", "f9138004", "ibrs"),
    ("AuthenticAMD", "91138004", "branch_control")])
def test_windows_is_said_to_use_only_what_it_does_and_keeps_its_tag(mitibench, vendor, flags,
                                                                    mechanism):
    state = windows(mitibench, vendor, flags)
    assert set(state["mitigations"]["spectre_v2"]["mechanisms"]) - {"bhb"} == {mechanism}
    assert state["tag"].startswith("ibrs")
    if vendor == "GenuineIntel":
        assert state["mitigations"]["retbleed"]["mechanisms"] == []


@pytest.mark.parametrize("second, tsa", [("00000000", None), ("00000006", "disabled"),
                                         ("0000000e", "mitigated")])
def test_windows_tsa_is_a_fact_outside_the_tag(mitibench, second, tsa):
    state = windows(mitibench, "AuthenticAMD", "91f38004" + second)
    assert state["speculation"]["tsa"] == tsa
    assert state["tag"] == windows(mitibench, "AuthenticAMD", "91f3800400000000")["tag"]


def prices(mitibench, evidence):
    target = mitibench.folder / "run.jsonl"
    edited(FIXTURES / "0.1/result.jsonl", target, evidence=evidence)
    return {price["mechanism"]: price
            for price in mitibench.json("show", target)["runs"][0]["prices"]}


def test_a_return_is_priced_once_on_zen_2(mitibench):
    found = prices(mitibench, {
        "vuln.retbleed": "Mitigation: untrained return thunk; SMT disabled",
        "vuln.spec_rstack_overflow": "Mitigation: Safe RET"})
    assert "untrained_return" not in found
    assert found["safe_ret"]["mitigations"] == ["retbleed", "spec_rstack_overflow"]


@pytest.mark.parametrize("spectre, has_calls", [("Mitigation: Enhanced IBRS", True),
                                                ("Mitigation: Retpolines", False)])
def test_its_always_moves_returns_and_moves_calls_without_retpolines(mitibench, spectre, has_calls):
    found = prices(mitibench, {
        "vuln.indirect_target_selection": "Mitigation: Aligned branch/return thunks",
        "vuln.spectre_v2": spectre})
    assert "aligned_returns" in found and ("aligned_thunks" in found) == has_calls


@pytest.mark.parametrize("kernel, is_gone", [("6.1.0-18-amd64", False), ("6.12.0", True)])
def test_the_copy_fence_has_no_price_where_it_is_gone(mitibench, kernel, is_gone):
    found = prices(mitibench, {"os.kernel": kernel, "vuln.spectre_v1": (
        "Vulnerable: __user pointer sanitization and usercopy barriers only; no swapgs barriers")})
    assert ("masks the pointer" in found["usercopy_barriers"]["reason"]) == is_gone


@pytest.mark.skipif(WINDOWS, reason="needs Linux")
def test_each_kind_of_core_is_measured_on_a_hybrid_cpu(mitibench, with_mounts):
    mitibench.write("cpus/online", "0-1")
    mitibench.write("cpus/vulnerabilities/mds", CLEAR)
    for number, capacity in enumerate(("1024", "400")):
        mitibench.write(f"cpus/cpu{number}/cpu_capacity", capacity)
    fake = with_mounts("mount -t tmpfs none /sys/devices; mkdir /sys/devices/system; "
                       "cp -r cpus /sys/devices/system/cpu")
    profile = mitibench.profile({"use": "cpu.float", "with": {"threads": "all"}}, prices=True)
    run = mitibench.run(profile, under=("taskset", "-c", "0,1", *fake))
    assert [(case["case"], case["core_kind"]) for case in run["cases"]] == [
        ("cpu.float/threads=all", "mixed"), ("cpu.float/threads=1", "performance")]
    if run["state"]["cpu"]["arch"] == "x86_64":
        assert [(price["core_kind"], price["ns"] is not None) for price in run["prices"]] == [
            ("performance", True), ("efficiency", True)]


def test_a_log_without_other_lines_does_not_say_that_programs_pay_for_mmio(mitibench):
    file = mitibench.write("log.txt", "[    0.1] MMIO Stale Data: Mitigation: Clear CPU buffers\n")
    state = mitibench.json("detect", "--from", file)
    assert state["mitigations"]["mmio_stale_data"]["active"] is None
    assert state["unknown"]["power.turbo"] == "the text does not give it"


def test_statuses_on_one_line_are_read_as_on_many(mitibench):
    lines = ["l1tf:Mitigation: PTE Inversion", f"mds:{CLEAR}", "meltdown:Mitigation: PTI",
             "new_fault:Vulnerable", "spectre_v2:Mitigation: Retpolines, STIBP: disabled"]
    one, many = (mitibench.json("detect", "--from", mitibench.write("in.txt", gap.join(lines)))
                 for gap in " \n")
    assert one == many and one["tag"].startswith("kpti+retpoline+verw@")


def test_inxi_gives_the_cpu_and_its_microcode(mitibench):
    state = mitibench.json("detect", "--from", mitibench.write("in.txt", """Mobo: A model: Board
CPU: Info: model: Example
    CPU 9 bits: 64 family: 0x19 (25) model-id: 0x21 (33) stepping: A (10) microcode: A201016
  Vulnerabilities: Type: meltdown status: Not affected
"""))
    assert (state["cpu"]["name"], state["cpu"]["family"]) == ("Example CPU 9", 25)
    assert state["firmware"]["microcode"] == "0xa201016"


@pytest.mark.parametrize("gap", [" ", ";", "; ", ", ", " | "])
def test_statuses_on_one_line_are_read_as_if_each_had_its_own(mitibench, tmp_path, gap):
    lines = ["l1tf:Mitigation: PTE Inversion", "mds:Vulnerable", "meltdown:Mitigation: PTI",
             "spectre_v2:Mitigation: Retpolines"]
    states = []
    for between in ("\n", gap):
        (tmp_path / "paste.txt").write_text(between.join(lines) + "\n")
        states.append(mitibench.json("detect", "--from", tmp_path / "paste.txt"))
    assert "kpti" in states[0]["tag"] and states[0]["mitigations"] == states[1]["mitigations"]
