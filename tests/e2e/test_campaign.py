"""Campaigns that need no restart. Those that do are in tests/guests."""

import json
import os

import pytest
from product import WINDOWS, test_plugin, wait_until


def campaign(mitibench, *stages, **keys):
    mitibench.profile("syscall.null", controls=True)
    keys = {"name": "étude/1", "profile": "profile.yaml", "boots": 1, "runs": 2, "settle": "0s",
            **keys}
    return mitibench.write("c.yaml", json.dumps({**keys, "stages": stages}, ensure_ascii=False))


def touch(name):
    return ["cmd", "/c", "mkdir", name] if WINDOWS else ["mkdir", name]


@pytest.mark.wine
@pytest.mark.sanitize
def test_a_manual_campaign_stops_resumes_and_finishes(mitibench):
    file = campaign(mitibench, {"name": "before"}, {"name": "after", "manual": "Open the window."})
    assert mitibench.json("campaign", "status", file)["next"] == "run"
    assert mitibench.results() == []
    assert "Open the window." in mitibench("campaign", "run", file, status=3).stdout
    status = mitibench.json("campaign", "status", file)
    assert (status["stage"], [stage["runs"] for stage in status["stages"]]) == ("after", [2, 0])
    assert [status[key] for key in ("next", "message", "asked")] == [
        "manual", "Open the window.", True]
    mitibench("campaign", "run", file, status=3, env={**os.environ, "MITIBENCH_RESUMED": "1"})
    for _ in range(2):
        done = mitibench.json("campaign", "run", file)
        assert done["next"] == "done" and len(mitibench.results()) == 4
    by_stage = mitibench.json("compare", "--by", "stage", "results")
    assert done["comparison"]["rows"] == by_stage["rows"]
    mitibench("campaign", "run", file, "--fail-on", "inconclusive,slower", "--margin", "0%",
              "--control", "cpu.clock", status=1)


def test_a_boot_counts_once_and_an_edit_is_not_mixed_in(mitibench):
    file = campaign(mitibench, {"name": "a"}, {"name": "b"}, boots=2, runs=1)
    for _ in range(2):
        assert mitibench.json("campaign", "run", file, status=3)["next"] == "reboot"
    assert len(mitibench.results()) == 1
    campaign(mitibench, {"name": "a"}, {"name": "renamed"}, boots=2, runs=1)
    mitibench("campaign", "run", file, status=3)
    mitibench.profile("syscall.null", controls=True, rounds=3)
    assert "rounds was 2 and is now 3" in mitibench.error("campaign", "run", file)
    assert mitibench.json("campaign", "finish", file)["next"] == "done"
    mitibench("campaign", "finish", file, "--fail-on", "missing", status=1)


def test_status_counts_the_runs_in_which_trials_failed(mitibench):
    file = campaign(mitibench, {"name": "a"}, {"name": "b", "manual": "Flash."}, runs=1)
    mitibench.profile("syscall.null", {"use": "test.faulty", "with": {"fault": "throw"}})
    mitibench("campaign", "run", file, "--plugins", test_plugin("faults"), status=3)
    stages = mitibench.json("campaign", "status", file)["stages"]
    assert [(stage["runs"], stage["runs_with_failures"]) for stage in stages] == [(1, 1), (0, 0)]
    assert "trials failed in 1 run" in mitibench("campaign", "status", file).stdout


def test_nothing_is_measured_in_the_wrong_state(mitibench):
    file = campaign(mitibench, {"name": "a", "expect": {"bios_version": "no such"}})
    waiting = mitibench.json("campaign", "run", file, status=3)
    assert "bios_version: expected no such, found " in waiting["message"]
    assert mitibench.results() == []


def test_commands_run_only_when_unattended_and_are_listed_first(mitibench):
    stages = [{"name": "a"}, {"name": "b", "enter": touch("in it"), "leave": touch("out")}]
    file = campaign(mitibench, *stages)
    assert "mkdir" in mitibench.json("campaign", "run", file, status=3)["message"]
    assert not (mitibench.folder / "in it").exists()
    said = mitibench("campaign", "run", file, "--unattended", "--out", "other").stderr
    assert said.index("mkdir out") < said.index("Starting run 1")
    assert (mitibench.folder / "in it").is_dir() and (mitibench.folder / "out").is_dir()


def test_two_at_once_make_each_run_once(mitibench):
    file = campaign(mitibench, {"name": "a"}, {"name": "b"})
    both = [mitibench.start("campaign", "run", file) for _ in range(2)]
    for process in both:
        process.communicate(timeout=300)
    assert [process.returncode for process in both] == [0, 0] and len(mitibench.results()) == 4


