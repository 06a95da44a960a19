"""Bad input, plugins that go wrong, and runs that are cut short."""

import os
import signal

import pytest
from product import (LIBRARY, WINDOWS, by_name, codes, processes_in, test_plugin, trials_of,
                     wait_until)

FAULTS = ["--plugins", test_plugin("faults")]


def faulty(fault, **more):
    return {"use": "test.faulty", "with": {"fault": fault, **more}}


def test_a_bad_profile_is_refused_before_anything_is_made(mitibench):
    mitibench.write("bäd.yaml", "workloads:\n  - syscall.null\n  - syscall.strom\n")
    message = mitibench.error("run", "bäd.yaml")
    assert "bäd.yaml:3:" in message and "'syscall.storm'" in message
    assert os.listdir(mitibench.folder) == ["bäd.yaml"]
    assert mitibench.json("run", "bäd.yaml", status=2)["format"] == "mitibench-error/1"


def test_values_that_do_not_go_together_are_refused_with_their_line(mitibench):
    mitibench.write("p.yaml", "workloads:\n  - {use: storage.random, with: {block_size: 1000}}\n")
    assert "p.yaml:2: storage.random/block_size=1000: " in mitibench.error("run", "p.yaml")
    assert mitibench.results() == []


@pytest.mark.parametrize("arguments, said", [
    ([], "mitibench run"), (["rnu"], "'run'"), (["run", "quik"], "'quick'"),
    (["run", "--rounds", "0"], "--rounds"), (["run", "--bogus"], "--bogus"),
    (["run", "--only", "sycall.null"], "'syscall.null'"), (["run", "--plugins", "gone"], "gone"),
    (["run", "--scratch", "gone"], "gone"), (["run", "--out", "file/below"], "--out"),
    (["run", "--dry-run", "--out", "file/below"], "--out"),
    (["show", "gone.jsonl"], "gone.jsonl"), (["show", "file"], "no results were found")])
def test_bad_usage_exits_2(mitibench, arguments, said):
    mitibench.write("file", "text\n")
    assert said in mitibench.error(*arguments)
    assert mitibench.results() == []


@pytest.mark.wine
@pytest.mark.sanitize
def test_a_workload_that_goes_wrong_costs_only_its_own_case(mitibench):
    reasons = {"crash": "crashed", "exit": "exited early", "throw": "the work went wrong",
               "no_work": "does not grow with n", "partner_crash": "a partner process crashed",
               "unknown_parameter": "nonsense", "early_count": "only report() may",
               "bad_name": "lower-case"}
    profile = mitibench.profile(faulty([*reasons, "none", "chatter", "unsupported"]),
                                {**faulty("hang"), "timeout": "2s"}, "syscall.null")
    run = mitibench.run(profile, *FAULTS, status=1)
    cases = {case["params"].get("fault"): case for case in run["cases"]}
    for fault, reason in {**reasons, "hang": "timed out after 2.00 s"}.items():
        assert (cases[fault]["status"], cases[fault]["value"]) == ("failed", None)
        assert reason in cases[fault]["reason"]
    assert [cases[fault]["trials"] for fault in (None, "none", "chatter")] == [2, 2, 2]
    assert cases["unsupported"]["status"] == "skipped" and run["complete"]
    wait_until(lambda: not processes_in(mitibench.folder))


def test_a_skipped_case_is_no_failure_and_no_zero(mitibench):
    (case,) = mitibench.run(mitibench.profile(faulty("unsupported")), *FAULTS)["cases"]
    assert (case["status"], case["value"], case["trials"]) == ("skipped", None, 0)
    assert "flux capacitor" in case["reason"]


def test_one_failed_trial_keeps_the_others(mitibench):
    profile = mitibench.profile(faulty("third_crashes", file="count"), rounds=4)
    (case,) = mitibench.run(profile, *FAULTS, status=1)["cases"]
    assert (case["status"], case["trials"]) == ("failed", 3) and case["value"] > 0
    assert case["reason"].startswith("1 of 4 trials failed")


