"""The main job: run, show, list and detect."""

import os
import pty
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

import pytest
from product import WINDOWS, by_name, codes, lines_of, test_plugin, trials_of

SWITCHES = {"default": {}, "ssbd": {"mitigate": ["store_bypass"]},
            "ibpb": {"mitigate": ["indirect_branch"]}}
FAULTS = ["--plugins", test_plugin("faults")]


def columns(line):
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in line)


def offers(field, value):
    return not WINDOWS and f"{field}:\t{value}" in Path("/proc/self/status").read_text()


def test_quick_measures_all_five_families_and_show_repeats_it(mitibench):
    # tests/packages runs the profile at its full length.
    printed = mitibench("run", "quick", "--rounds", 2)
    (result,) = mitibench.results()
    assert os.listdir(result.parent) == [result.name]
    relative = Path("results", result.name)
    shown = mitibench("show", str(relative).replace("/", "\\") if WINDOWS else relative)
    assert shown.stdout == printed.stdout
    assert max(map(columns, printed.stdout.splitlines())) <= 80 or WINDOWS  # It names its path.
    assert len(printed.stdout.splitlines()) <= 24
    assert "\x1b" not in printed.stdout + printed.stderr and "\r" not in printed.stderr
    order = [printed.stdout.index(part) for part in ("BIOS", "Rough", "rotect", "Web server",
                                                     "ssbd", "Next")]
    assert order == sorted(order)

    (run,) = mitibench.json("show", relative)["runs"]
    assert run["complete"] and run["rounds"] == 2
    measured = [case for case in by_name(run).values() if case["status"] == "ok"]
    families = {case["workload"].split(".")[0] for case in measured}
    assert families == {"app", "cpu", "syscall", "switch", "storage"}
    assert all(case["trials"] == run["rounds"] and case["value"] > 0 for case in measured)
    assert {c["params"]["queue_depth"] for c in measured if "iops" in c["metrics"]} == {1, 32}
    assert all(t["tag"].startswith(run["state"]["tag"]) for t in trials_of(result))
    if WINDOWS:
        assert "this is Wine, so the state is unknown and the figures emulated" in printed.stdout
        assert {m["status"] for m in run["state"]["mitigations"].values()} == {"unknown"}
        assert "emulated" in codes(run) and run["effects"] == []
        for case in by_name(run, "ssbd").values():
            assert (case["status"], case["value"]) == ("skipped", None) and "Wine" in case["reason"]


@pytest.mark.wine
@pytest.mark.sanitize
@pytest.mark.parametrize("variant, field, value", [
    ("ssbd", "Speculation_Store_Bypass", "thread vulnerable"),
    ("ibpb", "SpeculationIndirectBranch", "conditional enabled")])
def test_a_variant_is_read_back_in_its_trials_or_skipped(mitibench, variant, field, value):
    run = mitibench.run(mitibench.profile("switch.process", variants=SWITCHES))
    case = by_name(run, variant)["switch.process"]
    assert by_name(run)["switch.process"]["tag"] == run["state"]["tag"] or not offers(field, value)
    if offers(field, value):
        assert case["status"] == "ok" and case["tag"] == f"{run['state']['tag']}+{variant}"
        (effect,) = [e for e in run["effects"] if e["variant"] == variant]
        assert effect["low"] <= effect["change"] <= effect["high"]
    else:
        assert case["status"] == "skipped" and case["reason"] and case["value"] is None


@pytest.mark.skipif(WINDOWS, reason="uses prctl")
def test_a_switch_that_is_on_already_is_not_measured_against_itself(mitibench):
    if not offers("Speculation_Store_Bypass", "thread vulnerable"):
        pytest.skip("this machine cannot switch store bypass")
    import ctypes
    run = mitibench.run(mitibench.profile("cpu.clock", variants=SWITCHES),
                        preexec_fn=lambda: ctypes.CDLL(None).prctl(53, 0, 4, 0, 0))
    assert by_name(run)["cpu.clock"]["tag"].endswith("+ssbd")
    assert by_name(run, "ssbd")["cpu.clock"]["status"] == "skipped"


def test_rounds_are_shuffled_and_always_hold_the_controls(mitibench):
    profile = mitibench.profile("syscall.null", "syscall.storm", "cpu.branch", controls=True)
    run = mitibench.run(profile, "--only", "syscall.*", "--rounds", 8, "--label", "F.42 é")
    assert run["label"] == "F.42 é"
    rounds = defaultdict(list)
    for trial in trials_of(mitibench.results()[0]):
        rounds[trial["round"]].append(trial["case"])
    assert [sorted(cases) for cases in rounds.values()] == 8 * [
        ["cpu.clock", "cpu.integer", "syscall.null", "syscall.storm"]]
    assert len({tuple(cases) for cases in rounds.values()}) > 1