def during_a_slow_run(mitibench, verb, *stages):
    """Passes the first manual step, gives `verb` while that measures, and returns both statuses."""
    file = campaign(mitibench, *stages)
    mitibench.profile("syscall.null", rounds=15, trial_time="200ms")
    mitibench("campaign", "run", file, status=3)
    first = mitibench.start("campaign", "run", file)
    wait_until(mitibench.results)
    second = mitibench.start("campaign", verb, file)
    for process in (first, second):
        process.communicate(timeout=300)
    return [first.returncode, second.returncode]


def test_a_run_that_was_waiting_does_not_pass_a_manual_step(mitibench):
    stages = [{"name": name, "manual": "Fit the next drive."} for name in "ab"]
    assert during_a_slow_run(mitibench, "run", *stages) == [3, 3]
    assert len(mitibench.results()) == 2


def test_finish_stops_a_running_campaign_early_and_passes_on_what_to_undo(mitibench):
    stage = {"name": "a", "manual": "Turn it off.", "reversible": True}
    assert during_a_slow_run(mitibench, "finish", stage, {"name": "b"}) == [3, 3]
    assert "Undo" in mitibench.json("campaign", "status", "c.yaml")["message"]
    done = mitibench.json("campaign", "finish", "c.yaml")
    assert [stage["runs"] for stage in done["stages"]][1:] == [0]
    assert not list(mitibench.folder.glob("results/.*"))


@pytest.mark.sanitize
def test_a_resumed_campaign_that_cannot_go_on_leaves_its_stage(mitibench):
    file = campaign(mitibench, {"name": "a", "enter": touch("in"), "leave": touch("out")},
                    boots=2)
    mitibench("campaign", "run", file, status=3)
    assert mitibench.json("campaign", "run", file, status=3)["next"] == "reboot"
    arguments = ["campaign", "run", file, "--unattended", "--scratch", "gone"]
    assert "gone" in mitibench.error(*arguments) and not (mitibench.folder / "out").exists()
    mitibench.error(*arguments, env={**os.environ, "MITIBENCH_RESUMED": "1"})
    assert (mitibench.folder / "out").exists()
    assert "gone" in mitibench.json("campaign", "status", file)["error"]


@pytest.mark.wine
@pytest.mark.sanitize
@pytest.mark.parametrize("name", ["bios-update", "windows-policy", "mitigations-off"])
def test_init_fills_in_this_machine(mitibench, name):
    mitibench("campaign", "init", name)
    assert "exists" in mitibench.error("campaign", "init", name)
    if WINDOWS and name == "mitigations-off":
        assert "for Linux" in mitibench.error("campaign", "status", name + ".yaml")
    else:
        # A study of turning protection off begins only where it is known to be on.
        status = mitibench.json("detect")["mitigations"]["spectre_v2"]["status"]
        waits = name == "windows-policy" and status not in ("mitigated", "partial")
        assert mitibench.json("campaign", "status", name + ".yaml")["next"] == (
            "manual" if waits else "run")


@pytest.mark.parametrize("loss", ["state", "result"])
def test_the_baseline_is_not_measured_again_after_a_step(mitibench, loss):
    file = campaign(mitibench, {"name": "before"}, {"name": "after", "manual": "Swap it."})
    mitibench("campaign", "run", file, status=3)
    if loss == "state":
        next(mitibench.folder.glob("results/*.campaign.json")).unlink()
    else:
        mitibench.results()[0].write_text("damaged")
    said = mitibench.json("campaign", "run", file, status=3)["message"]
    assert ("Swap it." if loss == "state" else "'before' has 1 of its 2 runs") in said
    done = mitibench.json("campaign", "run", file)
    assert [stage["runs"] for stage in done["stages"]] == [2 if loss == "state" else 1, 2]


def test_a_change_that_could_never_be_seen_is_refused_before_the_baseline(mitibench):
    state = mitibench.json("detect")
    unknown = [f"{group}.{key}" for group in ("firmware", "power", "platform")
               for key, value in state[group].items() if value is None]
    if not unknown:
        pytest.skip("every fact is known on this machine")
    file = campaign(mitibench, {"name": "a"},
                    {"name": "b", "manual": "Flash.", "expect": {unknown[0]: "changed"}})
    assert f"{unknown[0]} cannot be read" in mitibench.error("campaign", "run", file)
    assert mitibench.results() == []