@pytest.mark.parametrize("plugin, said", [
    pytest.param("crash_on_load", "crashed", marks=pytest.mark.wine),
    ("hang_on_load", "timed out"),
    pytest.param("wrong_abi", "ABI version 999", marks=pytest.mark.sanitize),
    pytest.param("no_entry", "mitibench_plugin_entry", marks=pytest.mark.wine),
    pytest.param("bad_table", "no run function", marks=pytest.mark.sanitize),
    pytest.param("junk", "not a library", marks=pytest.mark.wine)])
def test_a_plugin_that_does_not_load_costs_only_its_own_cases(mitibench, plugin, said):
    mitibench.write("junk/junk" + LIBRARY, "no library at all\n")
    profile = mitibench.profile("syscall.null", {"use": "its.own", "with": {"size": [1, 2]}})
    run = mitibench.run(profile, "--plugins", "junk" if plugin == "junk" else test_plugin(plugin),
                        status=1)
    assert {name: case["status"] for name, case in by_name(run).items()} == {
        "syscall.null": "ok", "its.own/size=1": "failed", "its.own/size=2": "failed"}
    (message,) = [w["message"] for w in run["warnings"] if w["code"] == "plugin_failed"]
    assert plugin + LIBRARY in message and said in message


@pytest.mark.skipif(WINDOWS, reason="Wine has no state to change")
def test_a_per_process_change_of_state_fails_the_trial(mitibench):
    if mitibench.json("detect")["mitigations"]["spec_store_bypass"]["status"] != "opt_in":
        pytest.skip("this machine cannot switch store bypass")
    (case,) = mitibench.run(mitibench.profile(faulty("switch")), *FAULTS, status=1)["cases"]
    assert "state changed during the trial" in case["reason"] and case["value"] is None


@pytest.mark.skipif(WINDOWS, reason="Wine has no state to change")
def test_a_system_wide_change_of_state_fails_the_trial(mitibench, with_mounts):
    mitibench.write("fake/meltdown", "Mitigation: PTI\n")
    faked = with_mounts("mount --bind fake /sys/devices/system/cpu/vulnerabilities")
    profile = mitibench.profile(faulty("rewrite", file="fake/meltdown"), "cpu.clock")
    changer, later = mitibench.run(profile, *FAULTS, status=1, under=faked)["cases"]
    assert "changed during the trial, from kpti@" in changer["reason"]
    assert "changed during the run" in later["reason"] and later["value"] is None


@pytest.mark.wine
@pytest.mark.sanitize
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_run_cut_short_keeps_its_trials_and_leaves_nothing(mitibench, stop):
    profile = mitibench.profile({"use": "storage.random", "with": {"file_size": "8MiB"}},
                                {"use": "switch.process", "with": {"tasks": 4}},
                                rounds=10_000, trial_time="50ms")
    process = mitibench.start("run", profile)
    wait_until(lambda: mitibench.results() and len(trials_of(mitibench.results()[0])) >= 3)
    wait_until(lambda: len(processes_in(mitibench.folder)) >= 3)  # partners are alive
    process.send_signal(stop)
    out, _ = process.communicate(timeout=30)
    assert process.returncode == (130 if stop == signal.SIGINT else -9)
    assert ("it stopped early" in " ".join(out.split())) == (stop == signal.SIGINT)
    wait_until(lambda: not processes_in(mitibench.folder), 10)
    (result,) = mitibench.results()
    wait_until(lambda: os.listdir(result.parent) == [result.name], 10)
    (run,) = mitibench.json("show", result)["runs"]
    assert not run["complete"] and "plugin_failed" not in codes(run)
    assert sum(case["trials"] for case in run["cases"]) == len(trials_of(result)) >= 3


@pytest.mark.wine
def test_a_hung_worker_dies_with_its_runner(mitibench):
    process = mitibench.start("run", mitibench.profile(faulty("hang", file="hanging")), *FAULTS)
    wait_until(lambda: (mitibench.folder / "hanging").exists())
    assert len(processes_in(mitibench.folder)) == 2
    process.kill()
    process.communicate(timeout=30)
    wait_until(lambda: not processes_in(mitibench.folder), 10)