@pytest.mark.wine
def test_value_is_wall_time_over_all_threads_operations(mitibench):
    profile = mitibench.profile({"use": "test.faulty", "with": {"threads": [1, 3]}}, rounds=1)
    run = mitibench.run(profile, *FAULTS)
    for trial in trials_of(mitibench.results()[0]):
        case = by_name(run)[trial["case"]]
        assert case["value"] == pytest.approx(trial["elapsed_ns"] / trial["ops"])
        assert trial["ops"] % case["threads"] == 0
        assert case["value"] * case["threads"] >= 9_900  # each operation spins for 10 us


@pytest.mark.wine
def test_repeat_makes_a_file_a_run_with_one_machine_and_boot(mitibench):
    profile = mitibench.profile("cpu.clock")
    runs = mitibench.json("run", profile, "--repeat", 2, "--out", "o ü")["runs"]
    assert len(mitibench.results("o ü")) == len({run["id"] for run in runs}) == 2
    assert runs[0]["boot"] and runs[0]["boot"] == runs[1]["boot"]
    assert mitibench.run("profile.yaml", "--machine", "bench 7")["machine"] == "bench 7"


def test_the_benchmark_library_takes_no_orders_from_the_environment(mitibench):
    environment = {**os.environ, "BENCHMARK_FILTER": "none", "BENCHMARK_OUT": "stray.json"}
    run = mitibench.run(mitibench.profile("cpu.clock"), env=environment)
    assert run["cases"][0]["status"] == "ok" and not (mitibench.folder / "stray.json").exists()


@pytest.mark.skipif(WINDOWS, reason="the home folder is Wine's")
def test_the_home_folder_is_never_stored(mitibench):
    home = str(mitibench.folder)
    profile = mitibench.profile({"use": "test.faulty", "with": {"file": home + "/notes"}})
    mitibench.run(profile, *FAULTS, "--label", home, env={**os.environ, "HOME": home})
    assert home not in mitibench.results()[0].read_text()
    assert lines_of(mitibench.results()[0])[0]["cases"][0]["params"]["file"] == "~/notes"


def test_a_dry_run_writes_nothing(mitibench):
    plan = mitibench.json("run", "quick", "--dry-run")
    assert plan["format"] == "mitibench-plan/1" and 0 < plan["max_written_bytes"] <= 1 << 30
    assert plan["rounds"] >= 7
    assert "Writes at most 501 MiB" in mitibench("run", "--dry-run").stdout
    assert os.listdir(mitibench.folder) == []


@pytest.mark.sanitize
@pytest.mark.skipif(WINDOWS, reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_bar_with_the_time_left(mitibench):
    ours, theirs = pty.openpty()
    mitibench("run", mitibench.profile("cpu.clock"), stderr=theirs,
              env={**os.environ, "TERM": "xterm"})
    assert re.search(r"\r\[#+\.+\] +50% +\d+ s left", os.read(ours, 65536).decode())


def test_list_describes_workloads_and_every_bundled_profile_is_valid(mitibench):
    listing = mitibench.json("list")
    workloads = {workload["name"]: workload for workload in listing["workloads"]}
    params = {param["name"]: param for param in workloads["storage.random"]["params"]}
    assert params["block_size"]["default"] == 4096
    assert "cpu.store_load" in mitibench("list").stdout
    assert {"quick", "standard"} <= {profile["name"] for profile in listing["profiles"]}
    for profile in listing["profiles"]:
        assert mitibench.json("run", profile["name"], "--dry-run")["trials"] > 0


def test_detect_gives_the_tag_that_runs_carry(mitibench):
    state = mitibench.json("detect")
    assert state["format"] == "mitibench-state/1"
    assert state["os"] == ("windows" if WINDOWS else "linux")
    assert re.fullmatch(r"[a-z0-9_+]+@[0-9a-f]{8}", state["tag"])
    assert state["tag"] in mitibench("detect").stdout
    assert mitibench.run(mitibench.profile("cpu.clock"))["state"]["tag"] == state["tag"]


@pytest.mark.parametrize("command", ["run", "show", "list", "detect", "doctor", "compare",
                                     "import", "campaign", "report", "publish", "export",
                                     "check-plugin"])
def test_help_has_examples(mitibench, command):
    assert command in mitibench("--help").stdout
    assert f"mitibench {command}" in mitibench(command, "--help").stdout.split("Examples")[1]
